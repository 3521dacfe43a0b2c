// For each two resources, the frames that they share and those frames' mean usage. Two "same" links through a third resource count too.
MATCH (one:Frame)-[links:ALIGNS_WITH WHERE links.kind = 'same']-{1,2}(other:Frame)
WHERE one.resource < other.resource
WITH DISTINCT one, other
WITH one.resource AS one, other.resource AS other, count(DISTINCT one) AS shared, collect([one, other]) AS pairs
RETURN one, other, shared, COLLECT {
  UNWIND pairs AS pair
  WITH pair[0] AS first, pair[1] AS second WHERE first.examples >= 5 AND second.examples >= 5
  RETURN avg(2 * vector.similarity.cosine(first.vector, second.vector) - 1)
}[0] AS usage
ORDER BY one, other
