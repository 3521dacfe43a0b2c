// Replace the word2vec scores on the links between two resources.
CALL () {
  MATCH (:Frame {resource: $a})-[link:ALIGNS_WITH]-(:Frame {resource: $b})
  REMOVE link.word2vec, link.word2vecExamples
}
UNWIND $rows AS row
MATCH (:Frame {key: row.start})-[link:ALIGNS_WITH]-(:Frame {key: row.end})
SET link.word2vec = row.score, link.word2vecExamples = row.examples
