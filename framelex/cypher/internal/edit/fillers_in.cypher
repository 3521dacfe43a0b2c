// The annotations with a filler that lies in one of some sentences, and not in their own.
UNWIND $elements AS element
MATCH (sentence)-[:IN]->(document:Document) WHERE elementId(sentence) = element
WITH document, collect(sentence.id) AS ids
MATCH (document)<-[:IN]-()<-[:IN]-(n:Annotation) WHERE EXISTS { (n)-[fill:FILLS]->() WHERE fill.sentence IN ids }
RETURN elementId(n) AS element, labels(n) AS labels, properties(n) AS properties
