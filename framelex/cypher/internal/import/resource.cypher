// Create or complete a resource.
MERGE (resource:Resource {key: $resource})
SET resource += $properties
