// Create the root. The constraint on its id makes two commands agree on one.
MERGE (lexicon:Lexicon {id: 0})
ON CREATE SET lexicon.schemaVersion = $version, lexicon.changes = 0, lexicon.lastId = 0
