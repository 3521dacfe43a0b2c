// The keys of a resource's frames.
MATCH (frame:Frame {resource: $resource})
RETURN frame.key AS key
ORDER BY key
