// A resource's sentences.
MATCH (sentence:Sentence {resource: $resource})
RETURN sentence.id AS id, sentence.sourceId AS sourceId, sentence.text AS text
