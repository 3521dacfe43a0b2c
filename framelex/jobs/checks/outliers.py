"""Annotations that look like another frame's, judged by the vectors that earlier jobs have left in the cache."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from framelex import progress
from framelex.cypher import Row
from framelex.cypher.driver import Transaction
from framelex.embeddings import Matrix, Occurrence, geometry
from framelex.embeddings.cache import VectorCache
from framelex.jobs import vectors
from framelex.jobs.checks.scope import Found, Scope

MIN_EXAMPLES = 10
# Chosen on ASFALDA and Latvian. docs/checks.md says what it finds.
MARGIN = 0.15


class Example(NamedTuple):
    node: str
    lu: Row
    occurrence: Occurrence


def find(scope: Scope) -> Iterator[Found]:
    judged = []
    for resource in scope.resources:
        examples, matrix = cached(scope.transaction, resource)
        if not examples:
            continue
        judged.append(f"{len(examples):,} of {resource}")
        _, first, frames = np.unique([one.lu["frame"] for one in examples], return_index=True, return_inverse=True)
        margins, rivals = strays(matrix, frames)
        for row in sorted(np.flatnonzero(margins > MARGIN), key=lambda row: -margins[row]):
            node, lu, occurrence = examples[row]
            rival = examples[first[rivals[row]]].lu["name"]
            yield node, f"{lu['lu']} looks like {rival} in: {occurrence.marked()}"
    seen = ", ".join(judged) or "none. `framelex align` adds some"
    progress.note(f"N701 sees the annotations whose vectors are cached: {seen}.")


def cached(transaction: Transaction, resource: str) -> tuple[list[Example], Matrix]:
    """The annotations that have a vector of the encoder in use, frame by frame, and their vectors."""
    checkpoint = vectors.in_use(transaction.run("align/root")[0]["root"])
    if not checkpoint:
        return [], np.empty((0, 0))
    examples = [
        Example(node, lu, Occurrence(text, tuple(zip(starts, ends, strict=False))))
        for lu in transaction.stream("check/examples", resource=resource)
        for node, text, starts, ends in lu.pop("examples")
    ]
    indices, matrix = VectorCache(checkpoint).cached([example.occurrence for example in examples])
    return [examples[index] for index in indices], matrix


def strays(matrix: Matrix, frames: geometry.Indices) -> tuple[Matrix, geometry.Indices]:
    """For each vector, by how much another frame's centroid is nearer than any other vector of its own, and which.

    The rows are sorted by frame. A frame with few examples is not judged, and is no rival.
    """
    mean, deviation = geometry.moments(matrix)
    runs = [(frame, rows) for frame, rows in geometry.runs(frames) if rows.stop - rows.start >= MIN_EXAMPLES]
    margins, rivals = np.full(len(matrix), -np.inf), np.zeros(len(matrix), int)
    if len(runs) < 2:
        return margins, rivals

    def directions(rows: slice) -> Matrix:
        return geometry.unit((matrix[rows] - mean) / deviation)

    numbers = np.array([frame for frame, _ in runs])
    centroids = geometry.unit(np.array([directions(rows).sum(axis=0) for _, rows in runs]))
    for own, (_, rows) in enumerate(runs):
        members = directions(rows)
        for block in geometry.blocks(len(members)):
            to_members, to_frames = members[block] @ members.T, members[block] @ centroids.T
            np.fill_diagonal(to_members[:, block], -1)
            to_frames[:, own] = -1
            margins[rows][block] = to_frames.max(axis=1) - to_members.max(axis=1)
            rivals[rows][block] = numbers[to_frames.argmax(axis=1)]
    return margins, rivals
