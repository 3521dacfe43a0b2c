// The last change that may bear on a model of these resources, and the documents that no model may learn.
// A change's time tells one lexicon from another.
RETURN COLLECT {
  MATCH (change:Change) WHERE change.id > 0
    AND (change.kind IN ['import', 'remove'] OR coalesce(change.resources, []) = []
         OR any(name IN change.resources WHERE name IN $resources))
  RETURN [change.id, toString(change.time)] ORDER BY change.id DESC LIMIT 1
} AS change, COLLECT {
  MATCH (document:Document) WHERE document.split IN ['dev', 'test']
  RETURN [document.id, document.split] ORDER BY document.id
} AS heldOut
