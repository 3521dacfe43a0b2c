// A resource's relations of some types, with the FEs of each end, whether it has LUs, and the FEs that each binds.
// With $keys, only those of these frames and of their sisters.
CALL () {
  MATCH (start:Frame {resource: $resource})-[relation]->(end:Frame) WHERE $keys IS NULL RETURN start, relation, end
  UNION MATCH (frame:Frame)-[relation]-(:Frame) WHERE frame.key IN $keys
  RETURN startNode(relation) AS start, relation, endNode(relation) AS end
  UNION MATCH (frame:Frame)-[:PERSPECTIVE_ON|SUBFRAME_OF]->(end)<-[relation:PERSPECTIVE_ON|SUBFRAME_OF]-(start)
  WHERE frame.key IN $keys RETURN start, relation, end
}
WITH DISTINCT start, type(relation) AS type, end
WHERE type IN $types AND start <> end AND start.resource = $resource AND end.resource = $resource
  AND NOT 'dummy' IN [start.status, end.status]
RETURN start.key AS start, type, end.key AS end,
       EXISTS { (start)<-[:EVOKES]-() } AS startIsLexical, EXISTS { (end)<-[:EVOKES]-() } AS endIsLexical,
       COLLECT { MATCH (start)-[:HAS_FE]->(fe) RETURN fe.name ORDER BY fe.id } AS startFes, [(end)-[:HAS_FE]->(fe) | fe.name] AS endFes,
       COLLECT {
         MATCH (start)-[:HAS_FE]->(one)-[binding:BINDS_TO]->(other) WHERE binding.relation = type AND (end)-[:HAS_FE]->(other)
         RETURN [one.name, other.name] ORDER BY one.id, other.id
       } AS roles
ORDER BY start, type, end
