// The changes before one, the latest first, that fit each filter that is given.
MATCH (change:Change) WHERE change.id < $below AND change.id > $above
  AND ($author IS NULL OR toLower(change.author) = toLower($author))
  AND ($since IS NULL OR change.time >= $since) AND ($until IS NULL OR change.time < $until)
  AND ($resource IS NULL OR $resource IN change.resources)
  AND ($items IS NULL OR any(item IN change.items WHERE item IN $items) OR $key IN change.keys)
WITH change ORDER BY change.id DESC LIMIT $limit
RETURN change.id AS change, change.time AS time, change.author AS author, change.kind AS kind, change.summary AS summary,
       change.reason AS reason, change.before AS before, change.after AS after, change.undoes AS undoes,
       change.resources AS resources
