"""Read tables into records."""

import re
from collections.abc import Iterator
from functools import partial

from framelex.errors import SourceError
from framelex.loaders.corpus_builder import CorpusBuilder
from framelex.loaders.files import File
from framelex.loaders.formats import Options
from framelex.loaders.tables import columns
from framelex.loaders.tables.annotation_rows import AnnotationRows
from framelex.loaders.tables.columns import Table
from framelex.loaders.tables.lexicon_rows import LexiconRows
from framelex.loaders.tables.rows import rows
from framelex.loaders.tables.sheets import HEADER_ROWS, WORKBOOKS, sheets
from framelex.records import About, Record, Remark

_NOT_DATA = re.compile(r"(read.?me|licen[cs]e|copying|notice|change(s|log)|authors|citation)s?\b", re.IGNORECASE)
_ORDER = ("frames", "FEs", "LUs", "relations", "links", "annotations")


def recognises(file: File) -> bool:
    name = file.name.lower()
    if _NOT_DATA.match(file.stem.replace("_", " ")):
        return False
    if name.endswith((".csv", ".tsv", ".tab", *WORKBOOKS)):
        return True
    if not name.endswith((".txt", ".dat")) and "." in name.rpartition("/")[2]:
        return False
    return any(columns.known(re.split(r"[\t,;|]", line), {}) > 1 for line in file.head().splitlines()[:HEADER_ROWS])


def read(files: list[File], options: Options) -> Iterator[Record]:
    yield About()
    tables, passed_over = _tables(files, options)
    builder = CorpusBuilder(options.language)
    lexicon = LexiconRows(builder.catalogue)
    annotations = AnnotationRows(builder, lexicon)
    # Relations between frames come before those between their FEs, which would otherwise add them without their IDs.
    for table in sorted(tables, key=lambda table: (_ORDER.index(table.kind), "to_fe" in table.columns)):
        yield from table.remarks()
        for row in rows(table):
            (annotations if table.kind == "annotations" else lexicon).read(row)
    annotations.finish()
    yield from builder.drain()
    yield from lexicon.remarks()
    yield from passed_over


def _tables(files: list[File], options: Options) -> tuple[list[Table], list[Remark]]:
    mapping = columns.checked(options.columns)
    found = [
        (sheet, columns.find_table(sheet, mapping))
        for file in files
        for sheet in sheets(file, options.encoding, partial(columns.known, mapping=mapping))
    ]
    tables = [table for _, table in found if isinstance(table, Table)]
    others = [(sheet, why) for sheet, why in found if isinstance(why, str)]
    if not tables:
        place, why = (
            (others[0][0].place, others[0][1]) if others else (files[0].place if files else None, "it is empty.")
        )
        raise SourceError(why, file=place)
    for role, heading in mapping.items():
        if not any(role in table.mapped for table in tables):
            headings = ", ".join(filter(None, tables[0].headings))[:200]
            cause = f'this table of {tables[0].kind} has no column "{heading}" to read as {role}. It has: {headings}.'
            raise SourceError(cause, file=tables[0].sheet.place)
    return tables, [Remark("table", why.removesuffix("."), sheet.name) for sheet, why in others]
