"""Weights that turn evidence into probabilities, fitted on dev data."""

from collections.abc import Sequence

import numpy as np

from framelex.embeddings import Matrix

# A fitted weight is expected within this share of its usual value, so that a few dev examples move it little.
SPREAD = 0.5

# The order is that of scoring.Evidence and tagger.Tagger.features. A weight of 0 stays 0.
DETECTION = {"listed": [1.5, 0.4, 0.6, 0.5, -0.7, -1.5, 0.3], "unlisted": [0.6, 0.7, 0.6]}
_BY_HEAD = {"open": [1.0, 0, 0], "lexicon": [1.0, 0, 0, 0]} | DETECTION
USUAL = {
    "default": {"open": [0.5, 10, 0.2], "lexicon": [0.4, 4, 4, 0.4]} | DETECTION,
    "prototypes": {"open": [0.4, 15, 0.4], "lexicon": [0.4, 4, 6, 0.7]} | DETECTION,
    "pretrained-exemplar": {"open": [0, 20.0, 0], "lexicon": [0, 20.0, 0, 0]} | DETECTION,
    "pretrained-prototype": _BY_HEAD,
    "finetuned-exemplar": _BY_HEAD,
    "finetuned-prototype": _BY_HEAD,
}


def fit(usual: list[float], choices: Sequence[Matrix], right: Sequence[int]) -> list[float]:
    """The likeliest weights of a conditional logit. Each choice has a row of features for each of its options."""
    from scipy import optimize

    if not choices:
        return usual
    start = np.array(usual, np.float32)
    sizes = np.array([len(options) for options in choices])
    firsts = np.cumsum(sizes) - sizes
    features = np.concatenate(choices, dtype=np.float32) * start
    chosen = features[firsts + right].sum(axis=0, dtype=float)

    def cost(factors: Matrix) -> tuple[float, Matrix]:
        scores = features @ factors
        scores -= (tops := np.maximum.reduceat(scores, firsts)).repeat(sizes)
        totals = np.add.reduceat(shares := np.exp(scores), firsts)
        expected = (shares / totals.repeat(sizes)) @ features
        value = (tops + np.log(totals)).sum() - chosen @ factors + np.square(factors - 1).sum() / (2 * SPREAD**2)
        return value, expected - chosen + (factors - 1) / SPREAD**2

    factors = optimize.minimize(cost, np.ones(len(start)), jac=True, method="L-BFGS-B", options={"ftol": 1e-7}).x
    return [round(float(weight), 4) for weight in start * factors]


def fit_binary(usual: list[float], features: Matrix, true: Sequence[bool]) -> list[float]:
    """Logistic regression, as a choice between nothing and the features."""
    return fit(usual, list(np.stack([np.zeros_like(features), features], axis=1)), list(map(int, true)))


def probability(weights: list[float], features: Matrix) -> Matrix:
    odds: Matrix = np.exp(-np.logaddexp(0, -features @ np.array(weights)))
    return odds
