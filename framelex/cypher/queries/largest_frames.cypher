// The frames of a resource with the most annotations.
MATCH (frame:Frame {resource: $resource})<-[:EVOKES]-(lu)
RETURN frame.name AS frame, count(lu) AS lus, sum(COUNT { (lu)<-[:OF]-() }) AS annotations
ORDER BY annotations DESC, frame LIMIT 100
