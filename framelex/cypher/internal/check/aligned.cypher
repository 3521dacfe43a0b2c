// The pairs of resources that have been aligned, each once.
MATCH (run:Run {command: 'align'}), (a:Resource), (b:Resource)
WHERE a.id < b.id AND run.resources IN [[a.key, b.key], [b.key, a.key]]
WITH a, b, run ORDER BY run.id DESC
WITH a, b, collect(run.resources)[0] AS pair
RETURN pair[0] AS a, pair[1] AS b, [[a.key, elementId(a)], [b.key, elementId(b)]] AS nodes
