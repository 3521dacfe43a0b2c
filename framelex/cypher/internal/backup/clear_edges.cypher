// Delete some of the edges that an unfinished restore has left.
MATCH ()-[edge]->()
WITH edge LIMIT 20000
DELETE edge
RETURN count(*) AS deleted
