// The sentences of some resources, in blocks by ID.
MATCH (sentence:Sentence) WHERE sentence.resource IN $resources
WITH sentence ORDER BY sentence.id
WITH sentence.resource AS resource, sentence.id / $size AS block, collect(sentence) AS sentences
RETURN resource, block, [one IN sentences | one.id] AS ids, [one IN sentences | one.text] AS texts
