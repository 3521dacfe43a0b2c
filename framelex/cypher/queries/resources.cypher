// The resources with their languages and sizes.
MATCH (resource:Resource)
CALL (resource) {
  MATCH (resource)-[:DEFINES]->(frame)
  RETURN count(frame) AS frames, sum(COUNT { (frame)-[:HAS_FE]->() }) AS fes
}
CALL (resource) {
  MATCH (resource)-[:DEFINES]->()<-[:EVOKES]-(lu)
  RETURN count(lu) AS lus, sum(COUNT { (lu)<-[:OF]-() }) AS annotations
}
WITH resource, frames, fes, lus, annotations ORDER BY resource.id
RETURN resource.key AS resource, resource.language AS language, frames, fes, lus, annotations,
       resource.basedOn AS basedOn, resource.title AS title, resource.licence AS licence
