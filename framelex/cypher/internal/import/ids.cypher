// The IDs of a resource's frames, FEs, LUs, semantic types and documents.
MATCH (item:Frame|FE|LU|SemType|Document) WHERE item.resource = $resource
RETURN [label IN labels(item) WHERE label IN ['Frame', 'FE', 'LU', 'SemType', 'Document']][0] AS label, item.key AS key,
       item.id AS id
