// For each LU, the annotations at some positions, with the fillers in their own sentence.
UNWIND $wanted AS wanted
MATCH (lu:LU {id: wanted.lu})
WITH wanted, COLLECT {
  MATCH (lu)<-[:OF]-(annotation:Annotation)
  // The order rests on the content, so that a copy of the resource gives the same sample.
  RETURN annotation ORDER BY annotation.sourceId, annotation.starts, annotation.target, annotation.id
} AS annotations
RETURN wanted.lu AS lu, wanted.frame AS frame, COLLECT {
  UNWIND wanted.positions AS position
  WITH annotations[position] AS annotation
  MATCH (annotation)-[:IN]->(sentence)
  RETURN [sentence.text, annotation.starts, annotation.ends, [
    (annotation)-[fill:FILLS]->(fe) WHERE fill.starts IS NOT NULL AND fill.sentence IS NULL | [fe.id, fill.starts, fill.ends]
  ]]
} AS examples
