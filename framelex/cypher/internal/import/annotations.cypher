// Add annotations. A row is [id, target, starts, ends, status, sourceId, sentence, LU, fills].
// A row names an LU or FE by its place in a list, so that each is looked up once in a batch.
// A fill is its FE and then properties.OF_FILL. Lists are read faster than maps.
WITH [id IN $lus | COLLECT { MATCH (lu:LU {id: id}) RETURN lu }[0]] AS lus,
     [id IN $fes | COLLECT { MATCH (fe:FE {id: id}) RETURN fe }[0]] AS fes
UNWIND $rows AS row
MATCH (sentence:Sentence {id: row[6]})
WITH row, sentence, lus[row[7]] AS lu, fes
CREATE (sentence)<-[:IN]-(annotation:Annotation {
  id: row[0], resource: $resource, target: row[1], starts: row[2], ends: row[3], status: row[4], sourceId: row[5]
})-[:OF]->(lu)
WITH annotation, row, fes
UNWIND row[8] AS fill
WITH annotation, fill, fes[fill[0]] AS fe
CREATE (annotation)-[:FILLS {
  text: fill[1], starts: fill[2], ends: fill[3], gf: fill[4], pt: fill[5], nullInstantiation: fill[6], rank: fill[7],
  gfs: fill[8], pts: fill[9], sentence: fill[10]
}]->(fe)
