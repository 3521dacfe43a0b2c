"""Raw text as a stream of sentences: from a string, text files, a table's column or JSON Lines."""

import csv
import hashlib
import io
import re
import sys
from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from itertools import islice
from pathlib import Path
from typing import IO, NamedTuple

import orjson

from framelex.errors import SourceError, did_you_mean, nearest
from framelex.loaders.files import File, open_files
from framelex.loaders.tables import sheets

BLOCK = 1 << 15
# A longer sentence is cut at a space, so that the encoder reads it in one piece.
MAX_SENTENCE_BYTES = 750
DEFAULT_COLUMN = "text"
_TABLES = (".csv", ".tsv", *sheets.WORKBOOKS)
_JSON_LINES = (".jsonl", ".ndjson", ".json")
_PARAGRAPH = re.compile(r"\n[^\S\n]*\n|\r\r|\u2029")


class Piece(NamedTuple):
    """A sentence. `start` counts the characters before it in its file, or in its cell or field."""

    text: str
    start: int
    file: str | None = None
    row: int | None = None


def from_text(text: str, language: str, file: str | None = None, row: int | None = None) -> Iterator[Piece]:
    return _sentences((text[start : start + BLOCK] for start in range(0, len(text), BLOCK)), language, file, row)


def from_stream(stream: IO[str], language: str, column: str | None, place: str) -> Iterator[Piece]:
    """With a `column`, the stream holds JSON Lines."""
    if column:
        return _json_lines(stream, language, column, place)
    return _sentences(iter(partial(stream.read, BLOCK), ""), language, place, None)


def from_standard_input(language: str, column: str | None, encoding: str) -> Iterator[Piece]:
    try:
        stream = io.TextIOWrapper(sys.stdin.buffer, encoding, newline="")
        yield from (piece._replace(file=None) for piece in from_stream(stream, language, column, "standard input"))
    except UnicodeError as error:
        cause = f"not {encoding.removesuffix('-sig')} text. Name its encoding, as in --encoding cp1252."
        raise SourceError(cause, file="standard input") from error


def from_files(paths: Sequence[Path], language: str, column: str | None, encoding: str) -> Iterator[Piece]:
    for file in _files(paths):
        yield from from_file(file, language, column, encoding)


def from_file(file: File, language: str, column: str | None, encoding: str) -> Iterator[Piece]:
    name = file.name.lower()
    if name.endswith(_TABLES) or (column and not name.endswith(_JSON_LINES)):
        yield from _table(file, language, column or DEFAULT_COLUMN, encoding)
        return
    with file.text(encoding, newline="") as stream:
        field = (column or DEFAULT_COLUMN) if name.endswith(_JSON_LINES) else None
        yield from from_stream(stream, language, field, file.place)


def digest(paths: Sequence[Path]) -> list[tuple[str, str]]:
    found = []
    for file in _files(paths):
        with file.open() as stream:
            found.append((file.place, hashlib.file_digest(stream, "sha256").hexdigest()))  # type: ignore[call-overload]
    return found


def _files(paths: Sequence[Path]) -> Iterator[File]:
    for path in paths:
        with open_files(path) as files:
            yield from files


def _json_lines(stream: IO[str], language: str, field: str, place: str) -> Iterator[Piece]:
    for number, line in enumerate(iter(partial(stream.readline, sheets.MAX_LINE), ""), 1):
        if len(line) >= sheets.MAX_LINE:
            raise SourceError(f"longer than the limit of {sheets.MAX_LINE:,} characters.", file=place, line=number)
        if not line.strip():
            continue
        try:
            record = orjson.loads(line)
        except orjson.JSONDecodeError as error:
            raise SourceError(
                f"not JSON Lines, with a record on each line ({error.msg}).", file=place, line=number
            ) from error
        if isinstance(record, dict):
            names = list(record)
            if field not in names and len(found := _matching(names, field)) != 1:
                raise SourceError(_lacks("field", field, names), file=place, line=number)
            record = record[field if field in names else names[found[0]]]
        if not isinstance(record, str | None):
            raise SourceError(f'"{field}" is not text.', file=place, line=number)
        yield from from_text(record or "", language, place, number)


def _table(file: File, language: str, column: str, encoding: str) -> Iterator[Piece]:
    headings: list[str] = []
    seen = False
    for sheet in sheets.sheets(file, encoding, lambda row: len(_matching([cell.strip('" ') for cell in row], column))):
        rows = sheet.rows()
        for _, (number, row) in zip(range(sheets.HEADER_ROWS), rows, strict=False):
            headings = max(headings, [cell for cell in row if cell.strip()], key=len)
            if len(found := _matching(row, column)) > 1:
                raise sheets.row_error(sheet.place, number, f'two columns are called "{column}".')
            if found:
                seen = True
                if len(row) == 1 and sheet.is_text:
                    yield from _only_column(file, number, language, encoding)
                    break
                for at, cells in sheet.body(rows, row):
                    yield from from_text("".join(cells[found[0] : found[0] + 1]), language, sheet.place, at)
    if headings and not seen:
        raise SourceError(_lacks("column", column, headings), file=file.place)


def _only_column(file: File, header: int, language: str, encoding: str) -> Iterator[Piece]:
    """With one column there is no separator, so a comma or a semicolon belongs to the text."""
    with file.text(encoding, newline="") as stream:
        number = header
        try:
            for number, row in islice(enumerate(csv.reader(stream, delimiter="\0", strict=True), 1), header, None):
                yield from from_text("".join(row), language, file.place, number)
        except csv.Error as error:
            cause = 'a cell opens with " and does not end with one. A list of sentences is read best as a .txt file.'
            raise sheets.row_error(file.place, number + 1, cause) from error


def _matching(names: list[str], wanted: str) -> list[int]:
    return [at for at, name in enumerate(names) if name.strip().casefold() == wanted.strip().casefold()]


def _lacks(what: str, name: str, names: list[str]) -> str:
    listed = ", ".join(one[:30] for one in names[:12])
    return f'there is no {what} "{name}".{did_you_mean(nearest(name, names), f"Name one of {listed} with --column.")}'


def _sentences(blocks: Iterable[str], language: str, file: str | None, row: int | None) -> Iterator[Piece]:
    """The last sentence of a block may go on in the next, so it waits."""
    rest, offset = "", 0
    for block in blocks:
        if "\0" in block or not _is_text(block):
            advice = "Save it as UTF-8, or name its encoding, as in --encoding utf-16."
            raise SourceError(f"this is not plain text. {advice}", file=file, line=row)
        rest += block
        *whole, (last, _) = list(_spans(rest, language)) or [(len(rest), 0)]
        yield from (Piece(rest[start:end], offset + start, file, row) for start, end in whole)
        rest, offset = rest[last:], offset + last
        if len(rest) > BLOCK:
            # Only blank space can make it so long, and that ends the sentence.
            yield Piece(rest.rstrip(), offset, file, row)
            rest, offset = "", offset + len(rest)
    if rest.strip():
        yield Piece(rest.rstrip(), offset, file, row)


def _is_text(text: str) -> bool:
    return not re.search("[\ud800-\udfff]", text)


def _spans(text: str, language: str) -> Iterator[tuple[int, int]]:
    import sentencex

    offset = 0
    for end in [*(match.end() for match in _PARAGRAPH.finditer(text)), len(text)]:
        paragraph = re.sub(r"\s", " ", text[offset:end])
        ends = [sentence["end_index"] for sentence in sentencex.get_sentence_boundaries(language, paragraph)]
        for start, stop in zip([0, *ends], [*ends, len(paragraph)], strict=True):
            yield from _cut(paragraph, start, stop, offset)
        offset = end


def _cut(text: str, start: int, end: int, offset: int) -> Iterator[tuple[int, int]]:
    while start < end:
        head = text[start : min(end, start + MAX_SENTENCE_BYTES)].encode()[:MAX_SENTENCE_BYTES].decode(errors="ignore")
        if start + len(head) < end and (space := head.rfind(" ")) > len(head) // 2:
            head = head[:space]
        if head.strip():
            yield offset + start + len(head) - len(head.lstrip()), offset + start + len(head.rstrip())
        start += len(head)
