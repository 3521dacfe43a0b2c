// A resource's documents, each with the IDs of its sentences in order.
MATCH (document:Document {resource: $resource})
RETURN properties(document) AS document,
       COLLECT { MATCH (document)<-[:IN]-(sentence) RETURN sentence.id ORDER BY sentence.position, sentence.id } AS sentences
ORDER BY document.id
