// The annotations of some LUs, or else those that fill some FEs, with their sentences and roles.
CALL () {
  MATCH (lu:LU)<-[:OF]-(annotation:Annotation) WHERE lu.id IN $lus RETURN lu, annotation
  UNION MATCH (fe:FE)<-[:FILLS]-(annotation:Annotation)-[:OF]->(lu) WHERE fe.id IN $fes RETURN lu, annotation
}
WITH lu.key AS lu, annotation, annotation.id AS id ORDER BY lu, id LIMIT $limit
RETURN id, lu, [(annotation)-[:IN]->(sentence) | sentence.text][0] AS text, annotation.target AS target, annotation.starts AS starts,
       annotation.ends AS ends, [(annotation)-[fill:FILLS]->(fe) | [fe.name, properties(fill)]] AS fills
