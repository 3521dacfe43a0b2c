// Link lexical units.
UNWIND $rows AS row
MATCH (start:LU {id: row.start}), (end:LU {id: row.end})
MERGE (start)-[link:ALIGNS_WITH]->(end)
SET link.kind = row.kind, link.origin = row.origin
