// Make the pending edges whose other end is there real.
MATCH (item)-[waiting:AWAITS]->(pending:PendingEdge)
CALL (item, pending) {
  MATCH (other:Frame {key: pending.to}) WHERE item:Frame OR pending.type = 'FITS' RETURN other
  UNION MATCH (other:FE {key: pending.to}) WHERE item:FE RETURN other
  UNION MATCH (other:LU {key: pending.to}) WHERE item:LU RETURN other
}
WITH item, other, pending, properties(waiting) AS properties, EXISTS { (item)-[:ALIGNS_WITH]-(other) } AS linked
WHERE other.resource <> item.resource OR (pending.type = 'REJECTED' AND properties.kind = 'paraphrase')
CALL (item, other, pending, properties, linked) {
  WITH * WHERE NOT (linked AND pending.type = 'ALIGNS_WITH')
  CREATE (item)-[edge:$(pending.type)]->(other) SET edge = properties
}
DETACH DELETE pending
