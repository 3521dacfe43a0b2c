// Give the changes of schema 1 the lists that the history is searched by.
MATCH (change:Change) WHERE change.resources IS NULL
SET change.resources = [name IN [change.resource] WHERE name IS NOT NULL],
    change.items = [id IN [change.item] WHERE id IS NOT NULL]
