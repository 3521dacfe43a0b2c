// Replace the candidates in one resource for the frames of another.
CALL () { MATCH (:Frame {resource: $b})-[old:SIMILAR_TO]->(:Frame {resource: $a}) DELETE old }
UNWIND $rows AS row
MATCH (start:Frame {id: row.start}), (end:Frame {id: row.end})
CREATE (start)-[candidate:SIMILAR_TO]->(end)
SET candidate = row.scores, candidate.run = $run
