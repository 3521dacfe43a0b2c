// What the imports of a resource left out or found odd, place by place.
MATCH (resource:Resource {key: $resource}), (change:Change) WHERE change.id IN resource.imports
UNWIND change.findings AS finding
WITH split(finding, '\t') AS parts
RETURN parts[0] AS outcome, parts[1] AS what, parts[2] AS why, parts[3] AS place
