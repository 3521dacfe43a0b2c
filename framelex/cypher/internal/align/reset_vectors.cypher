// Delete a resource's centroids unless they have this digest. Gives a row if it has.
MATCH (resource:Resource {key: $resource})
WHERE $digest IS NULL OR coalesce(resource.vectors, '') <> $digest
SET resource.vectors = $digest
WITH resource
CALL (resource) {
  MATCH (resource)-[:DEFINES]->()<-[:EVOKES*0..1]-(item)
  REMOVE item.vector, item.iwc, item.ibc, item.icl, item.examples
}
RETURN resource.key AS resource
