// The best candidates of the frames, FEs and LUs that have no link to the candidate's resource.
MATCH (frame:Frame) WHERE $resource IS NULL OR frame.resource = $resource
MATCH (frame)-[:HAS_FE|EVOKES*0..1]-(item)-[candidate:SIMILAR_TO]->(other)
WHERE any(label IN labels(item) WHERE label IN $labels) AND ($other IS NULL OR other.resource = $other)
  AND candidate.score >= $least AND NOT (item)-[:REJECTED]-(other)
  AND NOT EXISTS { (item)-[:ALIGNS_WITH]-(linked) WHERE linked.resource = other.resource }
WITH item, other, candidate ORDER BY candidate.rank
WITH item, other.resource AS resource, collect([other, candidate])[..$top] AS best
UNWIND best AS pair
WITH item, pair[0] AS other, pair[1] AS candidate
RETURN CASE WHEN item:Frame THEN 'link' WHEN item:FE THEN 'role' ELSE 'translation' END AS kind, item.id AS start, other.id AS end,
       item.key AS item, other.key AS proposal, candidate.score AS score, candidate {.usage, .noCounterpart} AS measures
ORDER BY score DESC, item, proposal LIMIT $limit
