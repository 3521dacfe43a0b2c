"""A seeded sample of a resource's annotations. It depends on that resource alone."""

import random
from itertools import groupby
from typing import NamedTuple

from framelex.cypher import Row
from framelex.cypher.driver import Transaction
from framelex.embeddings import Occurrence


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


def draw(transaction: Transaction, resource: str, size: int | None, seed: int) -> list[Unit]:
    """Up to `size` examples of each frame, or all with None. The LUs of a frame stand together."""
    lus = transaction.run("align/lus", resource=resource)
    wanted = []
    for _, group in groupby(lus, key=lambda lu: lu["frame"]):
        members = list(group)
        # The seed leaves out the resource's name, so that the same files give the same sample under any name.
        orders = [_order(lu["count"], f"{seed} {lu['key'].partition(':')[2]}") for lu in members]
        for lu, order, share in zip(members, orders, shares([len(order) for order in orders], size), strict=True):
            wanted.append({"lu": lu["id"], "frame": lu["frame"], "positions": sorted(order[:share])})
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
