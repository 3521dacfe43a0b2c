// What a person needs to know of some frames, FEs and LUs: a definition, the words, and an example.
CALL () {
  MATCH (item:Frame) WHERE item.id IN $ids RETURN item
  UNION ALL MATCH (item:FE) WHERE item.id IN $ids RETURN item
  UNION ALL MATCH (item:LU) WHERE item.id IN $ids RETURN item
}
RETURN item.id AS id, item.definition AS definition,
       COLLECT { MATCH (item)<-[:EVOKES]-(lu) RETURN lu.name ORDER BY COUNT { (lu)<-[:OF]-() } DESC, lu.name LIMIT 8 } AS lus,
       COLLECT { MATCH (item)-[:HAS_FE]->(fe) WHERE fe.coreType STARTS WITH 'Core' RETURN fe.name ORDER BY fe.id } AS core,
       COLLECT { MATCH (item)<-[fill:FILLS]-() WHERE fill.text IS NOT NULL RETURN fill.text LIMIT 5 } AS fillers,
       COLLECT {
         MATCH (item)<-[:EVOKES*0..1]-()<-[:OF]-(annotation)-[:IN]->(sentence)
         WITH annotation, sentence LIMIT 20
         RETURN [sentence.text, annotation.starts, annotation.ends] ORDER BY abs(size(sentence.text) - 60) LIMIT 2
       } AS examples
