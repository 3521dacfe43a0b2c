"""What the corpus and the vectors say of a frame or an LU: examples, valence patterns and neighbours."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable
from functools import lru_cache
from operator import itemgetter
from typing import NamedTuple

from framelex.cypher import Row, Rows
from framelex.cypher.driver import Database
from framelex.errors import FramelexError, NotFoundError, did_you_mean, nearest
from framelex.lexicon import lookup
from framelex.lexicon.items import FE, LU, Frame

Realisation = tuple[str, str, str]
"""An FE with its grammatical function and phrase type. A null instantiation stands in the place of the phrase type."""


class Example(NamedTuple):
    lu: str
    id: int
    text: str
    target: str
    starts: list[int]
    ends: list[int]
    fills: list[tuple[str, Row]]
    """Each FE's name, with the properties of its edge."""


def examples(database: Database, key: str, pattern: str | None, limit: int | None) -> Rows:
    rows = [
        {
            "id": one.id,
            "lu": one.lu,
            "sentence": one.text,
            "target": one.target,
            "annotated": _marked(one),
            "pattern": _pattern(one),
            "starts": one.starts,
            "ends": one.ends,
        }
        for one in _annotations(database, key, pattern, limit)[:limit]
    ]
    return Rows(["id", "lu", "sentence", "target", "annotated", "pattern", "starts", "ends"], rows)


def valence(database: Database, key: str, pattern: str | None, by_role: bool) -> Rows:
    annotations = _annotations(database, key, pattern, None)
    groups: dict[str, list[Example]] = defaultdict(list)
    for one in annotations:
        for name in dict.fromkeys(map(_spelt, _realisations(one))) if by_role else [_pattern(one)]:
            groups[name].append(one)
    rows = [
        {
            "pattern": name,
            "count": len(group),
            "share": len(group) / len(annotations),
            "lus": [lu.partition("/")[2] for lu, _ in Counter(one.lu for one in group).most_common(5)],
            "example": _marked(min(group, key=lambda one: abs(len(one.text) - 50))),
        }
        for name, group in sorted(groups.items(), key=lambda item: (-len(item[1]), item[0]))
    ]
    return Rows(["pattern", "count", "share", "lus", "example"], rows)


def neighbours(database: Database, key: str, resource: str | None, limit: int) -> Rows:
    item = lookup.item(database, key)
    if isinstance(item, FE):
        raise FramelexError("Frames and LUs have neighbours. For an FE, `framelex show` lists the candidates.")
    if resource:
        database.reading(lambda transaction: lookup.resource(transaction, resource))
    query = "lookup/neighbours_in" if resource else "lookup/neighbours"
    (row,) = database.read(
        query,
        id=item.id,
        index="frame_vectors" if isinstance(item, Frame) else "lu_vectors",
        resource=resource,
        limit=limit,
    )
    if not row["hasVector"]:
        raise NotFoundError(f"{item.key} has no vector. It needs annotated sentences, and `framelex align` makes it.")
    columns = ["key", "language", "usage", "linked"]
    return Rows(columns, [dict(zip(columns, values, strict=True)) for values in row["neighbours"]])


def _annotations(database: Database, key: str, pattern: str | None, limit: int | None) -> list[Example]:
    parts = [_parts(written) for written in (pattern or "").replace(",", " ").split()]
    roles: dict[str, list[int]] = defaultdict(list)
    lus: list[LU] = []
    if ":" not in key and key in database.reading(lookup.resources):
        owner, item = key, None
        roles |= _roles(database, key, {name for name, *_ in parts} - {"*", ""})
    else:
        item = lookup.item(database, key)
        frame = item.frame if isinstance(item, FE | LU) else item
        assert isinstance(frame, Frame)
        owner, lus = frame.key, [item] if isinstance(item, LU) else frame.lus
        for fe in frame.fes:
            roles[fe.name].append(fe.id)
        parts = [[item.name], *parts] if isinstance(item, FE) else parts
    tests = [_test(written, owner, list(roles)) for written in parts]
    named = [name.casefold() for name, *_ in parts if name not in ("*", "")]
    if not item and not named:
        raise FramelexError(f"{key} is a whole resource. Name a role, as in --pattern Buyer, or give a frame's key.")
    # A role's own edges lead to fewer annotations than its frame's LUs do.
    fes = (
        [] if isinstance(item, LU) else [id_ for name in roles if [name.casefold()] == named[:1] for id_ in roles[name]]
    )
    is_exact = not parts or (fes and len(parts) == len(parts[0]) == 1)
    start = {"lus": [] if fes else [lu.id for lu in lus], "fes": fes}
    rows = database.read("lookup/examples", limit=(is_exact and limit) or 2**31, **start)
    found = [Example(row["lu"], *values) for row in rows for values in row["annotations"]]
    return found if is_exact else [one for one in found if all(any(map(test, _realisations(one))) for test in tests)]


def _roles(database: Database, resource: str, names: set[str]) -> dict[str, list[int]]:
    """The FEs with these names in any letter case, among others. For a name that is not there, all are candidates."""
    rows = database.read("lookup/roles", resource=resource, parts=[f"/{name.lower()}" for name in names])
    if {name.casefold() for name in names} - {row["name"].casefold() for row in rows}:
        rows = database.read("lookup/roles", resource=resource, parts=[""])
    return {row["name"]: row["ids"] for row in rows}


def _parts(written: str) -> list[str]:
    return re.split(r"\.(?![^\[]*\])", written)


def _test(parts: list[str], owner: str, names: list[str]) -> Callable[[Realisation], bool]:
    """Buyer, Buyer.Ext, Goods.NP.Obj and *.PP[for] each name an FE, or any, and labels that it must have."""
    name, *labels = map(str.casefold, parts)
    if name not in ("*", "", *map(str.casefold, names)):
        raise NotFoundError(f'{owner} has no FE "{parts[0]}".{did_you_mean(nearest(name, names))}')

    def test(realisation: Realisation) -> bool:
        fe, *own = (part.casefold() for part in realisation)
        return name in ("*", "", fe) and set(labels) <= {"*", *own, *(label.partition("[")[0] for label in own)}

    return test


def _realisations(example: Example) -> list[Realisation]:
    """In the order of the FEs' names, as FrameNet's valence tables have them."""
    realisations = []
    for fe, fill in example.fills:
        phrase = fill.get("nullInstantiation") or fill.get("pt") or ""
        if phrase in ("PP", "PPing") and fill.get("text"):
            phrase += f"[{fill['text'].split(maxsplit=1)[0].lower()}]"
        realisations.append((fe, fill.get("gf") or "", phrase))
    return sorted(realisations)


@lru_cache(maxsize=1 << 14)
def _spelt(realisation: Realisation) -> str:
    return ".".join(filter(None, realisation))


def _pattern(example: Example) -> str:
    return " ".join(map(_spelt, _realisations(example)))


def _marked(example: Example) -> str:
    """The sentence with its roles in brackets and its target between ⟦ and ⟧."""
    # At one offset, what ends comes before what starts, and the longer span lies outside.
    edges: list[tuple[int, int, int, int, str]] = []
    absent = ""

    def mark(starts: list[int], ends: list[int], opening: str, closing: str) -> None:
        for start, end in zip(starts, ends, strict=True):
            edges.extend(((start, 1, -end, -len(edges), opening), (end, 0, -start, len(edges), closing)))

    mark(example.starts, example.ends, "⟦", "⟧")
    for fe, fill in sorted(example.fills, key=itemgetter(0)):
        if "starts" in fill and "sentence" not in fill:
            mark(fill["starts"], fill["ends"], "[", f"]{{{fe}}}")
        else:
            absent += f" [{fill.get('text', '')}]{{{fe} {fill.get('nullInstantiation', 'elsewhere')}}}"
    text, pieces, done = example.text, [], 0
    for offset, _, _, _, sign in sorted(edges):
        pieces.append(text[done:offset] + sign)
        done = offset
    return "".join(pieces) + text[done:] + absent
