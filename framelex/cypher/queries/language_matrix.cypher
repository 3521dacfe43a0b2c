// For each two resources, the mean usage of the frames that they share (with five examples a side), and how many they share. Two "same" links through a third resource count too.
MATCH (one:Frame)-[links:ALIGNS_WITH WHERE links.kind = 'same']-{1,2}(other:Frame)
WHERE one.resource < other.resource
WITH DISTINCT one, other
WITH one.resource AS first, other.resource AS second, one AS frame,
     CASE WHEN one.examples >= 5 AND other.examples >= 5 THEN 2 * vector.similarity.cosine(one.vector, other.vector) - 1 END AS usage
RETURN first AS one, second AS other, count(DISTINCT frame) AS shared, avg(usage) AS usage
ORDER BY one, other
