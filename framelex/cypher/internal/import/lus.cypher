// Add lexical units.
UNWIND $rows AS row
MATCH (frame:Frame {id: row.frame})
CREATE (lu:LU)-[:EVOKES]->(frame) SET lu = row.properties
WITH lu, row
UNWIND range(0, size(row.semtypes) - 1) AS i
MATCH (type:SemType {key: row.semtypes[i]})
CREATE (lu)-[:HAS_SEMTYPE {position: i + 1}]->(type)
