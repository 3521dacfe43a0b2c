// The last hundred changes: who made them, when and why.
MATCH (change:Change) WHERE change.id IS NOT NULL
WITH change ORDER BY change.id DESC LIMIT 100
RETURN change.id AS change, change.time AS time, change.author AS author, change.kind AS kind, change.summary AS summary,
       change.reason AS reason
