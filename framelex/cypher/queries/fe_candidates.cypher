// FEs that have no link within a pair of linked frames, each with the FE that the model proposes.
MATCH (frame:Frame {resource: $b})-[:HAS_FE]->(fe)-[candidate:SIMILAR_TO {rank: 1}]->(other)<-[:HAS_FE]-(counterpart:Frame {resource: $a})
WHERE NOT EXISTS { (fe)-[:ALIGNS_WITH]-()<-[:HAS_FE]-(counterpart) }
RETURN frame.name AS frame, fe.name AS fe, counterpart.name AS counterpart, other.name AS candidate, candidate.score AS score,
       candidate.noCounterpart AS noCounterpart, candidate.startExamples AS fillers
ORDER BY score DESC, frame, fe
