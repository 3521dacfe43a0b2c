// The annotated LUs of a resource's frames, but for those of dummies.
MATCH (frame:Frame {resource: $resource})<-[:EVOKES]-(lu)
WHERE frame.status <> 'dummy'
WITH frame, lu, COUNT { (lu)<-[:OF]-(:Annotation) } AS count
ORDER BY frame.key, lu.key
WHERE count > 0
RETURN frame.id AS frame, lu.id AS id, lu.key AS key, count
