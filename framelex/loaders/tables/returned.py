"""A spreadsheet that framelex has written and people have filled in, as rows by heading."""

from collections.abc import Collection, Iterator
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from framelex import progress
from framelex.errors import SourceError
from framelex.loaders.files import open_files
from framelex.loaders.tables.sheets import HEADER_ROWS, Sheet, row_error, sheets
from framelex.spelling import bare

MAX_ROWS = 300_000


class Line(NamedTuple):
    place: str
    cells: dict[str, str]
    """By heading, of the columns that its sheet has."""


def read(path: Path, encoding: str, headings: Collection[str], needed: Collection[str]) -> list[Line]:
    """A header has at least two of `headings`, one of them among those `needed`. Other columns are people's own."""
    if path.is_dir():
        raise SourceError("this is a folder. Name an xlsx, ods, CSV or TSV file.", file=str(path))
    known = {bare(heading): heading for heading in headings}
    lines: list[Line] = []
    headed = False
    with open_files(path) as files:
        for sheet in (s for file in files for s in sheets(file, encoding, lambda cells: len(_named(cells, known)))):
            rows = sheet.rows()
            for number, cells in islice(rows, HEADER_ROWS):
                columns = _named(cells, known)
                if len(columns) > 1 and not set(needed).isdisjoint(columns.values()):
                    lines += islice(_lines(sheet, number, cells, columns, rows), MAX_ROWS + 1 - len(lines))
                    headed = True
                    break
            else:
                progress.note(f"{sheet.name} has no header that framelex knows, and is not read.")
    if not headed:
        raise SourceError(f"there is no header with the column {' or '.join(needed)}.", file=str(path))
    if len(lines) > MAX_ROWS:
        raise SourceError(f"more than the limit of {MAX_ROWS:,} rows.", file=str(path))
    return lines


def _lines(
    sheet: Sheet, start: int, header: list[str], columns: dict[int, str], rows: Iterator[tuple[int, list[str]]]
) -> Iterator[Line]:
    names = list(columns.values())
    if repeated := [name for name in names if names.count(name) > 1]:
        raise row_error(sheet.place, start, f"two columns are headed {repeated[0]}.")
    if others := [heading.strip() for at, heading in enumerate(header) if at not in columns and heading.strip()]:
        progress.note(f"{sheet.name}: these columns are not read: {', '.join(others)}")
    for number, cells in sheet.body(rows, header):
        found = {name: cells[at].strip() if at < len(cells) else "" for at, name in columns.items()}
        if any(found.values()):
            yield Line(f"{sheet.name}, row {number}", found)


def _named(cells: list[str], known: dict[str, str]) -> dict[int, str]:
    return {at: known[bare(cell)] for at, cell in enumerate(cells) if bare(cell) in known}
