// Wait for whoever is writing or restoring.
MATCH (root:Lexicon|Restoring)
SET root.locked = true
REMOVE root.locked
