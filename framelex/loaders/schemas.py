"""Tables of sentences with their image schemas, such as those of Wachowiak and Gromann (2022)."""

import csv
import re
from collections import Counter
from collections.abc import Iterator, Mapping
from functools import partial
from itertools import islice
from pathlib import Path
from typing import NamedTuple

import regex

from framelex.content import Content, Losses
from framelex.errors import FramelexError, SourceError, did_you_mean, nearest
from framelex.loaders.files import File
from framelex.loaders.formats import Options
from framelex.loaders.tables import sheets
from framelex.records import (
    NO_SCHEMA,
    SEVERAL_LANGUAGES,
    About,
    Record,
    Remark,
    SchemaLabel,
    Sentence,
    clean_name,
    spreadsheet_text,
)
from framelex.spelling import bare, language_tag, schema_name

MAX_TEXT, MAX_NAME = 10_000, 60
LANGUAGES = {
    "arabic": "ar",
    "chinese": "zh",
    "danish": "da",
    "dutch": "nl",
    "english": "en",
    "french": "fr",
    "german": "de",
    "italian": "it",
    "japanese": "ja",
    "korean": "ko",
    "latvian": "lv",
    "mandarin": "zh",
    "polish": "pl",
    "portuguese": "pt",
    "russian": "ru",
    "spanish": "es",
    "swedish": "sv",
    "turkish": "tr",
}
"""The names that a heading, a cell or a file's name may give in place of a code."""
# What a column is read as, and its headings without case and punctuation, the best first.
_HEADINGS = {
    "text": ("text", "sentence", "linguisticexamples", "example", "expression"),
    "schema": ("schema", "schemas", "imageschema", "imageschemas", "imageschemaannotation", "superordinateschema"),
    "language": ("language", "lang"),
    "metaphor": ("metaphor", "conceptualmetaphor"),
    "source_frame": ("sourceframe", "framenetframemetanetframedata"),
    "source": ("source",),
    "status": ("status",),
}
# A workbook's headings are known only once all of it is read, which would slow the import of a large lexicon.
_LARGEST_DETECTED = 2_000_000
_COMPOUNDS = {
    "CENTER-PERIPHERY",
    "PART-WHOLE",
    "SOURCE_PATH_GOAL",
    "UP_DOWN",
    "IN_OUT",
    "NEAR_FAR",
    "FRONT_BACK",
    "LEFT_RIGHT",
    "FULL_EMPTY",
}
_ROMANISED = regex.compile(r"\p{Latin}[^\p{Han}]*[(（\]]\s*(\p{Han}[^\p{Latin}()（）]*)[)）]?")


class _Row(NamedTuple):
    place: str
    number: int
    cells: dict[str, str]
    others: dict[str, str]


def recognises(file: File) -> bool:
    name = file.name.lower()
    if not name.endswith((".csv", ".tsv", ".tab", ".txt", *sheets.WORKBOOKS)):
        return False
    if name.endswith(sheets.WORKBOOKS):
        if file.size > _LARGEST_DETECTED:
            return False
        heads = [row for sheet in sheets.sheets(file, "", len) for _, row in islice(sheet.rows(), sheets.HEADER_ROWS)]
    else:
        heads = [re.split(r"[\t,;|]", line) for line in file.head().splitlines()[: sheets.HEADER_ROWS]]
    # A table of frames or annotations may have a column of schemas too.
    return any(_is_header(row, {}) and "frame" not in map(_bare, row) for row in heads)


def read(files: list[File], options: Options) -> Iterator[Record]:
    for role in options.columns.keys() - _HEADINGS.keys():
        advice = did_you_mean(nearest(role, _HEADINGS), f"Choose from {', '.join(_HEADINGS)}.")
        raise SourceError(f'A column cannot be read as "{role}".{advice}')
    records: list[Record] = []
    sentences: dict[tuple[str | None, str], int] = {}
    seen = set()
    for file in files:
        for row, label, text in _labels(file, options, records):
            if (label.language, text) not in sentences:
                sentences[label.language, text] = len(sentences) + 1
                records.append(Sentence(len(sentences), text))
            label.sentence = sentences[label.language, text]
            if repr(label) in seen:
                records.append(Remark("row", "it repeats an earlier one", f"{row.place}, row {row.number}"))
            else:
                seen.add(repr(label))
                records.append(label)
    languages = {language for language, _ in sentences}
    yield About(SEVERAL_LANGUAGES if len(languages) > 1 else next(iter(languages), options.language))
    yield from records


def _labels(file: File, options: Options, remarks: list[Record]) -> Iterator[tuple[_Row, SchemaLabel, str]]:
    rows = list(_rows(file, options, remarks))
    stated = Counter(_language(row) for row in rows if row.cells.get("language"))
    named = {LANGUAGES[word] for word in re.findall(r"[a-z]+", file.stem.lower()) if word in LANGUAGES}
    usual = named.pop() if len(named) == 1 else options.language
    if usual == SEVERAL_LANGUAGES:
        usual = None
    for row in rows:
        cells, place = row.cells, f"{row.place}, row {row.number}"
        names = _names(cells["schema"])
        if not cells["text"] or not names:
            remarks.append(Remark("row", f"it has no {'image schema' if cells['text'] else 'sentence'}", place))
            continue
        if len(cells["text"]) > MAX_TEXT or max(map(len, names)) > MAX_NAME:
            cause = f"a sentence has up to {MAX_TEXT:,} characters, and a schema's name up to {MAX_NAME}."
            raise sheets.row_error(row.place, row.number, cause)
        if NO_SCHEMA in names and len(set(names)) > 1:
            raise sheets.row_error(row.place, row.number, f"{NO_SCHEMA} does not go with an image schema.")
        language = _language(row) if cells.get("language") else usual
        if not language and not stated:
            cause = "the table does not say its language. Give it, as in --lang fr, or add a column Language."
            raise SourceError(cause, file=row.place)
        if not language:
            language = stated.most_common(1)[0][0]
            remarks.append(Remark("row", "it has no language, so it gets its file's commonest", place, left_out=False))
        text, others = cells["text"], row.others
        if language.startswith("zh") and (match := _ROMANISED.fullmatch(text)):
            text, others = match[1].strip(), others | {"as written": text}
        # MetaNet's frames stand in the same column as FrameNet's, which may be given by their keys.
        kind, _, frame = cells.get("source_frame", "").rpartition(":")
        if kind not in ("", "frame"):
            frame = "" if kind.lower() == "framedata" else frame.strip()
            others = others | {"source domain": cells["source_frame"]}
        said = [value or None for value in (cells.get("metaphor"), frame, cells.get("source"), cells.get("status"))]
        for name in dict.fromkeys(names):
            yield row, SchemaLabel(name, 0, language, said[0], said[1], said[2], said[3], others or None), text


def _names(cell: str) -> list[str]:
    """A slash parts two schemas, as in FORCE/SCALE, unless it joins the halves of one, as in PART/WHOLE."""
    names: list[str] = []
    for written in re.split(r"[;,+|&\n]", cell):
        joined = schema_name(written.replace("/", " "))
        names += [joined] if joined in _COMPOUNDS else map(schema_name, written.split("/"))
    return [name for name in names if name] if cell.upper() not in ("N/A", "#N/A") else []


def _rows(file: File, options: Options, remarks: list[Record]) -> Iterator[_Row]:
    passed_over = []
    found = False
    for sheet in sheets.sheets(file, options.encoding, partial(_known, mapping=options.columns)):
        rows = sheet.rows()
        head = (row for _, row in islice(rows, sheets.HEADER_ROWS) if _is_header(row, options.columns))
        if not (header := next(head, None)):
            passed_over.append(Remark("table", "it has no columns of sentences and image schemas", sheet.name))
            continue
        found, columns = True, _columns(header, options.columns)
        for role in options.columns.keys() - columns.keys():
            raise SourceError(f'there is no column "{options.columns[role]}" to read as {role}.', file=sheet.place)
        titles: dict[str, int] = {}
        for at, title in enumerate(map(clean_name, header)):
            if at not in columns.values():
                titles[title if title and title not in titles else f"{title or 'column'} {at + 1}"] = at
        heading = LANGUAGES.get(_bare(header[columns["text"]]))
        for number, row in sheet.body(rows, header):
            row = [clean_name(cell) for cell in row] + [""] * len(header)
            cells = {role: row[at] for role, at in columns.items()}
            cells["language"] = cells.get("language") or heading or ""
            yield _Row(sheet.place, number, cells, {title: row[at] for title, at in titles.items() if row[at]})
    if not found:
        advice = "Call them Text and Schema, or name them, as in --column text=Satz --column schema=Label."
        raise SourceError(f"there are no columns of sentences and image schemas. {advice}", file=file.place)
    remarks += passed_over


def _columns(header: list[str], mapping: Mapping[str, str]) -> dict[str, int]:
    headings = list(map(_bare, header))
    columns = {}
    for role, usual in _HEADINGS.items():
        given = mapping.get(role, "").strip()
        if given.isdecimal() and 0 < int(given) <= len(header):
            columns[role] = int(given) - 1
        elif places := [headings.index(name) for name in ([_bare(given)] if given else usual) if name in headings]:
            columns[role] = places[0]
    # The sentences may stand under their language's name, before any translation.
    if "text" not in columns | dict(mapping) and (named := [name for name in headings if name in LANGUAGES]):
        columns["text"] = headings.index(named[0])
    return columns


def _known(row: list[str], mapping: Mapping[str, str]) -> int:
    return len(_columns(row, mapping))


def _is_header(row: list[str], mapping: Mapping[str, str]) -> bool:
    return {"text", "schema"} <= _columns(row, mapping).keys()


def _bare(heading: str) -> str:
    return bare(clean_name(heading))


def _language(row: _Row) -> str:
    written = row.cells["language"]
    try:
        return LANGUAGES.get(written.lower()) or language_tag(written)
    except FramelexError as error:
        raise sheets.row_error(row.place, row.number, str(error)) from None


def write(content: Content, path: Path, delimiter: str = ",") -> Losses:
    """A row for each label."""
    labels = content.schema_labels
    if not labels:
        raise FramelexError(f"No sentence of {content.name} is labelled with an image schema.")
    others = list({title: None for some in labels.values() for label in some for title in label.extra or ()})
    losses = content.lexicon_losses() + Counter({"frames": len(content.frames), "LUs": len(content.lus)})
    with path.open("w", encoding="utf-8-sig", newline="") as file:
        table = csv.writer(file, delimiter="\t" if path.suffix.lower() == ".tsv" else delimiter)
        headings = ["Text", "Schema", "Language", "Metaphor", "Source frame", "Source", "Status", *others]
        table.writerow(map(spreadsheet_text, headings))
        for sentence, annotations in (pair for passage in content.passages() for pair in passage.sentences):
            losses["annotations"] += len(annotations)
            losses["sentences with no image schema"] += sentence.key not in labels
            for one in labels.get(sentence.key, ()):
                cells = [sentence.text, one.schema, one.language, one.metaphor, one.source_frame, one.source]
                cells += [one.status, *map((one.extra or {}).get, others)]
                table.writerow(spreadsheet_text(str(cell or "")) for cell in cells)
    return losses
