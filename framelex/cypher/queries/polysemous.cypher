// The lemmas of a resource that evoke the most frames.
MATCH (frame:Frame {resource: $resource})<-[:EVOKES]-(lu) WHERE frame.status <> 'dummy'
WITH lu.lemma AS lemma, lu.pos AS pos, frame ORDER BY frame.name
WITH lemma, pos, collect(DISTINCT frame.name) AS frames WHERE size(frames) > 1
RETURN lemma, pos, size(frames) AS senses, frames
ORDER BY senses DESC, lemma LIMIT 100
