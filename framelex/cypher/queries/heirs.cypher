// The frames that inherit from a frame, directly or not.
MATCH path = (:Frame {key: $frame})<-[:INHERITS_FROM]-+(heir)
RETURN heir.key AS heir, min(length(path)) AS steps, COUNT { (heir)<-[:EVOKES]-() } AS lus
ORDER BY steps, heir
