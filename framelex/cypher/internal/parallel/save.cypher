// Replace what is known of the parallel text of two resources, in either direction.
CALL () {
  MATCH (start)-[old:TRANSLATES|RENDERS|RENDERED_AS]->(end) WHERE [start.resource, end.resource] IN [[$a, $b], [$b, $a]]
  DELETE old
}
CALL () { MATCH (old:Run {command: 'parallel', resources: [$b, $a]}) DELETE old }
CALL () {
  UNWIND $sentences AS pair
  MATCH (source:Sentence {id: pair[0]}), (translation:Sentence {id: pair[1]})
  CREATE (translation)-[:TRANSLATES]->(source)
}
UNWIND $renderings AS row
MATCH (translation:Annotation {id: row.start})-[:OF]->()-[:EVOKES]->(rendering),
      (source:Annotation {id: row.end})-[:OF]->()-[:EVOKES]->(frame)
CREATE (translation)-[:RENDERS {usage: row.usage, run: $run}]->(source)
WITH frame, rendering, count(*) AS count
WITH frame, collect({rendering: rendering, count: count}) AS outcomes, sum(count) AS total
UNWIND outcomes AS outcome
WITH frame, outcome.rendering AS rendering, outcome.count AS count, total
CREATE (frame)-[:RENDERED_AS {count: count, share: toFloat(count) / total, run: $run}]->(rendering)
