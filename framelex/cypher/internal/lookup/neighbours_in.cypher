// The nearest frames or LUs in one resource. The index cannot be asked for one resource alone.
CALL () { MATCH (item:Frame {id: $id}) RETURN item UNION MATCH (item:LU {id: $id}) RETURN item }
RETURN item.vector IS NOT NULL AS hasVector, COLLECT {
  WITH item, item.vector AS vector
  MATCH (:Frame {resource: $resource})<-[:EVOKES*0..1]-(node) WHERE node <> item AND node:Frame = item:Frame
  WITH item, node, vector.similarity.cosine(vector, node.vector) AS score WHERE score IS NOT NULL
  WITH item, node, score ORDER BY score DESC LIMIT $limit
  RETURN [node.key, node.language, 2 * score - 1, EXISTS { (item)-[:ALIGNS_WITH]-(node) }]
} AS neighbours
