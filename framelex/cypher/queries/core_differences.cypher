// Frames that are linked as the same, though some FEs are core on one side only.
MATCH (frame:Frame {resource: $b, status: 'defined'})-[:ALIGNS_WITH {kind: 'same'}]-(counterpart:Frame {resource: $a, status: 'defined'})
WITH frame, counterpart, [pair IN [[frame, counterpart], [counterpart, frame]] | COLLECT {
  WITH pair[0] AS own, pair[1] AS other
  MATCH (own)-[:HAS_FE]->(fe)
  WHERE fe.coreType STARTS WITH 'Core'
    AND NOT EXISTS { (fe)-[:ALIGNS_WITH]-(match)<-[:HAS_FE]-(other) WHERE match.coreType STARTS WITH 'Core' }
  RETURN fe.name ORDER BY fe.name
}] AS differences
WHERE differences <> [[], []]
RETURN frame.name AS frame, counterpart.name AS counterpart, differences[0] AS coreOnlyInFrame,
       differences[1] AS coreOnlyInCounterpart, EXISTS { (frame)<-[:EVOKES]-()<-[:OF]-(:Annotation) } AS annotated
ORDER BY annotated DESC, frame
