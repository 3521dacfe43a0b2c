"""How well frames are suggested for a resource's words when only its raw sentences can be seen.

`python -m benchmarks.suggesting RESOURCE FRAMES [--model MODEL] [--part dev|test]` runs on the usual lexicon. FRAMES is
a resource in another language, so nothing of RESOURCE but its sentences is read. A seeded fifth of the lemmas is dev.
"""

import argparse
from collections import Counter
from typing import NamedTuple

import numpy as np

import framelex
from framelex.cypher.driver import Transaction
from framelex.embeddings import Occurrence
from framelex.jobs.frames.inventories import Frames
from framelex.jobs.language.corpus import Query
from framelex.jobs.language.suggesting import SENTENCES, Suggester
from framelex.lexicon import Lexicon
from framelex.models.frames.data import fingerprint

TOP = 5


class Gold(NamedTuple):
    lemma: str
    pos: str | None
    frames: list[str]
    """The keys of its frame's counterparts."""
    occurrences: list[Occurrence]


def gold(lexicon: Lexicon, resource: str, frames: str, part: str) -> list[Gold]:
    """The LUs whose frame has a counterpart. In a resource with annotations, only those that have one."""

    def read(transaction: Transaction) -> list[Gold]:
        every = Frames(transaction)
        base = every.resources[resource].get("basedOn", frames)
        every.connect(base, [frames])
        every.connect(resource, [base])
        known = {row["id"]: row["id"] for row in every.of(frames)}
        shown = {row["lu"]: row["annotations"] for row in transaction.stream("frames/annotations", resource=resource)}
        found = []
        for lu in transaction.run("frames/lus", resource=resource):
            keys = [every.rows[frame]["key"] for frame in every.reach(lu["frame"], known)[0]]
            some = [Occurrence(one[0], tuple(zip(*one[1:3], strict=True))) for one in shown.get(lu["id"], ())]
            if keys and (some or not shown) and (fingerprint(lu["lemma"]) % 5 == 0) == (part == "dev"):
                found.append(Gold(lu["lemma"], lu["pos"], keys, some))
        return found

    return lexicon.database.reading(read)


def report(name: str, lus: list[Gold], ranks: np.ndarray, weights: np.ndarray | None = None) -> None:
    """The interval is from resampling the lemmas, since the LUs of one lemma fail together."""
    weights = np.ones(len(lus)) if weights is None else weights
    if not weights.any():
        return
    lemmas = np.unique([lu.lemma for lu in lus], return_inverse=True)[1]
    right, total = np.bincount(lemmas, weights * (ranks <= TOP)), np.bincount(lemmas, weights)
    draws = np.random.default_rng(0).integers(len(total), size=(1000, len(total)))
    low, high = np.percentile(right[draws].sum(axis=1) / np.maximum(total[draws].sum(axis=1), 1), [2.5, 97.5])
    first, five, ten = (np.average(ranks <= top, weights=weights) for top in (1, TOP, 2 * TOP))
    print(f"{name:<44}{weights.sum():>8,.0f}{first:>8.1%}{five:>8.1%} ({low:.1%} to {high:.1%}){ten:>8.1%}")


def for_words(suggester: Suggester, lus: list[Gold]) -> np.ndarray:
    """The rank of each LU's frame among those that `suggest frames` gives its bare lemma."""
    rows = suggester.frames([lu.lemma for lu in lus], top=2 * TOP)
    ranks = {(row["word"], row["key"]): row["rank"] for row in rows}
    return np.array([min(ranks.get((lu.lemma, key), np.inf) for key in lu.frames) for lu in lus])


def in_sentences(suggester: Suggester, lus: list[Gold]) -> tuple[list[Gold], np.ndarray]:
    """The rank of the annotated frame among those that `concordance` offers, for each sampled annotation."""
    annotated = {(lu.lemma, occurrence): lu for lu in lus for occurrence in lu.occurrences}
    numbers = {frame.key: number for number, frame in enumerate(suggester.anchored.frames)}
    found, ranks = [], []
    for reading in suggester.read([Query(lemma) for lemma in dict.fromkeys(lu.lemma for lu in lus)], SENTENCES):
        chances = suggester.anchored.ranker.of_occurrences(reading.evidence)[:, : len(numbers)]
        for hit, scores in zip(reading.hits, chances, strict=False):
            if lu := annotated.get((reading.query.lemma, hit.occurrence)):
                found.append(lu)
                ranks.append(1 + (scores > max(scores[numbers[key]] for key in lu.frames)).sum())
    return found, np.array(ranks)


def for_frames(suggester: Suggester, lus: list[Gold], size: int) -> None:
    """What `suggest lus` finds from the corpus, for a seeded sample of the frames that have five LUs or more."""
    sizes = Counter(key for lu in lus for key in lu.frames)
    chosen = sorted((key for key in sizes if sizes[key] >= TOP), key=fingerprint)[:size]
    proposed = {(key, row["word"]) for key in chosen for row in suggester.lus(key)}
    wanted = {(key, lu.lemma) for lu in lus for key in lu.frames if key in chosen}
    print(
        f"Of {len(wanted)} LUs of {len(chosen)} frames, {len(wanted & proposed)} are among the 20 proposed for theirs."
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("resource")
    parser.add_argument("frames")
    parser.add_argument("--model")
    parser.add_argument("--part", choices=["dev", "test"], default="test")
    parser.add_argument("--lemmas", type=int, help="take a seeded sample of this many")
    parser.add_argument("--lus", type=int, default=0, help="also run `suggest lus` for this many frames")
    options = parser.parse_args()
    with framelex.connect() as lexicon:
        every = gold(lexicon, options.resource, options.frames, options.part)
        kept = set(sorted({lu.lemma for lu in every}, key=lambda lemma: (fingerprint(lemma), lemma))[: options.lemmas])
        lus = [lu for lu in every if lu.lemma in kept]
        settings = {"frames": options.frames, "corpus": options.resource, "model": options.model}
        suggester = Suggester(lexicon, **settings)
        if suggester.scope.native:
            parser.error("FRAMES is in the language of RESOURCE, so its LUs would give the answers away.")
        ranks, counts = for_words(suggester, lus), np.array([len(lu.occurrences) for lu in lus])
        best = {lu.lemma: rank for rank, lu in sorted(zip(ranks, lus, strict=True), key=lambda one: -one[0])}
        firsts = np.zeros(len(lus))
        firsts[np.unique([lu.lemma for lu in lus], return_index=True)[1]] = 1
        print(f"{'':<44}{'count':>8}{'first':>8}{'top 5':>8}{' (95% interval)':<17}{'top 10':>8}")
        report("LUs", lus, ranks)
        report("LUs with three annotations or more", lus, ranks, 1.0 * (counts >= 3))
        report("LUs with one annotation", lus, ranks, 1.0 * (counts == 1))
        report("LUs, weighted by their annotations", lus, ranks, 1.0 * counts)
        report("lemmas, with any of their frames", lus, np.array([best[lu.lemma] for lu in lus]), firsts)
        report("LUs, without sentences", lus, for_words(Suggester(lexicon, sentences=0, **settings), lus))
        report("occurrences, in the concordance", *in_sentences(suggester, lus))
        if options.lus:
            for_frames(suggester, every, options.lus)


if __name__ == "__main__":
    main()
