// Sentences with their annotations. An annotation is [id, LU, starts, ends, target, status, sourceId, fills].
UNWIND $ids AS id
MATCH (sentence:Sentence {id: id})
RETURN id, sentence.text AS text, sentence.sourceId AS sourceId, sentence.position AS position, COLLECT {
  MATCH (sentence)<-[:IN]-(a:Annotation)-[:OF]->(lu)
  RETURN [a.id, lu.key, a.starts, a.ends, a.target, a.status, a.sourceId, [(a)-[fill:FILLS]->(fe) | [fe.key, properties(fill)]]]
} AS annotations
