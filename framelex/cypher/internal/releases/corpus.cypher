// A resource's sentences with their annotations. An annotation is [id, sourceId, LU, starts, ends, status, fills].
MATCH (sentence:Sentence {resource: $resource})
RETURN sentence.id AS id, sentence.text AS text, sentence.sourceId AS sourceId, sentence.position AS position,
       [(sentence)-[:IN]->(document) | document.id][0] AS document, COLLECT {
  MATCH (sentence)<-[:IN]-(a:Annotation)-[:OF]->(lu)
  RETURN [a.id, a.sourceId, lu.id, a.starts, a.ends, a.status, [(a)-[fill:FILLS]->(fe) | [fe.id, properties(fill)]]]
} AS annotations
