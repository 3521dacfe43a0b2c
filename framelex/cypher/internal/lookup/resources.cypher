// The resources in the order of their import.
MATCH (resource:Resource)
RETURN properties(resource) AS resource
ORDER BY resource.id
