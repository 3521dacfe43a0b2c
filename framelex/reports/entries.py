"""A frame, FE or LU as `show` gives it."""

import textwrap
from collections.abc import Iterator

from framelex.cypher import Row, Rows
from framelex.lexicon.items import FE, LU, Candidate, Frame, Item, Link, counterpart_rows
from framelex.records import CORE_TYPES
from framelex.reports import tables


def describe(item: Item) -> Row:
    """The item's properties, with a list of rows for each kind of thing that belongs to it."""
    entry: Row = {"key": item.key, "type": type(item).__name__, "name": item.name, "resource": item.resource}
    entry |= {"definition": item.definition, "sourceId": item.source_id, "semtypes": item.semtypes}
    if isinstance(item, Frame):
        order = {core_type: at for at, core_type in enumerate(CORE_TYPES)}
        fes = sorted(item.fes, key=lambda fe: order.get(fe.core_type or "", len(order)))
        entry |= {
            "language": item.language,
            "status": item.status,
            "coreSets": [[fe.name for fe in core_set] for core_set in item.core_sets],
            "fes": [{"name": _local(fe), "coreType": fe.core_type, "definition": fe.definition} for fe in fes],
            "lus": [
                {"name": _local(lu), "annotations": lu.annotation_count, "definition": lu.definition} for lu in item.lus
            ],
            "relations": [relation._asdict() for relation in item.relations],
        }
    elif isinstance(item, FE):
        entry |= {
            "frame": item.frame.key,
            "coreType": item.core_type,
            "requires": item.requires,
            "excludes": item.excludes,
        }
    elif isinstance(item, LU):
        entry |= {"frame": item.frame.key, "language": item.language, "lemma": item.lemma, "pos": item.pos}
        entry |= {"status": item.status, "lexemes": item.lexemes, "annotations": item.annotation_count}
    rows = counterpart_rows(item)
    links = [Link(row["other"], *row["link"])._asdict() for row in rows if row["link"]]
    entry["links"] = [
        {name: link[name] for name in ("other", "kind", "origin", "lexicographic", "usage")} for link in links
    ]
    entry["candidates"] = [Candidate(row["other"], *row["candidate"])._asdict() for row in rows if row["candidate"]]
    return entry | ({"retired": True} if item.retired else {})


_TITLES = {
    "fes": "Frame elements",
    "lus": "Lexical units",
    "relations": "Relations",
    "links": "Links",
    "candidates": "Candidates (proposed by a model)",
}
_HEADING = ("key", "type", "name", "resource", "definition")


def lines(entry: Row, width: int | None) -> Iterator[str]:
    yield f"{tables.harmless(entry['key'])}  ({entry['type']})"
    for paragraph in tables.harmless(entry["definition"] or "").splitlines():
        yield from textwrap.wrap(paragraph, width or 10**6, initial_indent="  ", subsequent_indent="  ")
    facts = {
        name: value for name, value in entry.items() if name not in (*_HEADING, *_TITLES) and value not in (None, [])
    }
    yield ""
    yield from indented([{"name": name, "value": tables.cell(value)} for name, value in facts.items()], width, False)
    for name, title in _TITLES.items():
        if entry.get(name):
            yield ""
            yield title
            # A definition's further lines are its examples.
            rows = [
                row | {"definition": row["definition"].partition("\n")[0]} if row.get("definition") else row
                for row in entry[name]
            ]
            yield from indented(rows, width, name != "relations")


def flat(entry: Row) -> Rows:
    """One row for the item, and one for each thing that belongs to it."""
    own = {name: value for name, value in entry.items() if name not in _TITLES}
    return tables.stacked({"item": [own]} | {name: entry.get(name, []) for name in _TITLES}, "part")


def _local(item: FE | LU) -> str:
    return item.key.removeprefix(f"{item.frame.key}/")


def indented(rows: list[Row], width: int | None, header: bool) -> Iterator[str]:
    columns = tables.filled_columns(rows)
    return (f"  {line}" for line in tables.table(Rows(columns, rows), width and width - 2, header=header))
