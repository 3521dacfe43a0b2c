// The frames of the first resource that are the same in the most languages, with the lowest usage among those links: what holds everywhere comes first.
MATCH (home:Resource {key: $a})-[:DEFINES]->(frame)-[link:ALIGNS_WITH {kind: 'same'}]-(other)
WHERE other.language <> home.language
WITH frame, link, other ORDER BY other.language
WITH frame, collect(DISTINCT other.language) AS languages, min(link.usage) AS lowestUsage, avg(link.usage) AS meanUsage
WHERE size(languages) > 1
RETURN frame.name AS frame, languages, lowestUsage, meanUsage
ORDER BY size(languages) DESC, coalesce(lowestUsage, -1) DESC, frame LIMIT 200
