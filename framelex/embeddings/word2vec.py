"""Frame embeddings as in chapter 4 of Sikos (2023): CBOW on a Frame corpus and an LU corpus, and a linear map."""

import zlib
from collections.abc import Collection, Mapping, Sequence
from importlib.util import find_spec
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from framelex.embeddings import Matrix, geometry
from framelex.errors import ModelError

if TYPE_CHECKING:
    from gensim.models import KeyedVectors

DIMENSIONS = 300
MIN_COUNT = 5
Corpus = Sequence[Sequence[str]]


class Settings(NamedTuple):
    negative: int
    alpha: float
    window: int
    epochs: int


BEST = Settings(20, 0.025, 2, 30)
GRID = (
    Settings(5, 0.025, 2, 10),
    Settings(10, 0.025, 5, 20),
    Settings(10, 0.05, 2, 20),
    BEST,
    Settings(20, 0.025, 2, 35),
    Settings(30, 0.025, 2, 30),
)
"""The settings of the thesis's Table 4.4."""


def require_gensim() -> None:
    if not find_spec("gensim"):
        raise ModelError("word2vec needs gensim. In framelex's clone, run: python scripts/install_gensim.py")


def train(corpus: Corpus, settings: Settings, seed: int) -> KeyedVectors | None:
    """None if no word occurs five times. One worker makes the result repeatable."""
    from gensim.models import Word2Vec

    # gensim takes a seed of 32 bits.
    model = Word2Vec(vector_size=DIMENSIONS, min_count=MIN_COUNT, workers=1, seed=seed % 2**32, **settings._asdict())
    model.build_vocab(corpus)
    if len(model.wv) < 2:
        return None
    # The two corpora end in one space only if a word starts from the same vector in both.
    for row, word in enumerate(model.wv.index_to_key):
        start = np.random.default_rng([seed, zlib.crc32(word.encode())]).random(DIMENSIONS, np.float32)
        model.wv.vectors[row] = (start - 0.5) / DIMENSIONS
    model.train(corpus, total_examples=model.corpus_count, epochs=model.epochs)
    return model.wv


def lu_centroid_ranks(frames: KeyedVectors, lus: KeyedVectors, members: Mapping[str, Collection[str]]) -> Matrix:
    """The LU centroid check: for each frame, the rank of its own LUs' centroid among all frames' centroids."""
    known = {
        frame: [lus[lu] for lu in sorted(words) if lu in lus] for frame, words in members.items() if frame in frames
    }
    centroids = {frame: np.mean(vectors, axis=0) for frame, vectors in known.items() if vectors}
    if not centroids:
        return np.empty(0)
    cosines = geometry.cosines(frames[list(centroids)], np.array(list(centroids.values())))
    ranks: Matrix = 1 + (cosines > cosines.diagonal()[:, None]).sum(axis=1, dtype=np.float64)
    return ranks


def linear_map(sources: Matrix, targets: Matrix) -> Matrix:
    """The matrix W for which `sources @ W` has the least squared error (Mikolov et al. 2013)."""
    return np.linalg.lstsq(sources, targets, rcond=None)[0]
