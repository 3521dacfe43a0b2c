// What tells a derived resource from its original: whether it defines any frame, and whom its source links to.
RETURN EXISTS { (:Frame {resource: $resource, status: 'defined'}) } AS defines,
       COLLECT {
         MATCH (:Frame {resource: $resource})-[:HAS_SOURCE_LINK]->(link) WHERE link.member IS NULL
         RETURN [link.kind, link.toResource, link.toFrame]
       } AS stated
