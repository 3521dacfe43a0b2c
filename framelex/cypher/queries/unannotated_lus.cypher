// The LUs of a resource that have no annotated sentence yet, frame by frame.
MATCH (frame:Frame {resource: $resource})<-[:EVOKES]-(lu) WHERE frame.status <> 'dummy' AND NOT (lu)<-[:OF]-()
WITH frame, lu ORDER BY lu.name
RETURN frame.name AS frame, count(lu) AS missing, collect(lu.name) AS lus
ORDER BY missing DESC, frame
