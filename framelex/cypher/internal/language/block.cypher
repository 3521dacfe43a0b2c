// A resource's sentences in a range of IDs.
MATCH (sentence:Sentence) WHERE $first <= sentence.id < $end AND sentence.resource = $resource
WITH sentence ORDER BY sentence.id
RETURN collect([sentence.id, sentence.text]) AS sentences
