"""From a sentence's vector to its schemas, by kernel ridge regression on the training sentences."""

from typing import NamedTuple

import numpy as np
from scipy import linalg, special

from framelex.embeddings import Matrix, geometry

RIDGE = 0.3
MAX_EXAMPLES = 10_000
"""The regression holds a square matrix of this many rows."""


class Memory(NamedTuple):
    """The training sentences as one encoder sees them."""

    mean: Matrix
    deviation: Matrix
    units: Matrix
    weights: Matrix
    """What each sentence says for each pair of a schema and a metaphor."""
    owners: np.ndarray
    """The schema of each pair, sorted."""

    def kernel(self, vectors: Matrix) -> Matrix:
        similar: Matrix = np.exp(geometry.unit((vectors - self.mean) / self.deviation) @ self.units.T - 1)
        return similar

    def scores(self, vectors: Matrix) -> Matrix:
        return _by_schema(self.kernel(vectors) @ self.weights, self.owners)


class Detector(NamedTuple):
    """Tells plain sentences from those with an image schema."""

    memory: Memory
    odds: Matrix
    """Turns the score for "plain" and the best schema's score into log odds. Its last number is the bias."""

    def plain(self, vectors: Matrix) -> Matrix:
        probability: Matrix = special.expit(_evidence(self.memory.scores(vectors)) @ self.odds[:-1] + self.odds[-1])
        return probability


def remember(vectors: Matrix, members: Matrix, owners: np.ndarray) -> tuple[Memory, Matrix]:
    """The fitted memory, and the scores that each sentence would get if it were left out."""
    mean, deviation = geometry.moments(vectors)
    memory = Memory(mean, deviation, geometry.unit((vectors - mean) / deviation), members, owners)
    inverse = linalg.inv(memory.kernel(vectors) + RIDGE * np.eye(len(vectors), dtype=np.float32))
    weights = inverse @ members
    return memory._replace(weights=weights), _by_schema(members - weights / inverse.diagonal()[:, None], owners)


def detector(vectors: Matrix, members: Matrix, owners: np.ndarray, plain: Matrix) -> Detector:
    """The plain sentences are one more class. Both sides count the same, however few of them there are."""
    from sklearn.linear_model import LogisticRegression

    both = linalg.block_diag(members, np.ones((len(plain), 1), np.float32))
    memory, left_out = remember(np.vstack([vectors, plain]), both, np.append(owners, owners[-1] + 1))
    fitted = LogisticRegression(alpha=0.1, class_weight="balanced").fit(_evidence(left_out), both[:, -1])
    return Detector(memory, np.append(fitted.coef_, fitted.intercept_).astype(np.float32))


def _by_schema(scores: Matrix, owners: np.ndarray) -> Matrix:
    """A schema gains from all of its metaphors, and again from its best: one clear match beats many faint ones."""
    starts = np.unique(owners, return_index=True)[1]
    summed: Matrix = np.add.reduceat(scores, starts, axis=1) + np.maximum.reduceat(scores, starts, axis=1)
    return summed


def _evidence(scores: Matrix) -> Matrix:
    return np.column_stack([scores[:, -1], scores[:, :-1].max(axis=1)])
