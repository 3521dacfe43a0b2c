// Add frames.
MATCH (resource:Resource {key: $resource})
UNWIND $rows AS row
CREATE (resource)-[:DEFINES]->(frame:Frame) SET frame = row.properties
WITH frame, row
UNWIND row.semtypes AS key
MATCH (type:SemType {key: key})
CREATE (frame)-[:HAS_SEMTYPE]->(type)
