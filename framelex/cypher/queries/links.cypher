// Every pair of linked frames: how alike they are defined (lexicographic, 0 to 1) and used (usage, a cosine, with its 95% interval).
MATCH (frame:Frame {resource: $b})-[link:ALIGNS_WITH]-(counterpart:Frame {resource: $a})
WITH frame, link, counterpart, startNode(link) = frame AS derived
RETURN frame.name AS frame, counterpart.name AS counterpart, link.kind AS kind, link.origin AS origin,
       link.lexicographic AS lexicographic, link.usage AS usage, link.usageLow AS low, link.usageHigh AS high,
       link.usagePercentile AS percentile, link.neighbourhood AS neighbourhood, link.roles AS roles, link.word2vec AS word2vec,
       CASE WHEN derived THEN link.startExamples ELSE link.endExamples END AS examples,
       CASE WHEN derived THEN link.endExamples ELSE link.startExamples END AS counterpartExamples
ORDER BY frame, counterpart
