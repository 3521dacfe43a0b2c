"""Rows as text: an aligned table for people, and JSON, CSV or TSV for programs."""

import re
import textwrap
from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from framelex.cypher import Row, Rows
from framelex.records import spreadsheet_text

_CONTROL = re.compile("[\x00-\x09\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")
# All but Latin, Greek and Cyrillic letters and common punctuation may take no column, or two.
_UNEVEN = re.compile("[^ -\u02ff\u0370-\u0482\u2010-\u2027⟦⟧─→]")
_NARROWEST = 12


def formatted(rows: Rows, format_: str, width: int | None = None) -> str:
    if format_ == "table":
        return "\n".join(table(rows, width))
    if format_ == "json":
        return as_json(rows, indent=True)
    import csv
    import io

    text = io.StringIO()
    writer = csv.writer(text, delimiter="," if format_ == "csv" else "\t", lineterminator="\n")
    writer.writerow(map(spreadsheet_text, rows.columns))
    writer.writerows([_for_spreadsheet(row.get(column)) for column in rows.columns] for row in rows)
    return text.getvalue().removesuffix("\n")


def ends(columns: list[str], format_: str) -> tuple[str, str]:
    """What stands before and after rows that come a chunk at a time."""
    if format_ in ("csv", "tsv"):
        return formatted(Rows(columns, []), format_) + "\n", ""
    return ("[", "\n]\n") if format_ == "json" else ("", "")


def chunk(rows: Rows, format_: str, brief: list[str], first: bool) -> str:
    """Some of those rows. A table shows only the `brief` columns."""
    if not rows:
        return ""
    if format_ == "jsonl":
        return "".join(as_json(row) + "\n" for row in rows)
    if format_ == "json":
        return ("\n" if first else ",\n") + ",\n".join(map(as_json, rows))
    if format_ == "table":
        filled = filled_columns(rows)
        shown = [name for name in brief if name in filled]
        return "".join(line + "\n" for line in table(Rows(shown, rows), header=first))
    return formatted(rows, format_).partition("\n")[2] + "\n"


def streamed(chunks: Iterable[Rows], columns: list[str], format_: str, brief: list[str]) -> Iterator[str]:
    """Nothing is given before the first chunk, so that a fault at the input's start leaves no output."""
    head, tail = ends(columns, format_)
    for number, rows in enumerate(chunks):
        yield head + chunk(rows, format_, brief, not number)
        head = ""
    yield head + tail


def stacked(parts: Mapping[str, list[Row]], column: str) -> Rows:
    """Several tables as one, with the name of each row's table in `column`."""
    rows = [{column: name} | row for name, part in parts.items() for row in part]
    return Rows(list({name: None for row in rows for name in row}), rows)


def matrix(pairs: Rows) -> Rows:
    """The rows of @language_matrix as a square, with the mean usage and the number of shared frames in each cell."""
    names = sorted({row[end] for row in pairs for end in ("one", "other")})
    square: dict[str, Row] = {name: {"": name} | dict.fromkeys(names) for name in names}
    for row in pairs:
        usage = "–" if row["usage"] is None else f"{row['usage']:.2f}"
        square[row["one"]][row["other"]] = square[row["other"]][row["one"]] = f"{usage} ({row['shared']:,})"
    return Rows(["", *names], list(square.values()))


def as_json(value: Any, indent: bool = False) -> str:
    import orjson

    return orjson.dumps(value, default=str, option=orjson.OPT_INDENT_2 if indent else None).decode()


def harmless(text: str) -> str:
    """Text that a terminal shows, and does not obey."""
    return _CONTROL.sub(lambda match: " " if match[0] in "\t\r" else ascii(match[0])[1:-1], text)


def cell(value: Any) -> str:
    """A value as a person reads it."""
    match value:
        case None:
            return ""
        case bool():
            return "true" if value else "false"
        case float():
            return f"{value:.3f}"
        case [float(), *_] if len(value) > 32:
            return f"({len(value)} numbers)"
        case list():
            return ", ".join(f"[{cell(item)}]" if isinstance(item, list) else cell(item) for item in value)
        case dict():
            shown = (f"{name}: {cell(item)}" for name, item in value.items() if name not in ("extra", "words"))
            return "{" + ", ".join(shown) + "}"
    return str(value)


def filled_columns(rows: list[Row]) -> list[str]:
    return [name for name in rows[0] if any(row[name] is not None for row in rows)] if rows else []


def is_numeric(rows: Rows, column: str) -> bool:
    return {type(row.get(column)) for row in rows} - {type(None)} <= {int, float}


def table(rows: Rows, width: int | None = None, *, header: bool = True) -> Iterator[str]:
    """The lines of a table. Where it would be wider than `width`, its widest columns are wrapped."""
    if not rows.columns:
        return
    lines = [[cell(row.get(column)) for column in rows.columns] for row in rows]
    lines = [[" ".join(harmless(text).splitlines()) for text in line] for line in [rows.columns] * header + lines]
    widths = [max(map(width_of, column)) for column in zip(*lines, strict=True)]
    while width and widths and sum(widths) + 2 * len(widths) - 2 > width and max(widths) > _NARROWEST:
        # The first column names the row, and is wrapped last.
        widest = max(range(len(widths)), key=lambda at: (widths[at] > _NARROWEST, widths[at] / (1 if at else 3)))
        widths[widest] -= max(1, (widths[widest] - width) // 2)
    right = [is_numeric(rows, column) for column in rows.columns]
    if header:
        lines.insert(1, ["─" * size for size in widths])
    for line in lines:
        pieces = [_wrapped(text, size) for text, size in zip(line, widths, strict=True)]
        for at in range(max(map(len, pieces))):
            texts = (piece[at] if at < len(piece) else "" for piece in pieces)
            yield "  ".join(map(padded, texts, widths, right, strict=False)).rstrip()


def _for_spreadsheet(value: Any) -> Any:
    if isinstance(value, list | dict):
        return as_json(value)
    return spreadsheet_text(value) if isinstance(value, str) else value


def width_of(text: str) -> int:
    if not _UNEVEN.search(text):
        return len(text)
    from wcwidth import wcswidth

    return max(0, int(wcswidth(text)))


def _wrapped(text: str, width: int) -> list[str]:
    size = width_of(text)
    return [text] if size <= width else textwrap.wrap(text, max(1, width * len(text) // size))


def padded(text: str, width: int, right: bool) -> str:
    padding = " " * (width - width_of(text))
    return padding + text if right else text + padding
