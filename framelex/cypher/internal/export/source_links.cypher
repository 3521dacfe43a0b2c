// The links that a resource's source states.
MATCH (frame:Frame {resource: $resource})-[:HAS_SOURCE_LINK]->(link)
RETURN frame.key AS frame, properties(link) AS link
ORDER BY link.id
