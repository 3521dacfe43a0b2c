"""Align the annotations of translated sentences, and see which frame was rendered by which."""

from collections import defaultdict
from dataclasses import dataclass
from os import PathLike
from pathlib import Path

import numpy as np

from framelex.cypher import Row, Rows
from framelex.embeddings import Matrix, Occurrence, geometry
from framelex.embeddings.cache import VectorCache
from framelex.errors import SourceError
from framelex.jobs import vectors
from framelex.jobs.pairs import ResourcePair
from framelex.jobs.paraphrases import shifts
from framelex.lexicon import Lexicon, linking
from framelex.lexicon.writes import Write, write
from framelex.loaders import pairs as tables
from framelex.loaders.tokens import word_spans
from framelex.records import clean_name

# Two targets translate each other only if each is nearly the best match that the other has among all words.
NEARLY = 0.8


@dataclass
class Parallel:
    survival: Row
    """How many annotations were aligned, and how many of them keep their frame."""
    shifts: Rows
    unmatched: list[int]
    """The rows of the file that name no sentence in one of the resources."""


def parallel(
    lexicon: Lexicon,
    a: str,
    b: str,
    pairs: str | PathLike[str],
    *,
    encoder: str | None = None,
    replace_encoder: bool = False,
) -> Parallel:
    """`pairs` is a table whose rows each name a sentence of `a` and its translation in `b`, by source ID or by text.

    The annotations are aligned by their words alone, so that their frames do not sway the result.
    """
    database = lexicon.database
    job = database.reading(lambda transaction: ResourcePair(transaction, a, b, "parallel"))
    rows = list(tables.rows(Path(pairs).expanduser()))
    found, unmatched = _find(rows, [database.read("parallel/sentences", resource=name) for name in (a, b)])
    if not found:
        cause = f"no row names a sentence of {a} and one of {b}, by its source ID or by its text."
        raise SourceError(cause, file=str(pairs))
    cache = VectorCache(vectors.choose_encoder(database, encoder, None, replace_encoder))
    sentences = {
        row["id"]: row
        for row in database.read("parallel/annotations", ids=list({id_ for pair in found for id_ in pair}))
    }
    annotated = [
        [sentences[id_] for id_ in pair] for pair in found if all(sentences[id_]["annotations"] for id_ in pair)
    ]
    sides = [_vectors([pair[side] for pair in annotated], cache) for side in (0, 1)]
    renderings = []
    for (source, translation), one, other in zip(annotated, *sides, strict=True):
        for own, theirs, usage in match_targets(*one, *other):
            renderings.append(
                {"start": translation["annotations"][theirs][0], "end": source["annotations"][own][0], "usage": usage}
            )

    def save(writing: Write) -> None:
        run = job.start_run(writing, source=Path(pairs).name, **cache.checkpoint._asdict())
        vectors.adopt_encoder(writing, cache.checkpoint, replace_encoder)
        linking.update(writing, a, b)
        writing.run("parallel/save", a=a, b=b, sentences=[list(pair) for pair in found], renderings=renderings, run=run)

    write(database, f"saving the parallel text of {a} and {b}", save)
    # This needs the links that have just been made.
    explained = shifts.explain(database, renderings)
    write(database, "explaining frame shifts", lambda writing: writing.run("parallel/explain", rows=explained))
    return Parallel(lexicon.query("@frame_survival", a=a, b=b)[0], lexicon.query("@frame_shifts", a=a, b=b), unmatched)


def match_targets(
    targets: Matrix, words: Matrix, other_targets: Matrix, other_words: Matrix
) -> list[tuple[int, int, float]]:
    """The best one-to-one match of two sentences' targets. One whose translation is not annotated stays alone."""
    from scipy.optimize import linear_sum_assignment

    cosines = geometry.cosines(targets, other_targets)
    best = geometry.cosines(targets, other_words).max(axis=1), geometry.cosines(other_targets, words).max(axis=1)
    plausible = cosines * (cosines >= NEARLY * np.maximum.outer(*best)) * (cosines > 0)
    matched = zip(*linear_sum_assignment(plausible, maximize=True), strict=True)
    return [(int(row), int(column), float(cosines[row, column])) for row, column in matched if plausible[row, column]]


def _vectors(sentences: list[Row], cache: VectorCache) -> list[tuple[Matrix, Matrix]]:
    """The vectors of each sentence's targets, and of its words, centred on this language's."""
    groups = []
    for sentence in sentences:
        groups.append(
            [Occurrence(sentence["text"], tuple(zip(*bounds, strict=True))) for _, *bounds in sentence["annotations"]]
        )
        groups.append([Occurrence(sentence["text"], (span,)) for span in word_spans(sentence["text"])] or groups[-1])
    matrix = geometry.standardised(cache.vectors([occurrence for group in groups for occurrence in group]))
    parts = np.split(matrix, np.cumsum([len(group) for group in groups], dtype=int))
    return list(zip(parts[:-1:2], parts[1::2], strict=True))


def _find(rows: list[tuple[int, list[str]]], sides: list[list[Row]]) -> tuple[list[tuple[int, int]], list[int]]:
    """The pairs of sentences that the rows name, and the rows that name none."""
    indexes: list[dict[str, set[int]]] = [defaultdict(set), defaultdict(set)]
    for index, sentences in zip(indexes, sides, strict=True):
        for sentence in sentences:
            for name in (sentence["text"], sentence["sourceId"]):
                if name is not None:
                    index[_squeezed(str(name))].add(sentence["id"])

    def named(cells: list[str], index: dict[str, set[int]]) -> set[int]:
        hits = [index[name] for name in map(_squeezed, cells) if name in index]
        # Where the ID and the text disagree, the ID is another corpus's.
        return (set.intersection(*hits) or hits[-1]) if hits else set()

    def reading(swapped: bool) -> dict[int, tuple[int, int]]:
        """One half of a row's cells is for each resource."""
        pairs = {}
        for number, cells in rows:
            halves = [(cells[: len(cells) // 2], cells[len(cells) // 2 :]), (cells[::2], cells[1::2])]
            for half in halves:
                one, other = map(named, half[::-1] if swapped else half, indexes, strict=True)
                if len(one) == len(other) == 1:
                    pairs[number] = (min(one), min(other))
                    break
        return pairs

    pairs = max(reading(False), reading(True), key=len)
    start = min(pairs, default=0)
    # What stands above the first pair is a header.
    return list(dict.fromkeys(pairs.values())), [number for number, _ in rows if number > start and number not in pairs]


def _squeezed(text: str) -> str:
    return "".join(clean_name(text).split())
