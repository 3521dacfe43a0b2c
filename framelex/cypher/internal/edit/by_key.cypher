// The items with some keys.
CALL () {
  MATCH (n:Frame) WHERE n.key IN $keys RETURN n
  UNION ALL MATCH (n:FE) WHERE n.key IN $keys RETURN n
  UNION ALL MATCH (n:LU) WHERE n.key IN $keys RETURN n
  UNION ALL MATCH (n:SemType) WHERE n.key IN $keys RETURN n
  UNION ALL MATCH (n:Document) WHERE n.key IN $keys RETURN n
  UNION ALL MATCH (n:Resource) WHERE n.key IN $keys RETURN n
}
RETURN elementId(n) AS element, labels(n) AS labels, n {.*, vector: null} AS properties
