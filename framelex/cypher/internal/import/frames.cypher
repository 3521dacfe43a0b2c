// Add frames.
MATCH (resource:Resource {key: $resource})
UNWIND $rows AS row
CREATE (resource)-[:DEFINES]->(frame:Frame) SET frame = row.properties
WITH frame, row
UNWIND range(0, size(row.semtypes) - 1) AS i
MATCH (type:SemType {key: row.semtypes[i]})
CREATE (frame)-[:HAS_SEMTYPE {position: i + 1}]->(type)
