// Save the root and log the changes. A user's own query may have deleted the root.
MERGE (lexicon:Lexicon {id: 0})
SET lexicon = $root
FOREACH (properties IN $changes | CREATE (change:Change {time: datetime()}) SET change += properties)
