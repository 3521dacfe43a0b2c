"""The thesis's own comparability scores, beside those of the contextual encoder."""

from collections import Counter
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from difflib import get_close_matches
from os import PathLike
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from framelex.cypher import Row, Rows
from framelex.cypher.driver import Transaction
from framelex.embeddings import geometry, measures, word2vec
from framelex.errors import FramelexError
from framelex.jobs import corpora
from framelex.jobs.corpora import Corpora, frame_token
from framelex.jobs.pairs import ResourcePair
from framelex.lexicon import Lexicon, linking, stored
from framelex.lexicon.properties import search_words
from framelex.lexicon.writes import Write, write
from framelex.loaders import dictionary as dictionaries
from framelex.records import Frame, FrameRelation

if TYPE_CHECKING:
    from gensim.models import KeyedVectors

COMMAND = "align --method word2vec"
MIN_SEEDS = 2


@dataclass
class Word2VecAlignment:
    checks: Rows
    """For each resource and each setting that was tried, the LU centroid check and the neighbourhood check."""
    seeds: int
    scored: int


class _Side(NamedTuple):
    name: str
    frames: dict[str, Frame]
    relations: list[FrameRelation]
    corpora: Corpora


def align_word2vec(
    lexicon: Lexicon,
    a: str,
    b: str,
    *,
    dictionary: str | PathLike[str] | None = None,
    tune: bool = False,
    everything: bool = False,
    seed: int = 0,
) -> Word2VecAlignment:
    """Train word2vec on both resources, map the space of `b` onto that of `a`, and put `word2vec` on the links.

    The map is fitted on the names that both corpora have, or on a `dictionary` from the language of `b`. With `tune`,
    the LU centroid check chooses among the thesis's settings. Without `everything`, a resource that has full text is
    trained on that alone, as in the thesis.
    """
    pair = lexicon.database.reading(lambda transaction: ResourcePair(transaction, a, b, COMMAND))
    word2vec.require_gensim()
    translations = dictionaries.read(dictionary) if dictionary else None

    def read(transaction: Transaction, name: str) -> _Side:
        content = stored.content(transaction, name)
        return _Side(
            name, content.frames, content.frame_relations, corpora.build(content, full_text_only=not everything)
        )

    sides = lexicon.database.reading(lambda transaction: [read(transaction, name) for name in (a, b)])
    seeds = _seeds(sides, translations)
    trials = [_trials(side, word2vec.GRID if tune else [word2vec.BEST], abs(seed)) for side in sides]
    best = [max(tried, key=lambda trial: trial[1]["recallAt1"] or 0) for tried in trials]
    first, second = (vectors for vectors, _ in best)
    mapping = word2vec.linear_map(second[[own for own, _ in seeds]], first[[other for _, other in seeds]])
    rows = []
    for row in lexicon.database.reading(lambda transaction: _linked(transaction, a, b)):
        own, other = frame_token(row["own"]), frame_token(row["other"])
        if own in second and other in first:
            score = geometry.cosines(second[[own]] @ mapping, first[[other]]).item()
            examples = min(sides[1].corpora.examples[row["own"]], sides[0].corpora.examples[row["other"]])
            rows.append(
                {"start": f"{b}:{row['own']}", "end": f"{a}:{row['other']}", "score": score, "examples": examples}
            )

    def save(writing: Write) -> None:
        settings = [" ".join(f"{name}={check[name]}" for name in word2vec.Settings._fields) for _, check in best]
        pair.start_run(writing, model="word2vec (CBOW)", settings=settings, seeds=len(seeds), seed=seed)
        linking.update(writing, a, b)
        writing.run("word2vec/scores", a=a, b=b, rows=rows)
        for side, vectors in zip(sides, (first, second), strict=True):
            writing.run("word2vec/neighbours", resource=side.name, neighbours=_neighbours(side, vectors))

    write(lexicon.database, f"saving the word2vec scores of {a} and {b}", save)
    checks = [check for tried in trials for _, check in tried]
    return Word2VecAlignment(Rows(list(checks[0]), checks), len(seeds), len(rows))


def _linked(transaction: Transaction, a: str, b: str) -> list[Row]:
    keys = {
        row["id"]: row["key"].partition(":")[2]
        for name in (a, b)
        for row in transaction.run("import/ids", resource=name)
    }
    return [{"own": keys[own], "other": keys[other]} for own, other in linking.plan(transaction, a, b).seen_from(b)]


def _trials(side: _Side, grid: Sequence[word2vec.Settings], seed: int) -> list[tuple[KeyedVectors, Row]]:
    trials = []
    for settings in grid:
        # gensim leaves Python's lock while it trains.
        with ThreadPoolExecutor(2) as pool:
            frames, lus = pool.map(word2vec.train, (side.corpora.frames, side.corpora.lus), [settings] * 2, [seed] * 2)
        if frames is None or lus is None:
            raise FramelexError(f"{side.name} has too few sentences for word2vec, which needs each word five times.")
        ranks = word2vec.lu_centroid_ranks(frames, lus, side.corpora.members)
        check: Row = {"resource": side.name, **settings._asdict(), "frames": len(ranks)}
        check |= {f"recallAt{top}": float((ranks <= top).mean()) if len(ranks) else None for top in (1, 5, 10)}
        trials.append((frames, check | _neighbourhood_check(side, _neighbours(side, frames))))
    return trials


def _neighbours(side: _Side, vectors: KeyedVectors) -> dict[str, list[str]]:
    """The ten nearest frames of each frame."""
    keys = [key for key in side.frames if frame_token(key) in vectors]
    if len(keys) < 2:
        return {}
    matrix = vectors[[frame_token(key) for key in keys]]
    order = np.argsort(-geometry.cosines(matrix, matrix), axis=1)[:, : measures.NEIGHBOURS + 1]
    return {
        key: [keys[at] for at in near if keys[at] != key][: measures.NEIGHBOURS]
        for key, near in zip(keys, order, strict=True)
    }


def _neighbourhood_check(side: _Side, neighbours: dict[str, list[str]]) -> Row:
    """The share of the nearest frames that are at most two relations away, and that share among all frames."""
    if not side.relations or not neighbours:
        return {"neighboursRelated": None, "byChance": None}
    related: dict[str, set[str]] = {key: {key} for key in side.frames}
    for relation in side.relations:
        related[relation.start].add(relation.end)
        related[relation.end].add(relation.start)
    close = {key: set().union(*(related[step] for step in related[key])) - {key} for key in neighbours}
    return {
        "neighboursRelated": float(
            np.mean([other in close[key] for key, near in neighbours.items() for other in near])
        ),
        "byChance": float(np.mean([len(some & neighbours.keys()) / (len(neighbours) - 1) for some in close.values()])),
    }


def _seeds(sides: list[_Side], translations: dict[str, set[str]] | None) -> list[tuple[str, str]]:
    """Pairs of a word of the second resource and its translation in the first."""
    counts = (Counter(word for sentence in side.corpora.frames for word in sentence) for side in sides)
    first, second = ([word for word, count in some.most_common() if count >= word2vec.MIN_COUNT] for some in counts)
    seeds = []
    if translations is None:
        names = {search_words(word): word for word in reversed(first) if word in sides[0].corpora.names}
        for word in second:
            # Languages respell a name a little: Iran, Irāna.
            if word in sides[1].corpora.names and (close := get_close_matches(search_words(word), names, 1, 0.85)):
                seeds.append((word, names[close[0]]))
    else:
        translations = dictionaries.facing(translations, second, first)
        known = {word.casefold().replace("_", " "): word for word in reversed(first)}
        for word in second:
            given = translations.get(word.casefold().replace("_", " "), set())
            seeds += [(word, known[translation]) for translation in sorted(given & known.keys())]
    if len(seeds) < MIN_SEEDS:
        source = "names occur" if translations is None else "of the dictionary's pairs occur"
        raise FramelexError(
            f"Only {len(seeds)} {source} five times in both corpora, too few to map one language onto the other. "
            f"Give a --dictionary whose rows each have a word of {sides[1].name} and then one of {sides[0].name}."
        )
    return seeds
