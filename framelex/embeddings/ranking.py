"""Evidence to probabilities: a conditional logit in which "no counterpart" is one of the choices.

Some evidence depends on the answer, such as whether another item claims a candidate, so the choice is made in rounds.
scripts/fit_rankers.py fits the weights.
"""

import json
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from framelex.embeddings import Matrix, geometry

WEIGHTS_FILE = Path(__file__).with_name("rankers.json")
ROUNDS = 4

Evidence = dict[str, Matrix]
"""Each has a row for each item and a column for each candidate, or can be broadcast to that."""
Weights = dict[str, dict[str, float]]
"""A set for items with examples, "usage", and one for those without, "lexical"."""


class Problem(NamedTuple):
    evidence: Evidence
    exemplified: NDArray[np.bool_]
    """The items that have examples."""
    allowed: NDArray[np.bool_]
    """For each item and candidate."""
    feedback: Callable[[Matrix], Evidence] = lambda chances: {}


class Choice(NamedTuple):
    chances: Matrix
    none: Matrix
    """For each item, the chance that no candidate is its counterpart."""
    evidence: Evidence


@cache
def shipped_weights(task: str) -> Weights:
    weights: Weights = json.loads(WEIGHTS_FILE.read_text())[task]
    return weights


def choose(problem: Problem, weights: Weights) -> Choice:
    def weight(name: str) -> Matrix:
        pair = (np.float32(weights.get(kind, {}).get(name, 0)) for kind in ("usage", "lexical"))
        return np.where(problem.exemplified, *pair)[:, None]

    def weighed(evidence: Evidence) -> Matrix:
        return sum((weight(name) * values for name, values in evidence.items()), np.zeros((1, 1), np.float32))

    def chances(scores: Matrix) -> Matrix:
        return geometry.softmax(np.hstack([scores, weight("none")]).astype(np.float32))

    fixed = np.where(problem.allowed, weighed(problem.evidence), -np.inf)
    current = settled = chances(fixed)
    later: Evidence = {}
    for _ in range(ROUNDS):
        if not (later := problem.feedback(settled[:, :-1])):
            break
        current = chances(fixed + weighed(later))
        # Half steps keep two items that want one candidate from both letting go of it.
        settled = (settled + current) / 2
    return Choice(current[:, :-1], current[:, -1], problem.evidence | later)


def claims(chances: Matrix) -> Matrix:
    """How far the other items have taken each candidate. It corrects for hubs, which are near to everything."""
    claimed: Matrix = np.minimum(chances.sum(axis=0) - chances, 1)
    return claimed
