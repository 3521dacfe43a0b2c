"""The rows of a text file or of each sheet of a workbook, as text."""

import csv
import io
import re
import zipfile
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import chain, islice

from framelex.errors import SourceError
from framelex.loaders.files import File
from framelex.records import FORMULA

# FrameNet 1.7 has 600,000 rows of annotations, and its longest definition 6,000 characters.
MAX_ROWS = 20_000_000
MAX_COLUMNS = 16_384
MAX_CELL = 1_000_000
MAX_LINE = 10_000_000
MAX_UNPACKED_BYTES = 2_000_000_000
MAX_SHEET_CELLS = 60_000_000
WORKBOOKS = (".xlsx", ".xlsm", ".xls", ".ods")
HEADER_ROWS = 50
"""The header is looked for in this many rows that are not empty."""
_SEPARATORS = "\t,;|"
_CELL_NAME = re.compile(rb"""<(?:\w+:)?c\s[^<>]{0,200}?\br=["']([A-Za-z]{1,3})(\d{1,9})""")

Rows = Iterator[tuple[int, list[str]]]
"""The rows that are not empty, each with the number that a spreadsheet shows."""


@dataclass(frozen=True)
class Sheet:
    place: str
    name: str
    """What a summary calls it."""
    rows: Callable[[], Rows]
    is_text: bool

    def body(self, rows: Rows, header: list[str]) -> Rows:
        """The rows that follow a header, none of them wider than it."""
        for number, cells in rows:
            # Files that were joined together repeat their header, and one copied from Markdown ends in a fence.
            if cells == header or cells == ["```"]:
                continue
            if self.is_text and any(map(str.strip, cells[len(header) :])):
                cause = f"it has {len(cells)} cells and the header {len(header)}. Quote a cell that has the separator."
                raise row_error(self.place, number, cause)
            yield number, cells


def sheets(file: File, encoding: str, known: Callable[[list[str]], int]) -> Iterator[Sheet]:
    """`known` counts the headings that it recognises in a row, which tells the separator."""
    if file.name.lower().endswith(WORKBOOKS):
        yield from _workbook(file)
    else:
        yield Sheet(file.place, file.name, partial(_text_rows, file, encoding, known), True)


def _text_rows(file: File, encoding: str, known: Callable[[list[str]], int]) -> Rows:
    csv.field_size_limit(max(MAX_CELL, csv.field_size_limit()))
    with file.text(encoding, newline="") as stream:
        lines = _lines(iter(partial(stream.readline, MAX_LINE), ""), file)
        head = list(islice(lines, 20 * HEADER_ROWS))
        skipped = 0
        if head:
            head[0] = head[0].lstrip("\ufeff")
        if head and (stated := re.fullmatch(r'"?sep=([^"\r\n])"?[,;\t ]*\s*', head[0], re.IGNORECASE)):
            separator, head, skipped = stated[1], head[1:], 1
        else:
            separator = max(_SEPARATORS, key=lambda candidate: _fit(head, candidate, known))
        source: Iterable[str] = chain(head, lines)
        # Tab-separated files are often written without any quoting, and then a sentence may start with a quote.
        if separator == "\t" and _is_unquoted(file, encoding):
            rows: Iterator[list[str]] = (line.rstrip("\r\n").split("\t") for line in source)
        else:
            spaced = any(f'{separator} "' in line for line in head)
            rows = csv.reader(source, delimiter=separator, strict=True, skipinitialspace=spaced)
        number = skipped
        try:
            for number, row in enumerate(rows, skipped + 1):
                if number > MAX_ROWS or len(row) > MAX_COLUMNS:
                    cause = f"more than the limit of {MAX_ROWS:,} rows or {MAX_COLUMNS:,} columns."
                    raise row_error(file.place, number, cause)
                if max(map(len, row), default=0) > MAX_CELL:
                    raise csv.Error("limit")
                if any(map(str.strip, row)):
                    yield number, [cell[1:] if cell[:1] == "'" and FORMULA.match(cell) else cell for cell in row]
        except csv.Error as error:
            cause = 'a cell opens with " and does not end with one. Inside a quoted cell, write " twice.'
            if "limit" in str(error):
                cause = f'a cell is longer than the limit of {MAX_CELL:,} characters. Is a closing " missing?'
            raise row_error(file.place, number + 1, cause) from error


def row_error(place: str, number: int, cause: str) -> SourceError:
    error = SourceError(cause, file=f"{place}, row {number}")
    error.file, error.line = place, number
    return error


def _lines(lines: Iterable[str], file: File) -> Iterator[str]:
    for number, line in enumerate(lines, 1):
        if len(line) >= MAX_LINE:
            raise SourceError(f"longer than the limit of {MAX_LINE:,} characters.", file=file.place, line=number)
        if number == 1 and line.count("\0") > len(line) // 3:
            cause = "not text in this encoding. Save it as UTF-8, or name its encoding, as in --encoding utf-16."
            raise SourceError(cause, file=file.place)
        yield line


def _fit(head: list[str], separator: str, known: Callable[[list[str]], int]) -> tuple[int, int]:
    rows = [line.split(separator) for line in islice(filter(str.strip, head), HEADER_ROWS)]
    return max(map(known, rows), default=0), sum(len(row) > 1 for row in rows)


def _is_unquoted(file: File, encoding: str) -> bool:
    with file.text(encoding, newline="") as stream:
        lines = _lines(iter(partial(stream.readline, MAX_LINE), ""), file)
        try:
            for _ in islice(csv.reader(lines, delimiter="\t", strict=True), MAX_ROWS):
                pass
        except csv.Error:
            return True
    return False


def _workbook(file: File) -> Iterator[Sheet]:
    from python_calamine import CalamineWorkbook

    data = file.read()
    try:
        _check_size(file, data)
        workbook = CalamineWorkbook.from_filelike(io.BytesIO(data))
        merges = not file.name.lower().endswith(".ods")
        loaded = [(name, workbook.get_sheet_by_name(name, load_merged_cells=merges)) for name in workbook.sheet_names]
    except SourceError, KeyboardInterrupt, SystemExit:
        raise
    except BaseException as error:  # A panic in calamine's Rust is no Exception.
        raise SourceError(f"cannot be read as a workbook ({error}).", file=file.place) from error
    for name, sheet in loaded:
        if sheet.height:
            ranges, left = (merges and sheet.merged_cell_ranges) or [], (sheet.start or (0, 0))[1]
            merged = {(top + 1, column - left): bottom + 1 for (top, column), (bottom, _) in ranges if bottom > top}
            rows = partial(_sheet_rows, sheet.iter_rows, merged)
            yield Sheet(f"{file.place}, sheet {name}", f"{file.name}, sheet {name}", rows, False)


def _check_size(file: File, data: bytes) -> None:
    if not data.startswith(b"PK"):
        return
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        if sum(member.file_size for member in archive.infolist()) > MAX_UNPACKED_BYTES:
            raise SourceError(f"unpacks to more than the limit of {MAX_UNPACKED_BYTES / 1e9:.0f} GB.", file=file.place)
        # calamine holds the whole rectangle, so two cells far apart could take any amount of memory.
        for member in archive.infolist():
            columns = rows = 0
            with archive.open(member) as stream:
                rest = b""
                while chunk := stream.read(1 << 22):
                    if cells := _CELL_NAME.findall(rest + chunk):
                        letters, numbers = map(set, zip(*cells, strict=True))
                        columns = max(columns, *map(_column_number, letters))
                        rows = max(rows, *map(int, numbers))
                    rest = chunk[-256:]
                    if columns * rows > MAX_SHEET_CELLS:
                        cause = f"a sheet spans more than the limit of {MAX_SHEET_CELLS:,} cells."
                        raise SourceError(f"{cause} Is there a stray cell far from the table?", file=file.place)


def _column_number(letters: bytes) -> int:
    return sum((letter - 64) * 26**place for place, letter in enumerate(reversed(letters.upper())))


def _sheet_rows(rows: Callable[[], Iterable[Sequence[object]]], merged: dict[tuple[int, int], int]) -> Rows:
    """A cell that is merged downwards, as a frame beside its LUs, is in every row down to the one in `merged`."""
    above: dict[int, tuple[str, int]] = {}
    for number, row in enumerate(rows(), 1):
        cells = [cell if isinstance(cell, str) else _as_text(cell) for cell in row]
        for column in range(len(cells)) if merged else ():
            if last := merged.get((number, column)):
                above[column] = cells[column], last
            elif column in above and number <= above[column][1]:
                cells[column] = above[column][0]
        if any(map(str.strip, cells)):
            yield number, cells


def _as_text(value: object) -> str:
    return str(int(value)) if isinstance(value, float) and value.is_integer() else str(value)
