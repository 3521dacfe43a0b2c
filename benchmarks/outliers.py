"""How many planted mistakes does rule N701 find? Usage: python -m benchmarks.outliers RESOURCE..., once aligned."""

import sys
from functools import partial

import numpy as np

import framelex
from framelex.jobs.checks import outliers

SHARE = 0.005


def measure(lexicon: framelex.Lexicon, resource: str) -> str:
    examples, matrix = lexicon.database.reading(partial(outliers.cached, resource=resource))
    _, frames = np.unique([example.lu["frame"] for example in examples], return_inverse=True)
    _, lemmas = np.unique([example.lu["lemma"] for example in examples], return_inverse=True)
    senses = np.zeros((lemmas.max() + 1, frames.max() + 1), bool)
    senses[lemmas, frames] = True
    lots, count = np.random.default_rng(0), round(len(frames) * SHARE)
    wrong_sense = lots.choice(np.flatnonzero(senses.sum(axis=1)[lemmas] > 1), count, replace=False)
    wrong_frame = lots.choice(np.setdiff1d(np.arange(len(frames)), wrong_sense), count, replace=False)
    moved = frames.copy()
    for row in wrong_sense:
        moved[row] = lots.choice(np.setdiff1d(np.flatnonzero(senses[lemmas[row]]), frames[row]))
    for row in wrong_frame:
        moved[row] = lots.choice(frames[frames != frames[row]])
    order = np.argsort(moved, kind="stable")
    noted = np.empty(len(moved), bool)
    noted[order] = outliers.strays(matrix[order], moved[order])[0] > outliers.MARGIN
    return (
        f"{resource}: of {len(frames):,} annotations, {count} each were moved. Noted: {noted[wrong_frame].mean():.0%} "
        f"of those in a random frame, {noted[wrong_sense].mean():.0%} of those in another sense of their lemma, "
        f"{noted[moved == frames].mean():.1%} of the rest"
    )


if __name__ == "__main__":
    with framelex.connect() as opened:
        for name in sys.argv[1:]:
            print(measure(opened, name))
