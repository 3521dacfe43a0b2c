"""Arithmetic on sets of vectors."""

import numpy as np
from numpy.typing import NDArray

from framelex.embeddings import Matrix

Indices = NDArray[np.integer]
_BLOCK = 8192


def moments(vectors: Matrix) -> tuple[Matrix, Matrix]:
    """The mean and the standard deviation of each dimension. A constant dimension gets a deviation of 1."""
    blocks = range(0, len(vectors), _BLOCK)
    mean = vectors.mean(axis=0, dtype=np.float64)
    variance = sum(np.square(vectors[start : start + _BLOCK] - mean).sum(axis=0) for start in blocks) / len(vectors)
    return mean.astype(np.float32), np.where(variance > 1e-12, np.sqrt(variance), 1).astype(np.float32)


def group_means(vectors: Matrix, sizes: Indices, weights: Matrix | None = None) -> Matrix:
    """The mean of each run of rows, where the runs have these sizes."""
    ends = np.cumsum(sizes)
    means = np.empty((len(sizes), vectors.shape[1]), np.float32)
    for row, (start, end) in enumerate(zip(ends - sizes, ends, strict=True)):
        share = np.ones(end - start, np.float32) if weights is None else weights[start:end]
        means[row] = share @ vectors[start:end].astype(np.float32) / share.sum()
    return means


def unit(vectors: Matrix) -> Matrix:
    """Each row at length 1. A row of zeros stays as it is."""
    scaled: Matrix = vectors / np.maximum(np.linalg.norm(vectors, axis=-1, keepdims=True), 1e-9)
    return scaled


def cosines(rows: Matrix, columns: Matrix) -> Matrix:
    return np.clip(unit(rows) @ unit(columns).T, -1, 1)


def softmax(scores: Matrix) -> Matrix:
    weights = np.exp(scores - scores.max(axis=-1, keepdims=True))
    shares: Matrix = weights / weights.sum(axis=-1, keepdims=True)
    return shares
