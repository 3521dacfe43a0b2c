// Annotations that fill an FE of another frame than their LU's.
MATCH (frame:Frame) WHERE NOT coalesce(frame.resource IN $skipped, false)
WITH frame, [(frame)-[:HAS_FE]->(fe) | fe] AS own
MATCH (frame)<-[:EVOKES]-()<-[:OF]-(n)-[:FILLS]->(fe) WHERE NOT fe IN own
RETURN elementId(n) AS node, 'it evokes ' + frame.key + ' and fills ' + coalesce(toStringOrNull(fe.key), 'a node without a key') AS detail
