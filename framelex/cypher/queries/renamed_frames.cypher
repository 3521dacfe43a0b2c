// Frames that are linked as the same and have different names, as between two releases.
MATCH (frame:Frame {resource: $b})-[:ALIGNS_WITH {kind: 'same'}]-(counterpart:Frame {resource: $a})
WHERE frame.name <> counterpart.name
RETURN frame.name AS frame, counterpart.name AS counterpart
ORDER BY frame
