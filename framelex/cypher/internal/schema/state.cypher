// The schema version, and whether the database holds anything.
RETURN COLLECT { MATCH (lexicon:Lexicon) RETURN lexicon.schemaVersion }[0] AS version,
       EXISTS { MATCH (:Restoring) } AS restoring,
       EXISTS { MATCH (n) WHERE NOT n:Lexicon } AS occupied
