// Frames of a resource, and FEs or LUs of a frame, that have the name of an earlier one.
MATCH (owner:Resource|Frame)-[:DEFINES|HAS_FE|EVOKES]-(n:Frame|FE|LU)
WHERE (owner:Resource OR NOT n:Frame) AND NOT coalesce(n.resource IN $skipped OR n.retired, false)
WITH owner, n ORDER BY n.id
WITH owner, n:FE AS role, n.name AS name, collect(DISTINCT n) AS namesakes WHERE size(namesakes) > 1
UNWIND namesakes[1..] AS n
RETURN elementId(n) AS node, 'it has the name of ' + namesakes[0].key AS detail
