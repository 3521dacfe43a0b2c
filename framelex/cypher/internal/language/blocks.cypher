// The sentences of some resources in blocks by ID, with a mark that changes when a block does.
MATCH (sentence:Sentence) WHERE sentence.resource IN $resources
WITH sentence.resource AS resource, sentence.id / $size AS block, sentence.id AS id, sentence.text AS text
RETURN resource, block, [count(*), sum(id), sum(size(text) * (1 + id % 101)), min(text), max(text)] AS mark
ORDER BY block, resource
