// Items whose key or resource is not the one that their name and their owner give.
CALL () {
  MATCH (owner:Resource)-[:DEFINES]->(n:Frame) RETURN n, owner.key AS resource, owner.key + ':' + n.name AS key
  UNION ALL MATCH (owner:Frame)-[:HAS_FE|EVOKES]-(n:FE|LU) WHERE NOT coalesce(owner.resource IN $skipped, false)
  RETURN n, owner.resource AS resource, owner.key + '/' + n.name AS key
  UNION ALL MATCH (owner:LU) WHERE NOT coalesce(owner.resource IN $skipped, false)
  MATCH (owner)<-[:OF]-(n:Annotation) WHERE n.resource <> owner.resource
  RETURN n, owner.resource AS resource, null AS key
}
WITH n, CASE
  WHEN n.resource <> resource THEN 'its resource is ' + toStringOrNull(n.resource) + ', and its owner\'s is ' + toStringOrNull(resource)
  WHEN n.key <> key AND NOT n.key STARTS WITH key + '~' THEN 'its name and place give the key ' + toStringOrNull(key)
END AS detail
WHERE detail IS NOT NULL
RETURN elementId(n) AS node, detail
