// The types of relation that a resource has of its own.
MATCH (:Frame {resource: $resource})-[relation:RELATED_TO]->()
RETURN DISTINCT relation.type AS type
