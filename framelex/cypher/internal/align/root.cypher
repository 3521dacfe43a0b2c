// The root, which names the encoder in use.
MATCH (lexicon:Lexicon)
RETURN properties(lexicon) AS root
