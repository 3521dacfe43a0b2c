// Note edges to other resources. They become real once the other end is there.
UNWIND $rows AS row
CALL (row) {
  MATCH (item:Frame {id: row.start}) RETURN item
  UNION MATCH (item:FE {id: row.start}) RETURN item
  UNION MATCH (item:LU {id: row.start}) RETURN item
}
OPTIONAL MATCH (run:Run {command: row.pending.runCommand, resources: row.pending.runResources})
CREATE (item)-[edge:AWAITS]->(:PendingEdge {resource: $resource, type: row.pending.type, to: row.pending.to})
SET edge = row.properties, edge.run = run.id
