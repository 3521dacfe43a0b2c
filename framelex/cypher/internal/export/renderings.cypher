// How many sentences and annotations of a resource are aligned with those of a parallel text.
MATCH (start)-[:TRANSLATES|RENDERS]->() WHERE start.resource = $resource
RETURN count(*) AS count
