// What a change did.
MATCH (change:Change {id: $id})
RETURN change.patch AS patch
