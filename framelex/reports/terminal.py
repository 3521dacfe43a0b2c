"""The report as text."""

import textwrap
from collections.abc import Iterator
from typing import TYPE_CHECKING

from framelex import cypher
from framelex.cypher import Rows
from framelex.reports import tables

if TYPE_CHECKING:
    from framelex.reports.comparability import Report

_ROWS = 15
_SIDES = (("frame", "lus", "example"), ("counterpart", "counterpartLus", "counterpartExample"))


def lines(report: Report, width: int | None) -> Iterator[str]:
    a, b = report.a["key"], report.b["key"]
    yield f"{b} ({report.b['language']}) against {a} ({report.a['language']})"
    for section, rows in report.sections():
        if section.brief == ():
            continue
        yield ""
        yield f"{section.title}  (@{section.query})"
        yield from textwrap.wrap(cypher.named(section.query).help, width or 120)
        if not rows:
            yield section.if_empty or ""
        elif "example" in rows.columns:
            yield from _pairs(rows, width)
        elif section.query == "language_matrix":
            yield from tables.table(tables.matrix(rows), width)
            continue
        else:
            yield from tables.table(Rows(list(section.brief or rows.columns), rows[:_ROWS]), width)
        if len(rows) > _ROWS:
            given = " ".join(f"-p {name}={value}" for name, value in report.parameters(section).items())
            yield f"… and {len(rows) - _ROWS:,} more: framelex query @{section.query} {given}"


def _pairs(rows: Rows, width: int | None) -> Iterator[str]:
    """Two lines for each pair of frames, which fit a terminal better than one."""
    names = ("frame", "lus", "example")
    halves = [
        {"usage": None if at else row["usage"], **{name: row[column] for name, column in zip(names, side, strict=True)}}
        for row in rows
        for at, side in enumerate(_SIDES)
    ]
    return tables.table(Rows(["frame", "usage", "lus", "example"], halves), width)
