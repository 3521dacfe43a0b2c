// A resource's frames, but for dummies, with their LUs and FEs.
MATCH (frame:Frame {resource: $resource}) WHERE frame.status <> 'dummy'
WITH frame ORDER BY frame.key
RETURN frame.id AS id, frame.name AS name, frame.definition AS definition,
       [(frame)-[:INHERITS_FROM|USES|SUBFRAME_OF|PERSPECTIVE_ON|PRECEDES|CAUSATIVE_OF|INCHOATIVE_OF]->(end) | end.id] AS related,
       COLLECT {
         MATCH (frame)<-[:EVOKES]-(lu)
         RETURN lu {.id, .name, .pos, lemma: coalesce(lu.lemma, lu.name), annotations: COUNT { (lu)<-[:OF]-() }} AS unit
         ORDER BY lu.key
       } AS lus,
       COLLECT {
         MATCH (frame)-[:HAS_FE]->(fe)
         RETURN fe {.id, .name, core: coalesce(fe.coreType STARTS WITH 'Core', false)} AS role ORDER BY fe.id
       } AS fes
