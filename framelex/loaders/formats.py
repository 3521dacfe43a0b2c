"""The file formats, and the module that reads or writes each.

A reader has `recognises(file) -> bool`, which looks at `file.head()`, and `read(files, options) -> Iterator[Record]`,
which gets the files that it recognised. A writer has `write(content, path) -> Losses`. It may write carelessly to
`path`, which is a scratch file or folder that does not exist yet and has the suffix that the user chose.
"""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import NamedTuple


@dataclass(frozen=True)
class Options:
    language: str | None = None
    encoding: str = "utf-8-sig"
    """Of text files that do not declare their own."""
    columns: Mapping[str, str] = field(default_factory=dict)
    """For a table: what a column is read as ("lu"), and its heading or its number from 1."""


class Format(NamedTuple):
    reader: str | None
    writer: str | None
    suffixes: tuple[str, ...]
    """An export to a path with one of these has this format."""


FORMATS = {
    "framelex": Format("own.reader", "own.writer", ()),
    "framenet": Format("framenet.release", "framenet.writer", ()),
    "salsa": Format("salsa.reader", "salsa.writer", (".xml",)),
    "fulltext": Format("fulltext", None, ()),
    "webanno": Format("webanno.reader", "webanno.writer", ()),
    "conll": Format("conll.reader", "conll.writer", (".conll", ".conll09", ".conll2009")),
    "jsonl": Format("jsonl", "jsonl", (".jsonl", ".ndjson")),
    "schemas": Format("schemas", "schemas", ()),
    "csv": Format("tables.reader", "tables.writer", (".csv",)),
    "tsv": Format("tables.reader", "tables.writer", (".tsv",)),
    "xlsx": Format("tables.reader", "tables.writer", (".xlsx",)),
    "text": Format("raw", None, ()),
    "rdf": Format(None, "rdf", (".ttl", ".nt")),
    # These are written from the graph itself.
    "graphml": Format(None, None, (".graphml",)),
    "vectors": Format(None, None, (".vec", ".bin")),
    "html": Format(None, None, ()),
}
