// Set properties on frames, FEs and LUs.
UNWIND $rows AS row
CALL (row) {
  MATCH (item:Frame {id: row.id}) RETURN item
  UNION MATCH (item:FE {id: row.id}) RETURN item
  UNION MATCH (item:LU {id: row.id}) RETURN item
}
SET item += row.properties
