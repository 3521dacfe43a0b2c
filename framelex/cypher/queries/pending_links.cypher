// Links that the source of one resource states, for whose frame the other has no counterpart of that kind.
MATCH (other:Resource) WHERE other.key IN [$a, $b]
MATCH (frame:Frame {resource: CASE other.key WHEN $a THEN $b ELSE $a END})-[:HAS_SOURCE_LINK]->(stated WHERE stated.member IS NULL)
WHERE stated.toResource = other.key OR (stated.toResource STARTS WITH 'FrameNet ' AND other.release IS NOT NULL)
WITH frame, collect(stated.toFrame) AS stated,
     [(frame)-[link:ALIGNS_WITH|REJECTED]-(end) WHERE end.resource = other.key AND coalesce(link.origin, '') <> 'name' | end.name] AS found
WHERE size(found) < size(stated)
RETURN frame.key AS frame, stated, found
ORDER BY frame
