// The predicted annotations, each with the frames that it could go into: its own, or a counterpart in its language.
MATCH (prediction:Prediction)-[guess:PREDICTS {rank: 1}]->(frame)
WHERE ($resource IS NULL OR prediction.resource = $resource) AND guess.score >= $least
WITH prediction, guess, frame ORDER BY guess.score DESC, prediction.id LIMIT $limit
MATCH (prediction)-[:IN]->(sentence)
RETURN 'annotation' AS kind, prediction.id AS start, frame.id AS end, prediction.target AS item, frame.key AS proposal,
       guess.score AS score, sentence.text AS text, sentence.language AS language, prediction.starts AS starts, prediction.ends AS ends,
       {target: prediction.score, file: sentence.file} AS measures, COLLECT {
         MATCH (frame)-[:ALIGNS_WITH*0..1 {kind: 'same'}]-(home:Frame)
         WHERE split(home.language, '-')[0] = split(sentence.language, '-')[0] AND ($other IS NULL OR home.resource = $other)
         RETURN [home.key, COLLECT { MATCH (home)<-[:EVOKES]-(lu) RETURN [lu.lemma, lu.key] ORDER BY COUNT { (lu)<--() } DESC, lu.key }]
         ORDER BY home <> frame, home.id
       } AS homes
