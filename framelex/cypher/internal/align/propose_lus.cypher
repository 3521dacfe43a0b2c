// Add candidates, but for those that an editor has ruled out meanwhile.
UNWIND $rows AS row
MATCH (start:LU {id: row.start}), (end:LU {id: row.end}) WHERE NOT (start)-[:REJECTED]-(end)
CREATE (start)-[candidate:SIMILAR_TO]->(end)
SET candidate = row.scores, candidate.run = $run
