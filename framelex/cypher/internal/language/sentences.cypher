// Some sentences with their documents and annotations.
UNWIND $ids AS id
MATCH (sentence:Sentence {id: id})
RETURN id, sentence.text AS text, sentence.resource AS resource,
       head([(sentence)-[:IN]->(document:Document) | document.name]) AS document,
       [(sentence)<-[:IN]-(annotation:Annotation)-[:OF]->(lu) | [lu.key, annotation.starts, annotation.ends]] AS annotations
