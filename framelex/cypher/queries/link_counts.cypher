// How many frames of each resource are the same as in the other, modified, merged, split or unaligned: all, and those with annotations.
// A link's kind says what the derived resource did. A frame with several links counts once, under the kind that comes
// first in the list below. A dummy without FEs is a bin for other senses and no frame; one with FEs counts as unaligned.
UNWIND [[$b, $a], [$a, $b]] AS pair
MATCH (frame:Frame {resource: pair[0]})
WHERE frame.status <> 'dummy' OR EXISTS { (frame)-[:HAS_FE]->() }
WITH frame, [(frame)-[link:ALIGNS_WITH]-(other) WHERE other.resource = pair[1] | link.kind] AS kinds,
     EXISTS { (frame)<-[:EVOKES]-()<-[:OF]-(:Annotation) } AS annotated
WITH frame.resource AS resource, annotated,
     coalesce([kind IN ['merged', 'split', 'same', 'modified'] WHERE kind IN kinds][0], 'unaligned') AS kind
UNWIND CASE WHEN annotated THEN ['all', 'annotated'] ELSE ['all'] END AS frames
RETURN resource, frames, count(*) AS total,
       count(CASE kind WHEN 'same' THEN 1 END) AS same, count(CASE kind WHEN 'modified' THEN 1 END) AS modified,
       count(CASE kind WHEN 'merged' THEN 1 END) AS merged, count(CASE kind WHEN 'split' THEN 1 END) AS split,
       count(CASE kind WHEN 'unaligned' THEN 1 END) AS unaligned
ORDER BY resource = $a, frames
