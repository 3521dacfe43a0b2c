// Targets whose stored words are not those at their offsets, as after a sentence has been retyped.
MATCH (n:Annotation) WHERE NOT coalesce(n.resource IN $skipped, false)
MATCH (n)-[:IN]->(sentence:Sentence)
WITH n, toStringOrNull(sentence.text) AS text, n.starts AS starts, n.ends AS ends
WITH n, CASE WHEN starts IS :: LIST<INTEGER!>! AND ends IS :: LIST<INTEGER!>! THEN
  reduce(words = '', i IN range(0, size(starts) - 1) | words + CASE i WHEN 0 THEN '' ELSE ' ' END +
    CASE WHEN 0 <= starts[i] < ends[i] <= size(text) THEN substring(text, starts[i], ends[i] - starts[i]) END)
END AS words
WHERE words <> n.target
RETURN elementId(n) AS node, 'its target is "' + toStringOrNull(n.target) + '", and the sentence has "' + words + '" there' AS detail
