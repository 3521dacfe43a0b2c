"""Paraphrases as people write them: in TOML, in a table, or on the command line. docs/paraphrases.md has the forms."""

import re
import tomllib
from collections.abc import Iterator, Mapping
from contextlib import suppress
from itertools import islice
from pathlib import Path
from typing import Any

import orjson

from framelex import progress
from framelex.errors import FramelexError, SourceError, did_you_mean, nearest, place
from framelex.loaders.files import File, open_files
from framelex.loaders.tables import rows as table_rows
from framelex.loaders.tables.columns import Table, fold
from framelex.loaders.tables.sheets import HEADER_ROWS, Sheet, row_error, sheets
from framelex.records import Paraphrase, SideCondition, clean_name
from framelex.spelling import language_tag

# FrameNet 1.7 licenses 800 paraphrases, and its largest frame has 32 FEs.
MAX_PARAPHRASES = 50_000
MAX_BYTES = 20_000_000
MAX_FIELD = 10_000

_FIELDS = {
    "from": "from, from frame, frame, frame 1",
    "to": "to, to frame, other frame, frame 2",
    "via": "via, helper, helper frame",
    "roles": "roles, role, role mapping, mapping",
    "when": "when, conditions, condition, side conditions, side condition",
    "languages": "languages, language, lang",
    "source": "source",
    "note": "note, notes, comment",
}
_HEADINGS = {fold(heading): name for name, headings in _FIELDS.items() for heading in headings.split(",")}
# `paraphrase list` prints these, and framelex sets them itself.
_PRINTED = ("", "id", "origin", "relation")
_MAPS_TO = re.compile(r"<->|->|=>|[=→↔]")
_LANGUAGES = re.compile(r" in ((?:[A-Za-z]{2,3}(?:[-_]\w{1,8})*(?:[ ,]+|$))+)$")

Entry = tuple[Paraphrase, str | None]
"""With the place where it is written."""


def read(path: Path, encoding: str, resource: str | None) -> list[Entry]:
    """`resource` has the frames that are written without one."""
    if path.is_dir():
        raise SourceError("this is a folder. Name a TOML, CSV, TSV or xlsx file.", file=str(path))
    entries: list[Entry] = []
    with open_files(path) as files:
        for file in files:
            if file.size > MAX_BYTES:
                raise SourceError(f"larger than the limit of {MAX_BYTES / 1e6:.0f} MB.", file=file.place)
            is_toml = file.name.lower().endswith(".toml") or "[[paraphrase" in file.head()
            for fields, where in (_toml if is_toml else _table)(file, encoding):
                if len(entries) == MAX_PARAPHRASES:
                    raise SourceError(f"more than the limit of {MAX_PARAPHRASES:,} paraphrases.", file=file.place)
                try:
                    entries.append((parse(fields, resource), where))
                except FramelexError as error:
                    raise SourceError(str(error), file=where) from None
    if not entries:
        raise SourceError("there is no paraphrase here.", file=str(path))
    return entries


def parse(fields: Mapping[str, object], resource: str | None = None) -> Paraphrase:
    """A field with several values is a list, or text with a semicolon or a line break between them."""
    given: dict[str, list[str]] = {name: [] for name in _FIELDS}
    for heading, value in fields.items():
        if fold(heading) not in _HEADINGS:
            advice = did_you_mean(nearest(heading, _FIELDS), f"It has {', '.join(_FIELDS)}.")
            raise SourceError(f'A paraphrase has no "{heading}".{advice}')
        given[_HEADINGS[fold(heading)]] += _texts(heading, value)
    start = _frame("from", given["from"], resource)
    own = start.partition(":")[0]
    return Paraphrase(
        start,
        _frame("to", given["to"], resource or own),
        _frame("via", given["via"], resource or own) if given["via"] else None,
        [_role_pair(text) for text in _split(given["roles"], ";,")],
        [_condition(text) for text in _split(given["when"], ";")],
        _languages(given["languages"]),
        source=clean_name("\n".join(given["source"])) or None,
        note=clean_name("\n".join(given["note"])) or None,
    )


def _texts(heading: str, value: object) -> list[str]:
    if isinstance(value, str) and value.lstrip().startswith("["):
        with suppress(orjson.JSONDecodeError):
            listed = orjson.loads(value)
            value = listed if all(isinstance(one, str) for one in listed) else value
    if isinstance(value, dict):
        value = [f"{one} = {other}" if isinstance(other, str) else None for one, other in value.items()]
    texts: list[Any] = list(value) if isinstance(value, list | tuple) else [value or ""]
    if not all(isinstance(text, str) for text in texts):
        raise SourceError(f'"{heading}" takes text in quotes, or a list of such.')
    if sum(map(len, texts)) > MAX_FIELD:
        raise SourceError(f'"{heading}" is longer than the limit of {MAX_FIELD:,} characters.')
    return [text for text in texts if text.strip()]


def _split(texts: list[str], separators: str) -> list[str]:
    parts = (" ".join(part.split()) for text in texts for part in re.split(f"[{separators}\r\n]", text))
    return [clean_name(part) for part in parts if part]


def _frame(field: str, texts: list[str], resource: str | None) -> str:
    if len(texts) != 1:
        raise SourceError(f'"{field}" needs one frame, as in fn17:Labeling.')
    name = clean_name(texts[0])
    if ":" not in name and not resource:
        raise SourceError(f'"{name}" names no resource. Write its key, as in fn17:{name}, or give --resource.')
    return name if ":" in name else f"{resource}:{name}"


def _role_pair(text: str) -> tuple[str, str]:
    names = [name.strip() for name in _MAPS_TO.split(text)]
    if len(names) != 2 or not all(names):
        raise SourceError(f'"{text}" does not map one role to another, as in Speaker = Communicator.')
    if "+" in text:
        raise SourceError(f'"{text}" joins roles, which a side condition says: granularity {text}')
    return names[0], names[1]


def _condition(text: str) -> SideCondition:
    languages = _LANGUAGES.search(text)
    kind, _, roles = re.sub(r"^(\w+) ?[:=]", r"\1 ", text[: languages.start() if languages else None]).partition(" ")
    sides = [[name.strip() for name in side.split("+") if name.strip()] for side in _MAPS_TO.split(roles)]
    if len(sides) > 2:
        raise SourceError(f'"{text}" has more than one =. Put a semicolon between two conditions.')
    tags = _languages([languages[1]] if languages else [])
    return SideCondition(kind.lower(), sides[0], sides[1] if len(sides) > 1 else [], tags)


def _languages(texts: list[str]) -> list[str]:
    return sorted({language_tag(tag) for tag in _split(texts, ";, ")})


def _toml(file: File, encoding: str) -> Iterator[tuple[Mapping[str, object], str]]:
    with file.text(encoding) as stream:
        text = stream.read().lstrip("\ufeff").replace("\xa0", " ")
    try:
        document = tomllib.loads(text)
    except (tomllib.TOMLDecodeError, RecursionError) as error:
        advice = ' Text stands between straight quotes, as in from = "fn17:Labeling".'
        raise SourceError(f"not TOML: {error}.{advice * ('value' in str(error))}", file=file.place) from None
    entries = document.pop("paraphrase", [])
    if document or not isinstance(entries, list) or not all(isinstance(entry, dict) for entry in entries):
        raise SourceError("each paraphrase starts with the line [[paraphrase]].", file=file.place)
    lines = (number for number, line in enumerate(text.split("\n"), 1) if re.match(r"\s*\[\[\s*paraphrase\s*]]", line))
    return ((entry, place(file.place, next(lines, None))) for entry in entries)


def _table(file: File, encoding: str) -> Iterator[tuple[Mapping[str, object], str]]:
    tables = [table for sheet in sheets(file, encoding, _known) if (table := _find_table(sheet))]
    if not tables:
        cause = 'there is neither a table with the columns "from" and "to", nor a line [[paraphrase]].'
        raise SourceError(cause, file=file.place)
    for table in tables:
        for row in table_rows.rows(table):
            cells = {name: row.name(name) for name in ("from", "to", "via")}
            yield {name: row.text(name) for name in table.columns} | cells, f"{table.sheet.place}, row {row.number}"


def _known(cells: list[str]) -> int:
    return len({_HEADINGS.get(fold(cell)) for cell in cells} - {None})


def _find_table(sheet: Sheet) -> Table | None:
    for number, headings in islice(sheet.rows(), HEADER_ROWS):
        names = [_HEADINGS.get(fold(heading)) for heading in headings]
        if "from" not in names or "to" not in names:
            continue
        for heading, name in zip(headings, names, strict=True):
            if name and names.count(name) > 1:
                cause = f'two columns hold "{name}". Use one, with a semicolon between its values.'
                raise row_error(sheet.place, number, cause)
            # A misspelt heading would silently drop the conditions.
            if not name and fold(heading) not in _PRINTED and (near := nearest(fold(heading), _HEADINGS)):
                advice = did_you_mean([_HEADINGS[near[0]]])
                raise row_error(sheet.place, number, f'a paraphrase has no "{heading.strip()}".{advice}')
        columns = {name: at for at, name in enumerate(names) if name}
        if unused := [
            h.strip() for h, name in zip(headings, names, strict=True) if not name and fold(h) not in _PRINTED
        ]:
            progress.note(f"{sheet.place}: these columns are not read: {', '.join(unused)}")
        return Table(sheet, "paraphrases", number, headings, columns, frozenset())
    return None
