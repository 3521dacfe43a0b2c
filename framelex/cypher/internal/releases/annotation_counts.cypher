// How many annotations each LU of a resource has.
MATCH (:Frame {resource: $resource})<-[:EVOKES]-(lu)
RETURN lu.key AS key, COUNT { (lu)<-[:OF]-() } AS count
