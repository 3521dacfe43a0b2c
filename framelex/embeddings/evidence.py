"""What speaks for a frame, FE or LU of `a` being the counterpart of one of `b`."""

from collections.abc import Callable

import numpy as np

from framelex.embeddings import Matrix, geometry
from framelex.embeddings.geometry import Indices, cosines, unit
from framelex.embeddings.profile import Glosses, Members, Profile
from framelex.embeddings.ranking import Evidence, Problem, claims

_RIDGE = 3.0


def frames(a: Profile, glosses: Glosses, b: Profile) -> Problem:
    exemplified = (b.examples > 0) & a.examples.any()
    allowed = np.repeat(np.isin(np.arange(len(b.frames)), b.lus.frames)[:, None], len(a.frames), axis=1)
    evidence = _words(a, glosses, b)
    adapted = None
    if exemplified.any():
        # An LU with many examples says more than a rare one, but not in proportion.
        own, others = (side.mean_over_lus(side.lus.centroids, np.sqrt(side.lus.examples)) for side in (b, a))
        evidence |= {
            "usage": cosines(own, others),
            "lu_usage": _coverage(b, b.lus, a, a.lus),
            "lu_coverage": _coverage(a, a.lus, b, b.lus).T,
            "fillers": _coverage(b, b.fes, a, a.fes),
            "filler_coverage": _coverage(a, a.fes, b, b.fes).T,
            "unexemplified": (a.examples == 0).astype(np.float32),
        }
        adapted = _adaptation(own, others, exemplified)

    def feedback(chances: Matrix) -> Evidence:
        related = np.zeros(chances.T.shape, np.float32)
        starts, ends = np.concatenate([glosses.relations, glosses.relations[:, ::-1]]).T
        np.add.at(related, starts, chances.T[ends])
        return {"claimed": claims(chances), "related": related.T} | ({"adapted": adapted(chances)} if adapted else {})

    return Problem(evidence, exemplified, allowed, feedback)


def roles(a: Profile, glosses: Glosses, a_frame: int, b: Profile, b_frame: int) -> Problem:
    """The FEs of two frames that both have examples."""
    ours, theirs = b.fes.of(b_frame), a.fes.of(a_frame)
    own, others = b.fes.centroids[ours], a.fes.centroids[theirs]
    own_counts, other_counts = b.fes.examples[ours], a.fes.examples[theirs]
    seen = other_counts > 0
    own_rate, other_rate = own_counts / b.examples[b_frame], other_counts / a.examples[a_frame]

    def apart(values: Matrix, other_values: Matrix) -> Matrix:
        distances: Matrix = np.abs(values[:, None] - other_values)
        return distances

    def contrast(centroids: Matrix, counts: Indices) -> Matrix:
        """Without what the fillers of a frame have in common, which is its topic."""
        contrasts: Matrix = (centroids - (counts @ centroids / max(counts.sum(), 1))) * (counts > 0)[:, None]
        return contrasts

    evidence = {
        "fillers": cosines(own, others),
        "contrast": cosines(contrast(own, own_counts), contrast(others, other_counts)),
        "namesakes": cosines(own, glosses.namesakes[theirs]),
        "position": apart(b.fes.before[ours], a.fes.before[theirs]) * seen,
        "length": apart(b.fes.length[ours], a.fes.length[theirs]) * seen,
        "rate": apart(np.sqrt(own_rate), np.sqrt(other_rate)),
        "frequent_core": own_rate[:, None] * glosses.core[theirs],
        "core": glosses.core[theirs],
        "unexemplified": (~seen).astype(np.float32),
    }
    allowed = np.repeat(own_counts[:, None] > 0, len(others), axis=1)
    return Problem(evidence, np.ones(len(own), bool), allowed, lambda chances: {"claimed": claims(chances)})


def units(a: Profile, theirs: Indices, b: Profile, ours: Indices) -> Problem:
    """The LUs in these rows: those of a frame, and those of its counterparts."""
    own_pos, other_pos = (
        np.array([side.lus.pos[row] or "" for row in rows]) for side, rows in ((b, ours), (a, theirs))
    )
    evidence = {
        "lemma": b.lemmas[b.lus.lemmas[ours]] @ a.lemmas[a.lus.lemmas[theirs]].T,
        "usage": cosines(b.lus.centroids[ours], a.lus.centroids[theirs]),
        "other_pos": ((own_pos[:, None] != other_pos) & (own_pos[:, None] != "") & (other_pos != "")).astype(
            np.float32
        ),
        "annotations": np.log1p(a.lus.annotations[theirs]),
        "unexemplified": (a.lus.examples[theirs] == 0).astype(np.float32),
    }
    exemplified = (b.lus.examples[ours] > 0) & a.examples.any()
    return Problem(evidence, exemplified, np.ones((len(ours), len(theirs)), bool))


def _words(a: Profile, glosses: Glosses, b: Profile) -> Evidence:
    weights = np.sqrt(np.maximum(b.lus.examples, 1))
    best = geometry.best_matches(b.lemmas, a.lemmas, a.lus.lemmas, a.lus.frames, len(a.frames))
    own = b.mean_over_lus(b.lemmas[b.lus.lemmas], weights)
    sizes = np.bincount(a.lus.frames, minlength=len(a.frames))
    return {
        "lemma": b.mean_over_lus(best[b.lus.lemmas], weights),
        "lemmas": cosines(own, a.mean_over_lus(a.lemmas[a.lus.lemmas], np.ones(len(a.lus.ids)))),
        "name": cosines(own, glosses.names),
        "definition": cosines(own, glosses.definitions),
        "size": np.log1p(sizes).astype(np.float32),
        "non_lexical": (sizes == 0).astype(np.float32),
    }


def _coverage(side: Profile, members: Members, facing: Profile, candidates: Members) -> Matrix:
    """For each pair of frames, how well the members of the first find a match among those of the second."""
    rows, columns = np.flatnonzero(members.examples), np.flatnonzero(candidates.examples)
    vectors = unit(members.centroids[rows]), unit(candidates.centroids[columns])
    best = geometry.best_matches(*vectors, np.arange(len(columns)), candidates.frames[columns], len(facing.frames))
    return geometry.grouped_mean(best, members.frames[rows], len(side.frames), np.sqrt(members.examples[rows]))


def _adaptation(own: Matrix, others: Matrix, exemplified: np.ndarray) -> Callable[[Matrix], Matrix]:
    """Cosines after each frame is moved as its neighbours must be moved to reach their likely counterparts.

    That takes out the accent of a language and the topic of a corpus. It is kernel ridge regression, leaving each
    frame itself out.
    """
    points, goals = unit(own[exemplified]), unit(others)
    inverse = np.linalg.inv(points @ points.T + 1 + _RIDGE * np.eye(len(points), dtype=np.float32))
    smoother = np.eye(len(points), dtype=np.float32) - inverse / np.diag(inverse)[:, None]

    def adapted(chances: Matrix) -> Matrix:
        likely = chances[exemplified]
        moves = likely @ goals - (likely @ goals.any(axis=1))[:, None] * points
        result = np.zeros(chances.shape, np.float32)
        result[exemplified] = cosines(points + smoother @ moves, goals)
        return result

    return adapted
