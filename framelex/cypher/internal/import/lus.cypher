// Add lexical units.
UNWIND $rows AS row
MATCH (frame:Frame {id: row.frame})
CREATE (lu:LU)-[:EVOKES]->(frame) SET lu = row.properties
WITH lu, row
UNWIND row.semtypes AS key
MATCH (type:SemType {key: key})
CREATE (lu)-[:HAS_SEMTYPE]->(type)
