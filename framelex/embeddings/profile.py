"""A resource as arrays. It has no names of frames or FEs, so whatever is computed from it alone is blind to them."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from framelex.embeddings import Matrix, geometry
from framelex.embeddings.geometry import Indices


@dataclass
class Members:
    """The LUs or the FEs of a resource. Those of a frame stand together, in the order of the frames."""

    ids: list[int]
    frames: Indices
    """The row of each one's frame."""
    examples: Indices
    centroids: Matrix
    """Of standardised vectors, and zero where there are no examples."""

    def of(self, frame: int) -> slice:
        return slice(*np.searchsorted(self.frames, [frame, frame + 1]))


@dataclass
class Units(Members):
    lemmas: Indices
    """Rows of the profile's `lemmas`."""
    pos: list[str | None]
    annotations: Indices


@dataclass
class Roles(Members):
    before: Matrix
    """The share of its fillers that start before the target."""
    length: Matrix
    """The mean logarithm of its fillers' lengths."""


@dataclass
class Profile:
    frames: list[int]
    lus: Units
    fes: Roles
    lemmas: Matrix
    """A unit vector for each distinct lemma."""
    targets: Matrix
    """The raw vector of each example, in the order of the LUs."""
    mean: Matrix
    deviation: Matrix

    @cached_property
    def row(self) -> dict[int, int]:
        return {frame: row for row, frame in enumerate(self.frames)}

    @cached_property
    def examples(self) -> Indices:
        return np.bincount(self.lus.frames, self.lus.examples, len(self.frames)).astype(int)

    @cached_property
    def centroids(self) -> Matrix:
        return self.mean_over_lus(self.lus.centroids, self.lus.examples)

    def mean_over_lus(self, values: Matrix, weights: Matrix | Indices) -> Matrix:
        return geometry.grouped_mean(values, self.lus.frames, len(self.frames), weights)

    def vectors(self, frame: int) -> Matrix:
        """The standardised vectors of a frame's examples."""
        end = self.examples[: frame + 1].sum()
        standardised: Matrix = (self.targets[end - self.examples[frame] : end] - self.mean) / self.deviation
        return standardised


@dataclass
class Glosses:
    """What a resource says of its frames and FEs. Only the side that candidates come from is asked for it."""

    names: Matrix
    definitions: Matrix
    relations: Indices
    """Pairs of frame rows."""
    core: Matrix
    """For each FE, 1 if it is core."""
    namesakes: Matrix
    """For each FE, the centroid of all FEs of its name: Time is Time in every frame."""
