// Targets and fillers that do not lie within their sentence.
MATCH (n:Annotation) WHERE NOT coalesce(n.resource IN $skipped, false)
MATCH (n)-[:IN]->(sentence:Sentence)
WITH n, size(toStringOrNull(sentence.text)) AS own
UNWIND [[null, n.starts, n.ends, null]] + [(n)-[fill:FILLS]->(fe) | [fe, fill.starts, fill.ends, fill.sentence]] AS span
WITH n, span[0] AS fe, span[1] AS starts, span[2] AS ends,
     CASE WHEN span[3] IS NULL THEN own
          ELSE coalesce(COLLECT { MATCH (other:Sentence {id: span[3]}) RETURN size(toStringOrNull(other.text)) }[0], -1) END AS length
WITH n, fe, CASE
  WHEN starts IS NULL AND ends IS NULL THEN null
  WHEN NOT (starts IS :: LIST<INTEGER!>! AND ends IS :: LIST<INTEGER!>!) THEN 'has offsets that are not lists of numbers'
  WHEN size(starts) <> size(ends) THEN 'has ' + size(starts) + ' starts and ' + size(ends) + ' ends'
  WHEN length < 0 THEN 'lies in a sentence that does not exist'
  ELSE [i IN range(0, size(starts) - 1) WHERE NOT 0 <= starts[i] < ends[i] <= length |
        'runs from ' + starts[i] + ' to ' + ends[i] + ' in a sentence of ' + length + ' characters'][0]
END AS flaw
WHERE flaw IS NOT NULL
RETURN elementId(n) AS node, CASE WHEN fe IS NULL THEN 'its target' ELSE 'its ' + coalesce(toStringOrNull(fe.name), 'role') END + ' ' + flaw AS detail
