// Add sentences. A row is [id, text, sourceId, position, document].
UNWIND $rows AS row
CREATE (sentence:Sentence {
  id: row[0], resource: $resource, language: $language, text: row[1], sourceId: row[2], position: row[3]
})
WITH sentence, row[4] AS id WHERE id IS NOT NULL
MATCH (document:Document {id: id})
CREATE (sentence)-[:IN]->(document)
