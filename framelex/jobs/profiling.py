"""From the graph to a resource's profile."""

from dataclasses import dataclass

import numpy as np

from framelex.cypher import Row
from framelex.cypher.driver import Transaction
from framelex.embeddings import Matrix, Occurrence, geometry
from framelex.embeddings.cache import VectorCache, content_key
from framelex.embeddings.profile import Glosses, Profile, Roles, Units
from framelex.jobs import sampling

_DEFINITION_CHARACTERS = 200


@dataclass
class Sample:
    """What a job reads of a resource, without its dummy frames."""

    resource: str
    frames: list[Row]
    units: list[sampling.Unit]

    @classmethod
    def read(cls, transaction: Transaction, resource: str, size: int | None, seed: int) -> Sample:
        frames = transaction.run("align/frames", resource=resource)
        units = sampling.draw(transaction, frames, size, seed)
        # Centring would leave nothing of the only annotated frame of a resource.
        return cls(resource, frames, units if len({unit.frame for unit in units}) > 1 else [])

    def members(self, kind: str) -> list[Row]:
        return [member | {"frame": row} for row, frame in enumerate(self.frames) for member in frame[kind]]

    def digest(self, cache: VectorCache) -> str:
        return content_key(
            [cache.checkpoint[1:], [(unit.id, unit.frame, unit.occurrences) for unit in self.units]]
        ).hex()


def profile(sample: Sample, cache: VectorCache) -> Profile:
    lus, fes = sample.members("lus"), sample.members("fes")
    lu_rows, fe_rows = ({member["id"]: row for row, member in enumerate(members)} for members in (lus, fes))
    targets = [occurrence for unit in sample.units for occurrence in unit.occurrences]
    owners = np.array([lu_rows[unit.id] for unit in sample.units for _ in unit.occurrences], int)
    fillers = sorted(
        (
            fe_rows[filler.fe],
            filler.occurrence.spans[0][0] < unit.occurrences[filler.example].spans[0][0],
            filler.occurrence,
        )
        for unit in sample.units
        for filler in unit.fillers
        if filler.fe in fe_rows
    )
    lemmas = {lemma: row for row, lemma in enumerate(sorted({lu["lemma"] for lu in lus}))}
    # One call encodes a sentence once for its target and its fillers.
    wanted = [*targets, *(filler[2] for filler in fillers), *map(Occurrence.whole, lemmas), Occurrence.whole(".")]
    vectors = np.split(cache.vectors(wanted, sample.resource), np.cumsum([len(targets), len(fillers), len(lemmas)]))

    mean, deviation = geometry.moments(vectors[0])
    units = Units(
        list(lu_rows),
        np.array([lu["frame"] for lu in lus], int),
        np.bincount(owners, minlength=len(lus)),
        _centroids(vectors[0], owners, len(lus), mean, deviation),
        np.array([lemmas[lu["lemma"]] for lu in lus], int),
        [lu["pos"] for lu in lus],
        np.array([lu["annotations"] for lu in lus], int),
    )
    filled = np.array([filler[0] for filler in fillers], int)
    shapes = [(before, np.log(sum(end - start for start, end in filler.spans))) for _, before, filler in fillers]
    before, length = geometry.grouped_mean(np.reshape(shapes, (-1, 2)), filled, len(fes)).T
    roles = Roles(
        list(fe_rows),
        np.array([fe["frame"] for fe in fes], int),
        np.bincount(filled, minlength=len(fes)),
        _centroids(vectors[1], filled, len(fes), *geometry.moments(vectors[1])),
        before,
        length,
    )
    frames = [frame["id"] for frame in sample.frames]
    return Profile(frames, units, roles, _directions(vectors[2]), vectors[0].copy(), mean, deviation)


def glosses(sample: Sample, of: Profile, cache: VectorCache) -> Glosses:
    names = [frame["name"].replace("_", " ").lower() for frame in sample.frames]
    definitions = [
        (frame["definition"] or name).replace("_", " ").partition(". ")[0][:_DEFINITION_CHARACTERS]
        for name, frame in zip(names, sample.frames, strict=True)
    ]
    vectors = cache.vectors([*map(Occurrence.whole, names + definitions), Occurrence.whole(".")], sample.resource)
    relations = [
        (row, of.row[end]) for row, frame in enumerate(sample.frames) for end in frame["related"] if end in of.row
    ]
    fes = sample.members("fes")
    distinct, groups = np.unique([fe["name"] for fe in fes], return_inverse=True)
    order = np.argsort(groups, kind="stable")
    pooled = geometry.grouped_mean(
        of.fes.centroids[order], groups[order], len(distinct), np.sqrt(of.fes.examples[order])
    )
    return Glosses(
        _directions(vectors[: len(names)]),
        _directions(vectors[len(names) : -1]),
        np.array(relations, int).reshape(-1, 2),
        np.array([fe["core"] for fe in fes], np.float32),
        pooled[groups],
    )


def _directions(vectors: Matrix) -> Matrix:
    return geometry.unit(geometry.standardised(vectors))


def _centroids(vectors: Matrix, groups: geometry.Indices, size: int, mean: Matrix, deviation: Matrix) -> Matrix:
    centroids = (geometry.grouped_mean(vectors, groups, size) - mean) / deviation
    centroids[np.bincount(groups, minlength=size) == 0] = 0
    return centroids
