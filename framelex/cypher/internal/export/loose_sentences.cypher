// The IDs of a resource's sentences that are in no document.
MATCH (sentence:Sentence {resource: $resource}) WHERE NOT (sentence)-[:IN]->()
WITH sentence.id AS id ORDER BY id
RETURN collect(id) AS ids
