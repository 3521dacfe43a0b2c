// The centroids of a resource's frames and LUs.
MATCH (:Frame {resource: $resource})<-[:EVOKES*0..1]-(item) WHERE item.vector IS NOT NULL
WITH item ORDER BY item:LU, item.key
RETURN item.key AS key, item.vector AS vector
