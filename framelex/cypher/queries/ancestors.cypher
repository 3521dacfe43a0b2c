// The frames that a frame inherits from, up to the root.
MATCH path = (:Frame {key: $frame})-[:INHERITS_FROM]->+(ancestor)
RETURN ancestor.key AS ancestor, min(length(path)) AS steps
ORDER BY steps, ancestor
