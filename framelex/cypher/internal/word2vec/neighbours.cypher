// Replace each frame's nearest frames in its resource's word2vec space.
MATCH (frame:Frame {resource: $resource})
SET frame.word2vecNeighbours = $neighbours[substring(frame.key, size($resource) + 1)]
