// Lock this restore's marker, if it is still there.
MATCH (marker:Restoring {token: $token})
SET marker.token = $token
RETURN id(marker) AS id
