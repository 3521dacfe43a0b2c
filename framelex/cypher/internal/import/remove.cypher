// Delete a resource with everything that belongs to it, and the runs that scored it.
CALL () { MATCH (n:Annotation {resource: $resource}) DETACH DELETE n }
CALL () {
  MATCH (prediction:Prediction {resource: $resource})-[:IN]->(sentence)
  DETACH DELETE prediction
  WITH DISTINCT sentence WHERE sentence.resource IS NULL AND NOT (sentence)--()
  DELETE sentence
}
CALL () { MATCH (n:Sentence {resource: $resource}) DETACH DELETE n }
CALL () {
  MATCH (n:Extras|Baseline|Decision|PendingEdge|Document|SourceLink|LU|FE|Frame|SemType) WHERE n.resource = $resource
  DETACH DELETE n
}
CALL () { MATCH (n:ImageSchema) WHERE NOT (n)--() DELETE n }
CALL () { MATCH (n:Run) WHERE $resource IN n.resources DETACH DELETE n }
CALL () { MATCH (n:Resource {basedOn: $resource}) REMOVE n.basedOn }
MATCH (n:Resource {key: $resource}) DETACH DELETE n
