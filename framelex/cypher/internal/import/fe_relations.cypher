// Add relations between frame elements.
UNWIND $rows AS row
MATCH (start:FE {id: row.start}), (end:FE {id: row.end})
CREATE (start)-[relation:$(row.type)]->(end) SET relation = row.properties
