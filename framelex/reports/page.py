"""HTML pages. Each is one file, and everything in it that comes from the lexicon is escaped."""

import re
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, Any

import jinja2
from markupsafe import Markup, escape

from framelex import cypher, folders
from framelex.errors import FramelexError
from framelex.reports import crosslingual, plots, tables

if TYPE_CHECKING:
    from framelex.reports.comparability import Report

_MEASURES = {name.lower(): name for name in ("IWC", "IBC", "ICl", "XWC", "XBC", "XCl")}
_SIGNATURE = '<meta name="generator" content="framelex">'


def comparability(report: Report) -> str:
    scatter, chart = (
        plots.comparability(report.tables["links"]),
        plots.frame_map(report.tables["frame_map"], report.b["key"]),
    )
    return render("comparability.html", report=report, scatter=scatter, map=chart, matrix=tables.matrix)


def render(template: str, **values: Any) -> str:
    return _templates().get_template(template).render(values)


def save(path: Path, html: str, overwrite: bool) -> None:
    """Without `overwrite`, it replaces no file but an earlier page of framelex's."""
    if path.is_file() and not overwrite and not is_ours(path):
        raise FramelexError(
            "this file is not a report, so it is kept. Choose another name, or add --force.", file=str(path)
        )
    with folders.replacing(path) as draft:
        draft.write_text(html, encoding="utf-8")


def is_ours(path: Path) -> bool:
    with path.open("rb") as file:
        start = file.read(1000)
    return not start or _SIGNATURE.encode() in start


@cache
def _templates() -> jinja2.Environment:
    environment = jinja2.Environment(
        loader=jinja2.PackageLoader("framelex.reports"),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.globals |= {"signature": Markup(_SIGNATURE), "named": cypher.named, "is_numeric": tables.is_numeric}
    environment.globals["filled_columns"] = tables.filled_columns
    environment.filters |= {"cell": _cell, "heading": _heading}
    environment.filters |= {"relation_name": crosslingual.relation_name, "first_line": crosslingual.first_line}
    return environment


def _cell(value: Any) -> Markup:
    """The queries put a target between ⟦ and ⟧. A long name may break after an underscore."""
    text = str(escape(tables.cell(value)))
    return Markup(re.sub("⟦([^⟦⟧]*)⟧", r"<mark>\1</mark>", text).replace("_", "_<wbr>"))


def _heading(column: str) -> str:
    if column in _MEASURES:
        return _MEASURES[column]
    words = re.sub("(?<=[a-z])(?=[A-Z])", " ", column).lower()
    return re.sub(r"\b(lu|fe|f1)(s?)\b", lambda match: match[1].upper() + match[2], words)
