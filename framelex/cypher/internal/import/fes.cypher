// Add frame elements.
UNWIND $rows AS row
MATCH (frame:Frame {id: row.frame})
CREATE (frame)-[:HAS_FE]->(fe:FE) SET fe = row.properties
WITH fe, row
UNWIND range(0, size(row.semtypes) - 1) AS i
MATCH (type:SemType {key: row.semtypes[i]})
CREATE (fe)-[:HAS_SEMTYPE {position: i + 1}]->(type)
