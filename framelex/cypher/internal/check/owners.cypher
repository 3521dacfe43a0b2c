// Items that do not have exactly one of an edge that says where they belong.
CALL () {
  MATCH (n:Frame) RETURN n, 'resources (DEFINES)' AS what, COUNT { (n)<-[:DEFINES]-() } AS found
  UNION ALL MATCH (n:FE) RETURN n, 'frames (HAS_FE)' AS what, COUNT { (n)<-[:HAS_FE]-() } AS found
  UNION ALL MATCH (n:LU) RETURN n, 'frames (EVOKES)' AS what, COUNT { (n)-[:EVOKES]->() } AS found
  UNION ALL MATCH (n:Annotation) WHERE NOT coalesce(n.resource IN $skipped, false)
  UNWIND [['LUs (OF)', COUNT { (n)-[:OF]->() }], ['sentences (IN)', COUNT { (n)-[:IN]->() }]] AS edges
  RETURN n, edges[0] AS what, edges[1] AS found
}
WITH * WHERE found <> 1
RETURN elementId(n) AS node, 'it has ' + found + ' ' + what AS detail
