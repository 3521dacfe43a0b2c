// Put a marker in the place of the root, or of the marker that an earlier restore has left.
CALL () { MATCH (root:Lexicon|Restoring) DETACH DELETE root }
CREATE (marker:Restoring {token: $token})
RETURN id(marker) AS id
