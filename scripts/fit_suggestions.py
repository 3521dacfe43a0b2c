"""Fit the weights of `suggest` and `concordance` on the dev lemmas of some resources, whose lexicons stay hidden.

python -m scripts.fit_suggestions fn17 latvian asfalda any-de [--model MODEL]
"""

import argparse
import json

import framelex
from benchmarks.suggesting import gold
from framelex.embeddings import Matrix
from framelex.jobs.language.corpus import Query
from framelex.jobs.language.suggesting import SENTENCES, Suggester
from framelex.models.frames import calibration
from framelex.models.language import ranking

# The order is that of ranking.Evidence. Each weight is expected within half of its value here.
USUAL: dict[str, list[float]] = {
    "attested": [8, -8, 0.5, 0.1, 3, 1.5, 0.2, 0.1],
    "bare": [2, 2, 0.1, 0, 6, 4, 0.2, 0.3],
    "occurrence": [2, 4, 4, 0.6],
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("frames")
    parser.add_argument("resources", nargs="+")
    parser.add_argument("--model")
    options = parser.parse_args()
    weights = ranking.shipped_weights(bool(options.model))
    with framelex.connect() as lexicon:
        suggesters = [
            Suggester(lexicon, frames=options.frames, corpus=name, model=options.model) for name in options.resources
        ]
        # An occurrence's evidence includes the word's, so its weights come last.
        for name, usual in USUAL.items():
            choices: list[tuple[Matrix, int]] = []
            for resource, suggester in zip(options.resources, suggesters, strict=True):
                lus = [lu for lu in gold(lexicon, resource, options.frames, "dev") if len(lu.frames) == 1]
                numbers = {frame.key: number for number, frame in enumerate(suggester.anchored.frames)}
                queries = [Query(lemma) for lemma in dict.fromkeys(lu.lemma for lu in lus)]
                readings = {one.query.lemma: one for one in suggester.read(queries, SENTENCES * (name != "bare"))}
                for lu in lus:
                    _, hits, evidence, _ = readings[lu.lemma]
                    right = numbers[lu.frames[0]]
                    if name == "occurrence":
                        pairs = zip(hits, suggester.anchored.ranker.in_context(evidence), strict=False)
                        choices += [(own, right) for hit, own in pairs if hit.occurrence in lu.occurrences]
                    elif hits or name == "bare":
                        choices.append((evidence.word, right))
            weights[name] = calibration.fit(usual, [one[0] for one in choices], [one[1] for one in choices])
            print(name, len(choices), weights[name])
    stored = json.loads(ranking.WEIGHTS_FILE.read_text()) | {"trained" if options.model else "prototypes": weights}
    ranking.WEIGHTS_FILE.write_text(json.dumps(stored, indent=1) + "\n")


if __name__ == "__main__":
    main()
