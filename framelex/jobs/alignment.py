"""Link two resources, score the links, and propose candidates."""

from collections import Counter
from dataclasses import dataclass

import numpy as np

from framelex.cypher import Row
from framelex.cypher.driver import Transaction
from framelex.embeddings import Matrix, geometry
from framelex.embeddings.cache import VectorCache
from framelex.embeddings.checkpoint import Checkpoint, resolve
from framelex.errors import ConflictError, EncoderChangeError, FramelexError
from framelex.jobs import lexicographic, sampling
from framelex.jobs.usage import Usage
from framelex.lexicon import Lexicon, linking, lookup
from framelex.lexicon.writes import Write, write

SAMPLE = 50
CANDIDATES = 5
SHARPNESS = 2.0


@dataclass
class Alignment:
    """What `align` wrote."""

    derived: str
    original: str
    links: Counter[str]
    """The links between frames, by kind."""
    fe_links: int
    scored: int
    """The links that have a usage score."""
    candidates: int
    examples: dict[str, int]
    encoded: int
    """The examples whose vectors were not in the cache."""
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
    """Link the frames and FEs of two resources, score the links, and propose candidates in `a` for each frame of `b`.

    `sample` is the number of examples of each frame, and None takes all. An `encoder` other than the one in use
    replaces the stored vectors of every resource, so it needs `replace_encoder`.
    """
    if a == b:
        raise FramelexError(f"{a} cannot be aligned with itself. Name two resources.")
    if sample is not None and sample < 1:
        raise FramelexError("A sample needs at least one example of each frame.")
    database = lexicon.database
    ids = database.reading(lambda transaction: [lookup.resource(transaction, name)["id"] for name in (a, b)])
    (root,) = database.read("align/root")
    checkpoint = resolve(encoder, layer, _in_use(root["root"]))
    _check_encoder(root["root"], checkpoint, replace_encoder)

    def read(transaction: Transaction) -> tuple[list[str], list[list[sampling.Unit]]]:
        # The inputs are noted first, so that an edit made from here on shows the scores as stale.
        return _inputs(transaction, a, b), [sampling.draw(transaction, name, sample, seed) for name in (a, b)]

    inputs, samples = database.reading(read)
    cache = VectorCache(checkpoint)
    first, second = Usage(a, samples[0], cache), Usage(b, samples[1], cache)
    cosines = geometry.cosines(second.centroids, first.centroids) if first.frames and second.frames else None
    examples = {usage.resource: usage.examples.total() for usage in (first, second)}

    def save(writing: Write) -> Alignment:
        if ids != [lookup.resource(writing.transaction, name)["id"] for name in (a, b)]:
            raise ConflictError(f"{a} or {b} was replaced while they were being aligned. Run the job again.")
        _adopt_encoder(writing, checkpoint, replace_encoder)
        first.store(writing)
        second.store(writing)
        links = linking.update(writing, a, b)
        run = writing.new_id()
        settings = {"id": run, "sample": sample, "seed": seed, "author": writing.author, "inputs": inputs}
        writing.run("align/run", a=a, b=b, properties=settings | checkpoint._asdict())
        scores = _scores(links, first, second, cosines)
        writing.run("align/scores", rows=scores, run=run)
        rejected = {(row["start"], row["end"]) for row in writing.run("align/rejected", a=a, b=b)}
        candidates = _candidates(first, second, cosines, rejected) if cosines is not None else []
        writing.run("align/candidates", a=a, b=b, rows=candidates, run=run)
        return Alignment(
            links.derived.name,
            links.original.name,
            Counter(reason.kind for reason in links.frames.values()),
            len(links.roles),
            sum(row["scores"]["usage"] is not None for row in scores),
            len(candidates),
            examples,
            cache.encoded,
            checkpoint,
            links.unresolved,
        )

    return write(database, f"saving the alignment of {a} and {b}", save)


def _inputs(transaction: Transaction, a: str, b: str) -> list[str]:
    """What each frame's scores rest on: as the last run saw it, and anew where @stale finds that it has changed."""
    seen = {
        line.partition("\n")[0]: line for row in transaction.run("align/inputs", a=a, b=b) for line in row["inputs"]
    }
    seen |= {row["frame"]: row["inputs"] for row in transaction.run("@stale", a=a, b=b)}
    return sorted(seen.values())


def _in_use(root: Row) -> Checkpoint | None:
    return Checkpoint(root["encoder"], root["revision"], root["layer"]) if "encoder" in root else None


def _check_encoder(root: Row, checkpoint: Checkpoint, may_replace: bool) -> bool:
    """Whether the checkpoint replaces another one."""
    in_use = _in_use(root)
    replaces = in_use is not None and in_use[1:] != checkpoint[1:]
    if replaces and not may_replace:
        raise EncoderChangeError(
            f"The lexicon's vectors come from {in_use}. Changing to {checkpoint} deletes them for every resource, "
            "until that is aligned again."
        )
    return replaces


def _adopt_encoder(writing: Write, checkpoint: Checkpoint, may_replace: bool) -> None:
    if _check_encoder(writing.root, checkpoint, may_replace):
        for name in lookup.resources(writing.transaction):
            writing.run("align/reset_vectors", resource=name, digest=None)
    writing.root |= {"encoder": checkpoint.model, "revision": checkpoint.revision, "layer": checkpoint.layer}


def _scores(links: linking.Links, first: Usage, second: Usage, cosines: Matrix | None) -> list[Row]:
    overlaps = lexicographic.overlaps(links)
    examples = first.examples + second.examples
    rows = []
    for pair in links.frames:
        overlap = overlaps.get(pair, lexicographic.Overlap(None, None, None))
        in_b, in_a = pair if links.derived.name == second.resource else pair[::-1]
        usage = None
        if cosines is not None and in_a in first.row and in_b in second.row:
            usage = float(cosines[second.row[in_b], first.row[in_a]])
        scores = {
            "lexicographic": overlap.score,
            "coreOverlap": overlap.core,
            "feOverlap": overlap.roles,
            "relationOverlap": overlap.relations,
            "usage": usage,
            "startExamples": None if usage is None else examples[pair.start],
            "endExamples": None if usage is None else examples[pair.end],
        }
        rows.append(pair._asdict() | {"scores": scores})
    return rows


def _candidates(first: Usage, second: Usage, cosines: Matrix, rejected: set[tuple[int, int]]) -> list[Row]:
    chances = geometry.softmax(SHARPNESS * cosines / max(float(cosines.std()), 1e-6))
    rows = []
    for row, frame in enumerate(second.frames):
        order = (column for column in np.argsort(-cosines[row]) if (frame, first.frames[column]) not in rejected)
        for rank, column in zip(range(1, CANDIDATES + 1), order, strict=False):
            scores = {
                "rank": rank,
                "usage": float(cosines[row, column]),
                "score": float(chances[row, column]),
                "startExamples": second.examples[frame],
                "endExamples": first.examples[first.frames[column]],
            }
            rows.append({"start": frame, "end": first.frames[column], "scores": scores})
    return rows
