// Delete some of the nodes that an unfinished restore has left.
MATCH (n:!Restoring)
WITH n LIMIT 5000
DELETE n
RETURN count(*) AS deleted
