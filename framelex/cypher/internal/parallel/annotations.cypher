// Sentences with their targets, but for those of dummy frames.
UNWIND $ids AS id
MATCH (sentence:Sentence {id: id})
RETURN id, sentence.text AS text, COLLECT {
  MATCH (sentence)<-[:IN]-(annotation:Annotation)-[:OF]->()-[:EVOKES]->(frame) WHERE frame.status <> 'dummy'
  RETURN [annotation.id, annotation.starts, annotation.ends] ORDER BY annotation.id
} AS annotations
