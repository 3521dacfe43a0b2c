"""How likely each frame is for a word, from its occurrences and from the word alone.

The ranker is a conditional logit, and scripts/fit_suggestions.py fits its weights.
"""

import json
from collections.abc import Sequence
from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np

from framelex.embeddings import Matrix, geometry
from framelex.embeddings.geometry import Indices

WEIGHTS_FILE = Path(__file__).with_name("ranking.json")
# Words of one language are more alike than a word and its translation.
AT_HOME = 0.85
# What an anchor's cosine loses if the word is given with another part of speech.
OTHER_POS = 0.1
# What the log odds of a frame gain in a sentence, if the word is one of its LUs.
LISTED = 2.5
_SOFTNESS = 0.05
# What the soft maximum and the centroid weigh in one occurrence.
_SHARPNESS = 18, 12
_LEAST = 1e-9


class Anchor(NamedTuple):
    """A word that is known to evoke a frame."""

    frame: int
    sense: int
    """The row of its vector in use."""
    lemma: int
    """The row of its vector alone."""
    pos: str | None
    frequency: int
    native: bool
    """Whether it is in the language that is asked about, among anchors of another."""


class Usage(NamedTuple):
    """A word as unit vectors. One that has no sentences stands as its own only occurrence."""

    lemma: Matrix
    occurrences: Matrix
    weights: Matrix
    pos: str | None


class Evidence(NamedTuple):
    word: Matrix
    """A row for each frame."""
    occurrences: Matrix
    """For each occurrence and frame, three cosines: with the nearest sense, its soft maximum, with the centroid."""
    nearest: Indices
    """For each frame, the anchor that the word is most like."""
    pos: str | None


@cache
def shipped_weights(trained: bool) -> dict[str, list[float]]:
    weights: dict[str, list[float]] = json.loads(WEIGHTS_FILE.read_text())["trained" if trained else "prototypes"]
    return weights


class Ranker:
    def __init__(self, anchors: Sequence[Anchor], senses: Matrix, lemmas: Matrix, trained: bool) -> None:
        """The frames are numbered from 0, and each has an anchor. The anchors are in their order."""
        self._trained = trained
        frames, sense_rows, lemma_rows, pos, frequencies, native = map(np.array, zip(*anchors, strict=True))
        self._frames, self._starts = frames, np.unique(frames, return_index=True)[1]
        scale = np.where(native, AT_HOME, 1).astype(np.float32)[:, None]
        self._senses, self._lemmas = senses[sense_rows] * scale, lemmas[lemma_rows] * scale
        self._centres = geometry.unit(geometry.grouped_mean(self._lemmas, frames, len(self._starts)))
        means = geometry.grouped_mean(self._senses, frames, len(self._starts))
        self._whitening = _whitening(self._senses - means[frames])
        self._centroids = geometry.unit(means @ self._whitening)
        self._parts, self._pos = np.unique([one or "" for one in pos], return_inverse=True)
        self._priors = np.log1p([np.bincount(frames), np.bincount(frames, frequencies)])

    def affinity(self, lemmas: Matrix, frame: int) -> Matrix:
        """The cosine of each lemma with the nearest of one frame's, which is quick enough for a whole vocabulary."""
        cosines: Matrix = (lemmas @ self._lemmas[self._frames == frame].T).max(axis=1)
        return cosines

    def evidence(self, usages: Sequence[Usage]) -> list[Evidence]:
        """The words share one product of matrices, which is far quicker than one for each."""
        cosines = np.concatenate([usage.occurrences for usage in usages]) @ self._senses.T
        parts = np.split(cosines, np.cumsum([len(usage.weights) for usage in usages[:-1]], dtype=int))
        alike = np.stack([usage.lemma for usage in usages]) @ self._lemmas.T
        return list(map(self._evidence, usages, parts, alike, strict=True))

    def of_word(self, evidence: Evidence, attested: bool) -> Matrix:
        return geometry.softmax(evidence.word @ self._weights("attested" if attested else "bare"))

    def of_occurrences(self, evidence: Evidence, listed: Sequence[int] = ()) -> Matrix:
        """A row of probabilities for each occurrence. `listed` are the frames that the word is an LU of."""
        scores = self.in_context(evidence) @ self._weights("occurrence")
        scores[:, list(listed)] += LISTED
        return geometry.softmax(scores)

    def in_context(self, evidence: Evidence) -> Matrix:
        """What speaks for each frame at each occurrence: its own vector, and the word as a whole."""
        usual = np.log(self.of_word(evidence, True) + _LEAST)
        return np.dstack([evidence.occurrences, np.broadcast_to(usual, evidence.occurrences.shape[:2])])

    def _weights(self, name: str) -> Matrix:
        return np.array(shipped_weights(self._trained)[name], np.float32)

    def _evidence(self, usage: Usage, cosines: Matrix, alike: Matrix) -> Evidence:
        shares = (usage.weights / usage.weights.sum()).astype(np.float32)
        # The last row is for the centroid of the occurrences.
        cosines = np.vstack([cosines, shares @ cosines / max(np.linalg.norm(shares @ usage.occurrences), _LEAST)])
        if usage.pos and usage.pos in self._parts:
            loss = (OTHER_POS * ~np.isin(self._parts, [usage.pos, ""])).astype(np.float32)[self._pos]
            cosines, alike = cosines - loss, alike - loss
        strengths = np.exp(cosines / _SOFTNESS)
        nearest = np.maximum.reduceat(cosines, self._starts, axis=1)
        soft = _SOFTNESS * np.log(np.add.reduceat(strengths, self._starts, axis=1))
        central = geometry.unit(usage.occurrences @ self._whitening) @ self._centroids.T
        # A word has several senses, so a frame that suits a few occurrences well counts for much.
        chances = geometry.softmax(_SHARPNESS[0] * soft[:-1] + _SHARPNESS[1] * central)
        spread = np.log([shares @ chances + _LEAST, shares @ chances**2 + _LEAST])
        by_lemma = np.maximum.reduceat(alike, self._starts), self._centres @ usage.lemma
        word = np.stack([nearest[-1], soft[-1], *spread, *by_lemma, *self._priors], axis=1, dtype=np.float32)
        both = cosines[-1] + alike
        best = np.flatnonzero(both == np.maximum.reduceat(both, self._starts)[self._frames])
        best = best[np.unique(self._frames[best], return_index=True)[1]]
        votes = np.bincount(self._pos, strengths[-1] ** 2) * (self._parts != "")
        pos = usage.pos or (str(self._parts[votes.argmax()]) if votes.any() else None)
        return Evidence(word, np.dstack([nearest[:-1], soft[:-1], central]), best, pos)


def _whitening(residuals: Matrix) -> Matrix:
    """Shrinks the directions in which the senses of one frame differ, as regularised discriminant analysis does."""
    variances, directions = np.linalg.eigh(residuals.T @ residuals)
    scaled: Matrix = directions / np.sqrt(variances + variances.mean() + _LEAST)
    return scaled
