"""Link two resources, score the links, and propose candidates."""

from collections import Counter
from dataclasses import dataclass

import numpy as np

from framelex.cypher import Row
from framelex.cypher.driver import Transaction
from framelex.embeddings import measures
from framelex.embeddings.cache import VectorCache, content_key
from framelex.embeddings.checkpoint import Checkpoint
from framelex.embeddings.profile import Profile
from framelex.jobs import profiling, scoring, vectors
from framelex.jobs.pairs import ResourcePair
from framelex.jobs.profiling import Sample
from framelex.jobs.proposals import CANDIDATES, IdPair, Proposer
from framelex.jobs.sampling import SAMPLE
from framelex.lexicon import Lexicon, linking
from framelex.lexicon.writes import Write, write

_MAP = ("mapDigest", "mapFrames", "mapSides", "mapX", "mapY")


@dataclass
class Alignment:
    """What `align` wrote."""

    derived: str
    original: str
    links: Counter[str]
    """The links between frames, by kind."""
    fe_links: int
    scored: int
    """The links between frames that have a usage score."""
    candidates: dict[str, int]
    """For "frames", "fes" and "lus"."""
    examples: dict[str, int]
    encoded: int
    """The vectors that were not in the cache."""
    encoder: Checkpoint
    unresolved: list[str]


def align(
    lexicon: Lexicon,
    a: str,
    b: str,
    *,
    encoder: str | None = None,
    layer: int | None = None,
    sample: int | None = SAMPLE,
    seed: int = 0,
    replace_encoder: bool = False,
) -> Alignment:
    """Link two resources, score the links, and propose candidates in `a` for the frames, FEs and LUs of `b`.

    `sample` is the number of examples of each frame, and None takes all. An `encoder` other than the one in use
    replaces the stored vectors of every resource, so it needs `replace_encoder`.
    """
    database = lexicon.database
    pair = database.reading(lambda transaction: ResourcePair(transaction, a, b, "align"))
    cache = VectorCache(vectors.choose_encoder(database, encoder, layer, replace_encoder))
    last: Row = next((row["run"] for row in database.read("align/last_run", a=a, b=b)), {})
    # The inputs are noted first, so that an edit made from here on shows the scores as stale.
    inputs = database.reading(lambda transaction: _inputs(transaction, a, b, last))
    samples = database.reading(lambda transaction: [Sample.read(transaction, name, sample, seed) for name in (a, b)])
    first, second = (profiling.profile(side, cache) for side in samples)
    proposer = Proposer(first, profiling.glosses(samples[0], first, cache), second)
    digests = [side.digest(cache) for side in samples]

    links = database.reading(lambda transaction: linking.plan(transaction, a, b))
    linked = links.seen_from(b)
    rejected = {(row["start"], row["end"]) for row in database.read("align/rejected", a=a, b=b)}
    scores = scoring.of_links(links, *((second, first) if links.derived.name == b else (first, second)), seed)
    candidates = {task: proposer.candidates(task, linked, rejected) for task in CANDIDATES}
    fits = proposer.fits(linked)
    nearest = {(row["start"], row["end"]) for row in candidates["frames"] if row["scores"]["rank"] == 1}
    settings = _map(samples, first, second, linked | nearest, [digests, seed], last, seed)
    settings |= {"sample": sample, "seed": seed, "inputs": inputs, **cache.checkpoint._asdict()}

    def save(writing: Write) -> linking.Links:
        run = pair.start_run(writing, **settings)
        vectors.adopt_encoder(writing, cache.checkpoint, replace_encoder)
        for name, profile, digest in zip((a, b), (first, second), digests, strict=True):
            vectors.store(writing, name, profile, digest)
        # Editors may have linked or rejected something meanwhile.
        current = linking.update(writing, a, b)
        writing.run("align/scores", rows=scores, run=run)
        writing.run("align/clear_proposals", a=a, b=b)
        for task, rows in (*candidates.items(), ("fits", fits)):
            writing.run(f"align/propose_{task}", rows=rows, run=run)
        return current

    links = write(database, f"saving the alignment of {a} and {b}", save)
    return Alignment(
        links.derived.name,
        links.original.name,
        Counter(reason.kind for reason in links.frames.values()),
        len(links.roles),
        sum(row["scores"]["usage"] is not None and (row["start"], row["end"]) in links.frames for row in scores),
        {task: len(rows) for task, rows in candidates.items()},
        {a: len(first.targets), b: len(second.targets)},
        cache.encoded,
        cache.checkpoint,
        links.unresolved,
    )


def _inputs(transaction: Transaction, a: str, b: str, last: Row) -> list[str]:
    """What each frame's scores rest on: as the last run saw it, and anew where @stale finds that it has changed."""
    seen = {line.partition("\n")[0]: line for line in last.get("inputs") or []}
    seen |= {row["frame"]: row["inputs"] for row in transaction.run("@stale", a=a, b=b)}
    return sorted(seen.values())


def _map(
    samples: list[Sample], first: Profile, second: Profile, pairs: set[IdPair], basis: object, last: Row, seed: int
) -> Row:
    """A map of the second resource's frames, and of the first's that are linked to them or their best candidates."""
    near = {other for _, other in pairs}
    rows = [
        [row for row in np.flatnonzero(first.examples) if first.frames[row] in near],
        list(np.flatnonzero(second.examples)),
    ]
    names = [sample.frames[row]["name"] for sample, some in zip(samples, rows, strict=True) for row in some]
    digest = content_key([basis, names]).hex()
    if last.get("mapDigest") == digest:
        return {name: last[name] for name in _MAP}
    if len(names) < 5 or not all(rows):
        return dict.fromkeys(_MAP)
    points = measures.planar_map(np.concatenate([first.centroids[rows[0]], second.centroids[rows[1]]]), abs(seed))
    sides = [side for side, some in enumerate(rows) for _ in some]
    return dict(zip(_MAP, (digest, names, sides, *points.astype(float).round(4).T.tolist()), strict=True))
