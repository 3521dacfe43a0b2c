// For each LU, the annotations at some positions.
UNWIND $wanted AS wanted
MATCH (lu:LU {id: wanted.lu})
WITH wanted, COLLECT { MATCH (lu)<-[:OF]-(annotation:Annotation) RETURN annotation ORDER BY annotation.id } AS annotations
RETURN wanted.lu AS lu, wanted.frame AS frame, COLLECT {
  UNWIND wanted.positions AS position
  WITH annotations[position] AS annotation
  MATCH (annotation)-[:IN]->(sentence)
  RETURN [sentence.text, annotation.starts, annotation.ends]
} AS examples
