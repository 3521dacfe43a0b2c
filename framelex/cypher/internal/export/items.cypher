// A resource's semantic types, frames, FEs and LUs, each with the keys of the items that it belongs to.
CALL () {
  MATCH (item:SemType {resource: $resource}) RETURN item, 'SemType' AS label, null AS frame
  UNION ALL MATCH (item:Frame {resource: $resource}) RETURN item, 'Frame' AS label, null AS frame
  UNION ALL MATCH (owner:Frame {resource: $resource})-[:HAS_FE]->(item) RETURN item, 'FE' AS label, owner.key AS frame
  UNION ALL MATCH (owner:Frame {resource: $resource})<-[:EVOKES]-(item) RETURN item, 'LU' AS label, owner.key AS frame
}
RETURN label, item {.*, vector: null} AS item, frame,
       COLLECT { MATCH (item)-[edge:HAS_SEMTYPE|SUBTYPE_OF]->(type) RETURN type.key ORDER BY edge.position, type.id } AS types
ORDER BY item.id
