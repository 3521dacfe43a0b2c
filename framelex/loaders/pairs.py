"""Tables that pair two things: words with their translations, or sentences with theirs."""

from collections.abc import Iterator
from pathlib import Path

from framelex.errors import SourceError
from framelex.loaders.files import open_files
from framelex.loaders.tables.sheets import sheets


def rows(path: Path) -> Iterator[tuple[int, list[str]]]:
    """The rows that have two or more cells, each with its number. A header is one of them."""
    if path.is_dir():
        raise SourceError("this is a folder. Name a CSV, TSV or xlsx file.", file=str(path))
    with open_files(path) as files:
        for file in files:
            for sheet in sheets(file, "utf-8-sig", lambda cells: 0):
                for number, cells in sheet.rows():
                    if len(filled := [cell.strip() for cell in cells if cell.strip()]) > 1:
                        yield number, filled
