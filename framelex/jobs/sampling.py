"""A seeded sample of a resource's annotations. It depends on that resource alone."""

import random
from typing import NamedTuple

from framelex.cypher import Row
from framelex.cypher.driver import Transaction
from framelex.embeddings import Occurrence
from framelex.errors import FramelexError

SAMPLE = 50


class Filler(NamedTuple):
    fe: int
    example: int
    """Which of its LU's occurrences it belongs to."""
    occurrence: Occurrence


class Unit(NamedTuple):
    """An LU with its sampled occurrences."""

    id: int
    frame: int
    occurrences: list[Occurrence]
    fillers: list[Filler]


def draw(transaction: Transaction, frames: list[Row], size: int | None, seed: int) -> list[Unit]:
    """Up to `size` examples of each frame, or all with None, in the order of the frames and their LUs."""
    if size is not None and size < 1:
        raise FramelexError("A sample needs at least one example of each frame.")
    wanted = []
    for frame in frames:
        lus = [lu for lu in frame["lus"] if lu["annotations"]]
        for lu, share in zip(lus, shares([lu["annotations"] for lu in lus], size), strict=True):
            # The seed leaves out the resource's name, so that the same files give the same sample under any name.
            order = _order(lu["annotations"], f"{seed} {frame['name']}/{lu['name']}")
            wanted.append({"lu": lu["id"], "frame": frame["id"], "positions": sorted(order[:share])})
    return [_unit(row) for row in transaction.stream("align/examples", wanted=wanted) if row["examples"]]


def _unit(row: Row) -> Unit:
    unit = Unit(row["lu"], row["frame"], [], [])
    for number, (text, starts, ends, fills) in enumerate(row["examples"]):
        unit.occurrences.append(Occurrence(text, tuple(zip(starts, ends, strict=True))))
        for fe, starts, ends in sorted(fills):
            unit.fillers.append(Filler(fe, number, Occurrence(text, tuple(zip(starts, ends, strict=True)))))
    return unit


def shares(counts: list[int], size: int | None) -> list[int]:
    """How many examples each LU gives: they take turns until there are `size`, and each gives at least one."""
    if size is None:
        return counts
    taken = [min(count, 1) for count in counts]
    left = min(size, sum(counts)) - sum(taken)
    while left > 0:
        for index, count in enumerate(counts):
            if left and taken[index] < count:
                taken[index] += 1
                left -= 1
    return taken


def _order(count: int, seed: str) -> list[int]:
    lots = random.Random(seed)
    return sorted(range(count), key=lambda _: lots.random())
