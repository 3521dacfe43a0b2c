// Add frame elements.
UNWIND $rows AS row
MATCH (frame:Frame {id: row.frame})
CREATE (frame)-[:HAS_FE]->(fe:FE) SET fe = row.properties
WITH fe, row
UNWIND row.semtypes AS key
MATCH (type:SemType {key: key})
CREATE (fe)-[:HAS_SEMTYPE]->(type)
