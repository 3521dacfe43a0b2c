"""A backup's file: JSON lines in gzip. A header, the nodes, the edges, and a SHA-256 of all that."""

import gzip
import hashlib
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime
from pathlib import Path
from typing import Any, NamedTuple

import orjson

from framelex.cypher import schema
from framelex.cypher.driver import portable, restored
from framelex.errors import SourceError

FORMAT = "framelex backup"
VERSION = 1
BATCH_BYTES = 2**20
"""A restore saves about this much of the file in one transaction."""

Entry = list[Any]
"""A node is [id, labels, properties], and an edge [start, type, end, properties]."""


class Backup(NamedTuple):
    """What a backup holds."""

    time: datetime
    author: str
    schema_version: int
    resources: list[str]
    changes: int
    nodes: int
    edges: int


class Writer:
    def __init__(self, file: gzip.GzipFile) -> None:
        self._file = file
        self._digest = hashlib.sha256()
        self._lines = bytearray()

    def add(self, entry: Entry) -> None:
        line = orjson.dumps(entry, default=portable, option=orjson.OPT_APPEND_NEWLINE)
        # orjson writes NaN and infinity as null, which no property is.
        if b"null" in line.replace(b'"nullInstantiation"', b""):
            entry = [*entry[:-1], {name: portable(value) for name, value in entry[-1].items()}]
            line = orjson.dumps(entry, option=orjson.OPT_APPEND_NEWLINE)
        self.write(line)

    def write(self, line: bytes) -> None:
        self._lines += line
        if len(self._lines) > BATCH_BYTES:
            self._flush()

    def end(self) -> None:
        self._flush()
        self._file.write(_last_line(self._digest.hexdigest()))

    def _flush(self) -> None:
        self._digest.update(self._lines)
        self._file.write(self._lines)
        self._lines.clear()


@contextmanager
def writing(path: Path, backup: Backup) -> Iterator[Writer]:
    with path.open("wb") as raw, gzip.GzipFile("", "wb", compresslevel=1, fileobj=raw) as file:
        writer = Writer(file)
        header = {"format": FORMAT, "version": VERSION, **backup._asdict()}
        writer.write(orjson.dumps(header, option=orjson.OPT_APPEND_NEWLINE))
        yield writer
        writer.end()


def verify(path: Path) -> Backup:
    """What the backup holds, once all of it has been found sound and fit for this framelex."""
    with _opened(path) as file:
        if not file.read(64).startswith(orjson.dumps({"format": FORMAT})[:-1]):
            raise SourceError("this is not a backup that `framelex db backup` has written.", file=str(path))
        file.seek(0)
        header = orjson.loads(file.readline())
    if header.get("version") != VERSION or header.get("schema_version", 0) > schema.VERSION:
        raise SourceError("this backup comes from a later version of framelex. Upgrade framelex.", file=str(path))
    for _ in _batches(path):
        pass
    header["time"] = datetime.fromisoformat(header["time"])
    return Backup(*(header[name] for name in Backup._fields))


def entries(path: Path) -> Iterator[list[Entry]]:
    """The nodes and then the edges, in batches. It ends with an error if the checksum is wrong."""
    for lines in _batches(path):
        yield list(map(_entry, lines))


def _entry(line: bytes) -> Entry:
    entry: Entry = orjson.loads(line)
    if line.count(b"{") > 1:
        entry[-1] = {name: restored(value) for name, value in entry[-1].items()}
    return entry


def _batches(path: Path) -> Iterator[list[bytes]]:
    with _opened(path) as file:
        digest = hashlib.sha256(file.readline())
        while lines := file.readlines(BATCH_BYTES):
            last = lines.pop() if lines[-1].startswith(b"{") else None
            digest.update(b"".join(lines))
            if last and last != _last_line(digest.hexdigest()):
                raise _damaged(path, "its checksum is wrong")
            yield lines
            if last and not file.read(1):
                return
        raise EOFError


@contextmanager
def _opened(path: Path) -> Iterator[gzip.GzipFile]:
    with gzip.open(path) as file:
        try:
            yield file
        except EOFError as error:
            raise _damaged(path, "its end is missing") from error
        except (gzip.BadGzipFile, zlib.error, orjson.JSONDecodeError) as error:
            if file.tell():
                raise _damaged(path, str(error)) from error
            raise SourceError("this is not a backup of framelex, or it is damaged.", file=str(path)) from error


def _last_line(digest: str) -> bytes:
    return orjson.dumps({"sha256": digest}, option=orjson.OPT_APPEND_NEWLINE)


def _damaged(path: Path, cause: str) -> SourceError:
    return SourceError(f"this backup is damaged ({cause}). Use another copy of it.", file=str(path))
