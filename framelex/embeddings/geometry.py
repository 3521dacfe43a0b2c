"""Arithmetic on sets of vectors."""

from collections.abc import Iterator
from itertools import pairwise, starmap

import numpy as np
from numpy.typing import NDArray

from framelex.embeddings import Matrix

Indices = NDArray[np.integer]
_BLOCK = 2048


def blocks(size: int) -> Iterator[slice]:
    """Work on a large matrix goes block by block, in bounded memory."""
    return (slice(start, start + _BLOCK) for start in range(0, size, _BLOCK))


def moments(vectors: Matrix) -> tuple[Matrix, Matrix]:
    """The mean and the standard deviation of each dimension. A constant dimension gets a deviation of 1."""
    sums, squares = np.zeros((2, vectors.shape[1]))
    # Measuring from the first vector keeps the squares from cancelling.
    origin = vectors[:1].astype(np.float32).sum(axis=0)
    for block in blocks(len(vectors)):
        shifted = vectors[block].astype(np.float32) - origin
        sums += shifted.sum(axis=0)
        squares += np.einsum("ij,ij->j", shifted, shifted)
    shift = sums / max(len(vectors), 1)
    variance = squares / max(len(vectors), 1) - shift**2
    return (origin + shift).astype(np.float32), np.sqrt(np.where(variance > 1e-10, variance, 1)).astype(np.float32)


def standardised(vectors: Matrix) -> Matrix:
    mean, deviation = moments(vectors)
    result: Matrix = (vectors - mean) / deviation
    return result


def runs(groups: Indices) -> Iterator[tuple[int, slice]]:
    """Each group of a sorted array, with its rows."""
    present, starts = np.unique(groups, return_index=True)
    return zip(present.tolist(), starmap(slice, pairwise([*starts.tolist(), len(groups)])), strict=True)


def grouped_mean(values: Matrix, groups: Indices, size: int, weights: Matrix | Indices | None = None) -> Matrix:
    """The mean row of each of `size` groups, and zeros for an empty one. The rows are sorted by group."""
    means = np.zeros((size, values.shape[1]), np.float32)
    shares = np.ones(len(values), np.float32) if weights is None else weights.astype(np.float32)
    for group, rows in runs(groups):
        if total := shares[rows].sum():
            means[group] = shares[rows] @ values[rows].astype(np.float32, copy=False) / total
    return means


def best_matches(rows: Matrix, columns: Matrix, members: Indices, groups: Indices, size: int) -> Matrix:
    """For each row and group, its greatest dot product with a column in that group, and 0 for an empty group.

    `members` are the columns in the order of the sorted `groups`; a column may be in several.
    """
    best = np.zeros((size, len(rows)), np.float32)
    spans = list(runs(groups))
    for block in blocks(len(rows)):
        products = columns @ rows[block].T
        for group, span in spans:
            best[group, block] = products[members[span]].max(axis=0)
    return np.ascontiguousarray(best.T)


def unit(vectors: Matrix) -> Matrix:
    """Each row at length 1. A row of zeros stays as it is."""
    scaled: Matrix = vectors / np.maximum(np.linalg.norm(vectors, axis=-1, keepdims=True), 1e-9)
    return scaled


def cosines(rows: Matrix, columns: Matrix) -> Matrix:
    result: Matrix = np.clip(unit(rows) @ unit(columns).T, -1, 1)
    return result


def softmax(scores: Matrix) -> Matrix:
    weights = np.exp(scores - scores.max(axis=-1, keepdims=True))
    shares: Matrix = weights / weights.sum(axis=-1, keepdims=True)
    return shares
