"""Print the weights of framelex/jobs/paraphrases/proposing.py: `python scripts/fit_paraphrase_ranker.py fn15`.

The lexicon needs FrameNet 1.5 with vectors: its own, or those of a release that it is linked to.
"""

import sys

import numpy as np
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import RepeatedStratifiedKFold, cross_val_score

import framelex
from framelex.jobs.paraphrases import proposing
from framelex.jobs.paraphrases.evidence import Survey


def main(resource: str) -> None:
    with framelex.connect() as lexicon:
        survey = Survey(lexicon, resource)
    pairs = sorted(pair for pair in survey.classes if not proposing.is_held_out(survey, pair))
    rows = [proposing.features(survey.evidence(*pair)) for pair in pairs]
    values = np.array([list(row.values()) for row in rows])
    gold = [survey.classes[pair] == proposing.MINIMAL for pair in pairs]
    model, folds = LogisticRegression(alpha=1 / 3), RepeatedStratifiedKFold(n_splits=5, n_repeats=5, random_state=0)
    print(f"Average precision in cross-validation on {len(pairs)} pairs, of which {sum(gold)} are minimal:")
    for name, columns in [("all", values), *((name, values[:, [at]]) for at, name in enumerate(rows[0]))]:
        print(f"  {name}: {cross_val_score(model, columns, gold, cv=folds, scoring='average_precision').mean():.3f}")
    model.fit(values, gold)
    weights = zip(["bias", *rows[0]], [*model.intercept_, *model.coef_[0]], strict=True)
    print({name: round(float(weight), 2) for name, weight in weights})


if __name__ == "__main__":
    main(sys.argv[1])
