// The IDs of a resource's frames, FEs, LUs and documents.
MATCH (item:Frame|FE|LU|Document) WHERE item.resource = $resource
RETURN [label IN labels(item) WHERE label IN ['Frame', 'FE', 'LU', 'Document']][0] AS label, item.key AS key, item.id AS id
