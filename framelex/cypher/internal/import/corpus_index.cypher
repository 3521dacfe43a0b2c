// Each sentence of a resource with its document, and the LU and offsets of each of its annotations.
MATCH (sentence:Sentence {resource: $resource})
RETURN sentence.id AS id, sentence.text AS text, sentence.position AS position,
       [(sentence)-[:IN]->(document) | document.key][0] AS document,
       [(sentence)<-[:IN]-(a:Annotation)-[:OF]->(lu) | [lu.key, a.starts, a.ends]] AS annotations
