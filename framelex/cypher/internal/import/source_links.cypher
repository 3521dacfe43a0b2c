// Keep the links that the source asserts, whether or not the other resource is loaded.
UNWIND $rows AS row
MATCH (frame:Frame {id: row.frame})
CREATE (frame)-[:HAS_SOURCE_LINK]->(link:SourceLink) SET link = row.properties
