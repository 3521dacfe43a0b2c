// The frames of the second resource that have no link, with the counterparts that the model proposes: the chance that the first is right, and that there is none.
MATCH (frame:Frame {resource: $b})
WHERE frame.status <> 'dummy' AND NOT EXISTS { (frame)-[:ALIGNS_WITH]-(other) WHERE other.resource = $a }
WITH frame, COLLECT {
  MATCH (frame)-[candidate:SIMILAR_TO]->(other) WHERE other.resource = $a
  RETURN candidate {.score, .usage, .noCounterpart, name: other.name} AS proposal ORDER BY candidate.rank
} AS candidates
RETURN frame.name AS frame, COUNT { (frame)<-[:EVOKES]-()<-[:OF]-(:Annotation) } AS annotations,
       candidates[0].name AS candidate, candidates[0].score AS score, candidates[0].noCounterpart AS noCounterpart,
       candidates[0].usage AS usage, [other IN candidates[1..] | other.name] AS others
ORDER BY coalesce(score, -1) DESC, frame
