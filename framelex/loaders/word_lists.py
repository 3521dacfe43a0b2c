"""Lists of words: one on each line, or a column of a table."""

from collections.abc import Iterator
from itertools import chain, islice
from os import PathLike
from pathlib import Path

from framelex.errors import SourceError
from framelex.loaders import codec
from framelex.loaders.files import open_files
from framelex.loaders.tables import sheets
from framelex.records import NOT_IN_XML, clean_name

MAX_WORDS = 200_000
MAX_LENGTH = 100
_HEADINGS = ("word", "words", "lemma", "lemmas", "lu")


def read(path: str | PathLike[str], *, column: str | None = None, encoding: str = "utf-8") -> list[str]:
    """The words, each once. A table's are in its `column`, or in one called word, lemma or LU, or else in its first."""
    location = Path(path).expanduser()
    headings = (column.strip().casefold(),) if column else _HEADINGS
    found: dict[str, None] = {}
    with open_files(location) as files:
        for file in files:
            for sheet in sheets.sheets(file, codec(encoding), lambda row: len(_places(row, headings))):
                for number, word in _cells(sheet, headings, column):
                    found[word] = None
                    if len(word) > MAX_LENGTH or len(found) > MAX_WORDS:
                        cause = f"a list has up to {MAX_WORDS:,} words of up to {MAX_LENGTH} characters, one a line."
                        raise sheets.row_error(sheet.place, number, cause)
    if not found:
        raise SourceError("there are no words here.", file=str(location))
    return list(found)


def _cells(sheet: sheets.Sheet, headings: tuple[str, ...], column: str | None) -> Iterator[tuple[int, str]]:
    rows = sheet.rows()
    head, place = list(islice(rows, sheets.HEADER_ROWS)), 0
    for at, (_, row) in enumerate(head):
        # Further down a plain list, "word" is one of the words.
        if (places := _places(row, headings)) and (column or not at or sum(map(bool, map(str.strip, row))) > 1):
            head, place = head[at + 1 :], places[0]
            break
    else:
        if column:
            raise SourceError(f'there is no column "{column}".', file=sheet.place)
    for number, row in chain(head, rows):
        word = clean_name(" ".join("".join(row[place : place + 1]).split()))
        if not column and not place and (word[:1].isdecimal() or not word) and any(map(str.isalpha, "".join(row[1:]))):
            raise sheets.row_error(sheet.place, number, 'the first cell is no word. Head the words\' column "word".')
        if NOT_IN_XML.search(word):
            raise sheets.row_error(sheet.place, number, "the word has a control character.")
        if any(map(str.isalnum, word)) and not word.startswith("#"):
            yield number, word


def _places(row: list[str], headings: tuple[str, ...]) -> list[int]:
    cells = [cell.strip().strip('"').casefold() for cell in row]
    return [cells.index(heading) for heading in headings if heading in cells]
