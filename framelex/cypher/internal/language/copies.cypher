// A resource's frames and FEs that are linked to those of the source.
MATCH (frame:Frame {resource: $resource})-[:HAS_FE*0..1]->(copy)-[:ALIGNS_WITH]-(original {resource: $source})
RETURN original.key AS original, copy.key AS copy
ORDER BY copy DESC
