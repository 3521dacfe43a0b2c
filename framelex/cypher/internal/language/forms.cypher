// The words that are annotated as some lemmas.
UNWIND $lemmas AS lemma
MATCH (:LU {lemma: lemma, resource: $resource})<-[:OF]-(annotation:Annotation)
RETURN lemma, collect(DISTINCT annotation.target) AS forms
