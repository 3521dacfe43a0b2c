// The relations between a resource's frames, and between its FEs.
MATCH (:Frame {resource: $resource})-[:HAS_FE*0..1]->(start)
      -[edge:INHERITS_FROM|USES|SUBFRAME_OF|PERSPECTIVE_ON|PRECEDES|CAUSATIVE_OF|INCHOATIVE_OF|SEE_ALSO|METAPHOR_OF
             |REFRAMED_FROM|RELATED_TO|BINDS_TO|REQUIRES|EXCLUDES]->(end {resource: $resource})
RETURN start:FE AS ofFes, start.key AS start, coalesce(edge.type, type(edge)) AS type, end.key AS end, properties(edge) AS edge
ORDER BY start, type, edge.position, end, edge.relation, edge.sourceId
