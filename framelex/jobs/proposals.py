"""The candidates in one resource for the frames, FEs and LUs of another."""

from collections import defaultdict
from collections.abc import Collection, Iterator
from typing import NamedTuple

import numpy as np

from framelex.cypher import Row
from framelex.embeddings import evidence, geometry, ranking
from framelex.embeddings.profile import Glosses, Profile
from framelex.embeddings.ranking import Problem

CANDIDATES = {"frames": 5, "fes": 3, "lus": 3}
IdPair = tuple[int, int]
"""An item of b, and one of a."""


class Question(NamedTuple):
    """A problem with the IDs of its items and candidates."""

    items: list[int]
    candidates: list[int]
    problem: Problem


class Proposer:
    def __init__(self, a: Profile, glosses: Glosses, b: Profile) -> None:
        self.a, self.glosses, self.b = a, glosses, b

    def questions(self, task: str, links: Collection[IdPair]) -> Iterator[Question]:
        """Frames are matched without the links. FEs and LUs are matched within linked frames."""
        a, b = self.a, self.b
        counterparts: dict[int, list[int]] = defaultdict(list)
        for own, other in sorted(links):
            if own in b.row and other in a.row:
                counterparts[b.row[own]].append(a.row[other])
        if task == "frames" and len(a.lus.ids) and len(b.lus.ids):
            yield Question(b.frames, a.frames, evidence.frames(a, self.glosses, b))
        for own, others in counterparts.items():
            if task == "fes":
                for other in others:
                    items, candidates = b.fes.ids[b.fes.of(own)], a.fes.ids[a.fes.of(other)]
                    if items and candidates and b.examples[own] and a.examples[other]:
                        yield Question(items, candidates, evidence.roles(a, self.glosses, other, b, own))
            elif task == "lus":
                ours, theirs = np.r_[b.lus.of(own)], np.concatenate([np.r_[a.lus.of(other)] for other in others])
                if len(ours) and len(theirs):
                    ids = [b.lus.ids[row] for row in ours], [a.lus.ids[row] for row in theirs]
                    yield Question(*ids, evidence.units(a, theirs, b, ours))

    def candidates(self, task: str, links: Collection[IdPair], rejected: Collection[IdPair]) -> list[Row]:
        """The SIMILAR_TO edges of "frames", "fes" or "lus"."""
        found: dict[int, list[tuple[float, int, float]]] = defaultdict(list)
        for items, candidates, problem in self.questions(task, links):
            rows, columns = ({id_: at for at, id_ in enumerate(ids)} for ids in (items, candidates))
            for own, other in rejected:
                if own in rows and other in columns:
                    problem.allowed[rows[own], columns[other]] = False
            choice = ranking.choose(problem, ranking.shipped_weights(task))
            order = np.argsort(np.where(problem.allowed, -choice.chances, 1), axis=1, kind="stable")
            for row, best in enumerate(order[:, : CANDIDATES[task]].tolist()):
                none = float(choice.none[row])
                found[items[row]] += [
                    (-float(choice.chances[row, c]), candidates[c], none) for c in best if problem.allowed[row, c]
                ]
        own_usage, other_usage = _usage(self.b, task), _usage(self.a, task)
        edges = []
        for item, proposed in found.items():
            for rank, (chance, candidate, none) in enumerate(
                sorted(proposed, key=lambda p: p[0])[: CANDIDATES[task]], 1
            ):
                scores: Row = {"rank": rank, "score": -chance, "noCounterpart": none if rank == 1 else None}
                if item in own_usage and candidate in other_usage:
                    (vector, own_examples), (facing, other_examples) = own_usage[item], other_usage[candidate]
                    scores |= {
                        "usage": float(np.clip(vector @ facing, -1, 1)),
                        "startExamples": own_examples,
                        "endExamples": other_examples,
                    }
                edges.append({"start": item, "end": candidate, "scores": scores})
        return edges

    def fits(self, links: Collection[IdPair]) -> list[Row]:
        """The FITS edges: from each LU of b to its frame's counterparts, and to the frame of a that it fits best."""
        a, b = self.a, self.b
        columns = np.flatnonzero(a.examples)
        place = {a.frames[row]: column for column, row in enumerate(columns)}
        counterparts: dict[int, set[int]] = defaultdict(set)
        for own, other in links:
            if other in place:
                counterparts[own].add(place[other])
        rows = np.flatnonzero(b.lus.examples) if len(columns) else np.empty(0, int)
        edges = []
        for row, cosines in zip(rows, geometry.cosines(b.lus.centroids[rows], a.centroids[columns]), strict=True):
            for column in sorted(counterparts[b.frames[b.lus.frames[row]]] | {int(cosines.argmax())}):
                rank = int((cosines > cosines[column]).sum()) + 1
                scores = {"usage": float(cosines[column]), "rank": rank, "examples": int(b.lus.examples[row])}
                edges.append({"start": b.lus.ids[row], "end": a.frames[columns[column]], "scores": scores})
        return edges


def _usage(profile: Profile, task: str) -> dict[int, tuple[np.ndarray, int]]:
    members = {"fes": profile.fes, "lus": profile.lus}.get(task)
    ids, centroids, examples = (
        (members.ids, members.centroids, members.examples)
        if members
        else (profile.frames, profile.centroids, profile.examples)
    )
    return {
        id_: (vector, int(count))
        for id_, vector, count in zip(ids, geometry.unit(centroids), examples, strict=True)
        if count
    }
