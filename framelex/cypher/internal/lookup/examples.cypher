// The annotations of some LUs, with their sentences and roles.
UNWIND $lus AS id
MATCH (lu:LU {id: id})<-[:OF]-(annotation:Annotation)
WITH lu, annotation ORDER BY lu.key, annotation.id LIMIT $limit
MATCH (annotation)-[:IN]->(sentence)
RETURN annotation.id AS id, lu.key AS lu, sentence.text AS text, annotation.target AS target, annotation.starts AS starts,
       annotation.ends AS ends, [(annotation)-[fill:FILLS]->(fe) | [fe.name, properties(fill)]] AS fills
ORDER BY lu, id
