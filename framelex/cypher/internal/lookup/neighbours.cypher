// The nearest frames or LUs in any resource, from the vector index. It is approximate, and better when asked for more.
CALL () { MATCH (item:Frame {id: $id}) RETURN item UNION MATCH (item:LU {id: $id}) RETURN item }
RETURN item.vector IS NOT NULL AS hasVector, COLLECT {
  WITH item WHERE item.vector IS NOT NULL
  CALL db.index.vector.queryNodes($index, $limit + 200, item.vector) YIELD node, score
  WHERE node <> item
  RETURN [node.key, node.language, 2 * score - 1, EXISTS { (item)-[:ALIGNS_WITH]-(node) }] ORDER BY score DESC LIMIT $limit
} AS neighbours
