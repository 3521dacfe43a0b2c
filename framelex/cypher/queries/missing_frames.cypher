// What to add next: the frames of the first resource with the most annotations that the second has no counterpart for.
MATCH (frame:Frame {resource: $a})<-[:EVOKES]-(lu)
WHERE frame.status <> 'dummy' AND NOT EXISTS { (frame)-[:ALIGNS_WITH]-(other) WHERE other.resource = $b }
WITH frame, lu, COUNT { (lu)<-[:OF]-() } AS count ORDER BY count DESC, lu.name
RETURN frame.name AS frame, sum(count) AS annotations, collect(lu.name)[..5] AS lus
ORDER BY annotations DESC, frame LIMIT 100
