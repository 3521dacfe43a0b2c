// Items that share an id, or have one that framelex is still going to give out.
MATCH (lexicon:Lexicon)
WITH max(lexicon.lastId) AS last
CALL () {
  MATCH (n:Frame|FE|LU|Paraphrase) WHERE n.id IS :: INTEGER! RETURN n, n.id AS id
  UNION ALL MATCH (n:Sentence|Annotation) WHERE n.id IS :: INTEGER! AND NOT coalesce(n.resource IN $skipped, false)
  RETURN n, n.id AS id
}
WITH last, id, count(n) AS sharing, min(id(n)) AS first, max(id(n)) AS latest WHERE sharing > 1 OR id > last
UNWIND CASE first WHEN latest THEN [first] ELSE [first, latest] END AS found
MATCH (n) WHERE id(n) = found
RETURN elementId(n) AS node,
       CASE WHEN sharing > 1 THEN sharing + ' items have the id ' + id ELSE 'its id ' + id + ' is above the Lexicon\'s lastId' END AS detail
