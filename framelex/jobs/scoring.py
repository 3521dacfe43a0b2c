"""The measures on the links between two resources, and on their frames."""

from collections import defaultdict

import numpy as np

from framelex.cypher import Row
from framelex.embeddings import geometry, measures
from framelex.embeddings.profile import Profile
from framelex.jobs import lexicographic
from framelex.lexicon.linking import Links

LINK_SCORES = (
    *("lexicographic", "coreOverlap", "feOverlap", "relationOverlap", "abstractness", "neighbourhood", "roles"),
    *("usage", "usageLow", "usageHigh", "usagePercentile", "xwc", "xbc", "xcl", "startExamples", "endExamples"),
    *("startShare", "endShare"),
)
_TO_A_PARENT = ("INHERITS_FROM", "USES", "SUBFRAME_OF")


def of_frames(profile: Profile) -> list[Row]:
    """The clusterability of each frame that has examples."""
    rows = np.flatnonzero(profile.examples)
    scored = []
    for row, distance in zip(rows.tolist(), measures.between_cluster_distances(profile.centroids[rows]), strict=True):
        vectors = profile.vectors(row)
        within = measures.within_cluster_variance(vectors) if len(vectors) > 1 else None
        cluster = measures.Clusterability(within, float(distance))
        scores = {"iwc": cluster.within, "ibc": cluster.between, "icl": cluster.ratio, "examples": len(vectors)}
        scored.append({"id": profile.frames[row], "properties": scores})
    return scored


def of_links(links: Links, derived: Profile, original: Profile, seed: int) -> list[Row]:
    """A row for each link between frames and between FEs. What cannot be computed is None."""
    pairs = {
        pair: (derived.row[pair.start], original.row[pair.end])
        for pair in links.frames
        if pair.start in derived.row and pair.end in original.row
    }
    scores: dict[tuple[int, int], Row] = defaultdict(lambda: dict.fromkeys(LINK_SCORES))
    for pair, overlap in lexicographic.overlaps(links).items():
        parts = {"coreOverlap": overlap.core, "feOverlap": overlap.roles, "relationOverlap": overlap.relations}
        scores[pair] |= parts | {"lexicographic": overlap.score}
    if any(frame.relations for frame in links.original.frames):
        children = {
            f.id: sum(type_ in _TO_A_PARENT and not out for type_, out, _ in f.relations) for f in links.original.frames
        }
        for pair in pairs:
            scores[pair]["abstractness"] = children[pair.end]
    rows = list(pairs.values())
    role_links, role_scores = _roles(links, derived, original)
    for pair, usage, neighbourhood in zip(
        pairs, _usage(rows, derived, original, seed), _neighbourhoods(rows, derived, original), strict=True
    ):
        scores[pair] |= usage | {
            "neighbourhood": neighbourhood,
            "roles": _role_agreement(*pairs[pair], derived, original, role_links),
        }
    for ends, values in role_scores.items():
        scores[ends] |= values
    return [
        {"start": pair[0], "end": pair[1], "scores": scores[pair]} for pair in (*links.frames, *sorted(links.roles))
    ]


def _usage(pairs: list[tuple[int, int]], derived: Profile, original: Profile, seed: int) -> list[Row]:
    cosines = geometry.cosines(derived.centroids, original.centroids)
    unlinked = np.outer(derived.examples > 0, original.examples > 0)
    for pair in pairs:
        unlinked[pair] = False
    unrelated = np.sort(cosines[unlinked])
    scored: list[Row] = []
    for start, end in pairs:
        one, other = derived.vectors(start), original.vectors(end)
        if not (len(one) and len(other)):
            scored.append({})
            continue
        usage, cluster = float(cosines[start, end]), measures.cross_clusterability(one, other)
        scores: Row = {"usage": usage, "usagePercentile": measures.percentile(usage, unrelated)}
        scores |= {"xwc": cluster.within, "xbc": cluster.between, "xcl": cluster.ratio}
        # One example has no spread to resample.
        if min(len(one), len(other)) > 1:
            scores["usageLow"], scores["usageHigh"] = measures.usage_interval(
                one, other, np.random.default_rng(abs(seed))
            )
        scored.append(scores | {"startExamples": len(one), "endExamples": len(other)})
    return scored


def _neighbourhoods(pairs: list[tuple[int, int]], derived: Profile, original: Profile) -> list[float | None]:
    neighbours = measures.nearest_neighbours(derived.lemmas, original.lemmas)
    lemmas = (
        (np.unique(derived.lus.lemmas[derived.lus.of(start)]), original.lus.lemmas[original.lus.of(end)])
        for start, end in pairs
    )
    return [
        measures.neighbourhood_score(neighbours[own], others) if len(own) and len(others) else None
        for own, others in lemmas
    ]


def _roles(
    links: Links, derived: Profile, original: Profile
) -> tuple[dict[int, list[int]], dict[tuple[int, int], Row]]:
    """The rows of the FEs that each of the derived resource's is linked with, and the scores of those links."""
    starts, ends = ({id_: row for row, id_ in enumerate(side.fes.ids)} for side in (derived, original))
    linked: dict[int, list[int]] = defaultdict(list)
    scored: dict[tuple[int, int], Row] = {}
    for pair in sorted(links.roles):
        if pair.start not in starts or pair.end not in ends:
            continue
        start, end = starts[pair.start], ends[pair.end]
        linked[start].append(end)
        counts = int(derived.fes.examples[start]), int(original.fes.examples[end])
        totals = int(derived.examples[derived.fes.frames[start]]), int(original.examples[original.fes.frames[end]])
        if all(totals):
            scored[pair] = {"startShare": counts[0] / totals[0], "endShare": counts[1] / totals[1]}
            scored[pair] |= {"startExamples": counts[0], "endExamples": counts[1]}
        if all(counts):
            scored[pair]["usage"] = geometry.cosines(
                derived.fes.centroids[[start]], original.fes.centroids[[end]]
            ).item()
    return linked, scored


def _role_agreement(
    start: int, end: int, derived: Profile, original: Profile, linked: dict[int, list[int]]
) -> float | None:
    ours, theirs = derived.fes.of(start), original.fes.of(end)
    own, others = derived.fes.examples[ours], original.fes.examples[theirs]
    if not (own.any() and others.any()):
        return None
    pairs = [
        (row - ours.start, other - theirs.start)
        for row in range(ours.start, ours.stop)
        for other in linked[row]
        if theirs.start <= other < theirs.stop
    ]
    return measures.role_agreement(own / derived.examples[start], others / original.examples[end], pairs)
