// Each side condition, with the FEs that it is on by the frame that they belong to.
MATCH (n:SideCondition)
OPTIONAL MATCH (paraphrase:Paraphrase)-[:WHEN]->(n)
RETURN elementId(n) AS node, toStringOrNull(n.kind) AS kind, coalesce(toStringOrNull(n.name), toStringOrNull(n.kind)) AS name,
       paraphrase IS NOT NULL AS owned, paraphrase.name AS paraphrase, COUNT { (n)-[:ON]->() } AS roles,
       [(n)-[on:ON]->() WHERE on.position IS :: INTEGER! | on.position] AS positions,
       COLLECT { MATCH (n)-[:ON]->(fe)<-[:HAS_FE]-()<-[:FROM]-(paraphrase) RETURN fe.name } AS start,
       COLLECT { MATCH (n)-[:ON]->(fe)<-[:HAS_FE]-()<-[:TO]-(paraphrase) RETURN fe.name } AS end
