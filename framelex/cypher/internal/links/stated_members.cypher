// The links between FEs or LUs that either source states. An end that does not exist is null.
UNWIND [[$derived, $original], [$original, $derived]] AS pair
MATCH (frame:Frame {resource: pair[0]})-[:HAS_SOURCE_LINK]->(link {toResource: pair[1]})
WHERE link.member IS NOT NULL
WITH pair, link, frame.key + '/' + link.member AS from, link.toResource + ':' + link.toFrame + '/' + link.toMember AS to
OPTIONAL MATCH (fe:FE {key: from})
OPTIONAL MATCH (otherFe:FE {key: to})
OPTIONAL MATCH (lu:LU {key: from})
OPTIONAL MATCH (otherLu:LU {key: to})
WITH pair, link, from, to, CASE WHEN fe IS NULL OR otherFe IS NULL THEN ['LU', lu.id, otherLu.id] ELSE ['FE', fe.id, otherFe.id] END AS found
RETURN found[0] AS label, found[1] AS start, found[2] AS end, link.kind AS kind, pair[0] = $derived AS forward,
       from + ' → ' + to AS stated
