// Add relations between frames.
UNWIND $rows AS row
MATCH (start:Frame {id: row.start}), (end:Frame {id: row.end})
CREATE (start)-[relation:$(row.type)]->(end) SET relation = row.properties
