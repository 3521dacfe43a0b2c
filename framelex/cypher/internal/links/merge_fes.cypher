// Link frame elements.
UNWIND $rows AS row
MATCH (start:FE {id: row.start}), (end:FE {id: row.end})
MERGE (start)-[link:ALIGNS_WITH]->(end)
SET link.kind = row.kind, link.origin = row.origin
