// A resource's frames, but for dummies, with what linking and the lexicographic score need.
// SEE_ALSO and REFRAMED_FROM are notes for the reader, and no part of a frame's definition.
MATCH (frame:Frame {resource: $resource}) WHERE frame.status <> 'dummy'
RETURN frame.id AS id, frame.name AS name, frame.sourceId AS sourceId, frame.status AS status,
       COLLECT { MATCH (frame)-[:HAS_FE]->(fe) RETURN [fe.id, fe.name, fe.sourceId, fe.coreType] ORDER BY fe.id } AS roles,
       [(frame)-[:HAS_SOURCE_LINK]->(link) WHERE link.member IS NULL | [link.kind, link.toResource, link.toFrame]] AS stated,
       [(frame)-[edge:INHERITS_FROM|USES|SUBFRAME_OF|PERSPECTIVE_ON|PRECEDES|CAUSATIVE_OF|INCHOATIVE_OF|METAPHOR_OF
                      |RELATED_TO]-(other) | [coalesce(edge.type, type(edge)), startNode(edge) = frame, other.id]] AS relations
ORDER BY id
