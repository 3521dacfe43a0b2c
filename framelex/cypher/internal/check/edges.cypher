// Relations and links that are stated more than once. A link counts in either direction.
CALL () {
  MATCH (n:Frame|FE)-[edge]->(end) WHERE type(edge) IN $relations + ['BINDS_TO', 'REQUIRES', 'EXCLUDES']
  RETURN n, type(edge) AS type, coalesce(edge.relation, edge.type) AS kind, end
  UNION ALL
  MATCH (n)-[:ALIGNS_WITH]-(end) WHERE n.id > end.id RETURN n, 'ALIGNS_WITH' AS type, null AS kind, end
}
WITH n, type, kind, end, count(*) AS times WHERE times > 1
RETURN elementId(n) AS node, 'it has ' + type + ' to ' + end.key + ' ' + times + ' times' AS detail
