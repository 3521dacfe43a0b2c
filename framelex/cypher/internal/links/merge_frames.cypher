// Link frames.
UNWIND $rows AS row
MATCH (start:Frame {id: row.start}), (end:Frame {id: row.end})
MERGE (start)-[link:ALIGNS_WITH]->(end)
SET link.kind = row.kind, link.origin = row.origin
