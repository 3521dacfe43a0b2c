// The changes that undo some changes.
MATCH (change:Change) WHERE change.undoes IN $ids
RETURN change.id AS id, change.undoes AS undoes
