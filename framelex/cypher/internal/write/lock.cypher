// Take the write lock, and only then read the counters.
MATCH (lexicon:Lexicon)
SET lexicon.locked = true
REMOVE lexicon.locked
RETURN properties(lexicon) AS root
