// The annotations of some LUs, or else those that fill some FEs, LU by LU. Each is a list of the fields of corpus.Example.
CALL () {
  MATCH (lu:LU)<-[:OF]-(annotation:Annotation) WHERE lu.id IN $lus RETURN lu, annotation
  UNION MATCH (fe:FE)<-[:FILLS]-(annotation:Annotation)-[:OF]->(lu) WHERE fe.id IN $fes RETURN lu, annotation
}
WITH lu.key AS lu, annotation, annotation.id AS id ORDER BY lu, id LIMIT $limit
MATCH (annotation)-[:IN]->(sentence) WHERE sentence.text <> ''
WITH lu, collect([
  id, sentence.text, annotation.target, annotation.starts, annotation.ends,
  [(annotation)-[fill:FILLS]->(fe) | [fe.name, properties(fill)]]
]) AS annotations
RETURN lu, annotations ORDER BY lu
