// Turn the marker into the root, which makes the graph a lexicon.
MATCH (marker:Restoring {token: $token})
REMOVE marker:Restoring
SET marker:$($labels), marker = $properties
