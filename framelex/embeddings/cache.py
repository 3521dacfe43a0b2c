"""Vectors of single occurrences, kept in a file for each checkpoint and keyed by content. It is safe to delete."""

import hashlib
import sqlite3
import zlib
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager, suppress
from functools import cached_property, partial
from itertools import batched
from pathlib import Path
from typing import TYPE_CHECKING, Any

import numpy as np
import orjson

from framelex import folders, progress
from framelex.embeddings import Matrix, Occurrence
from framelex.embeddings.checkpoint import Checkpoint
from framelex.embeddings.overlap import overlapped
from framelex.errors import FramelexError

if TYPE_CHECKING:
    from framelex.embeddings.encoder import Encoder

_VALUES_PER_QUERY = 900


def content_key(value: object) -> bytes:
    return hashlib.blake2b(orjson.dumps(value, default=tuple), digest_size=16).digest()


class VectorCache:
    def __init__(self, checkpoint: Checkpoint) -> None:
        self.checkpoint = checkpoint
        self.path = folders.cache() / "vectors" / f"{checkpoint.revision}-{checkpoint.layer}.sqlite"
        self.encoded = 0
        """How many vectors were not in the cache."""

    @cached_property
    def encoder(self) -> Encoder:
        progress.note(f"Loading {self.checkpoint.model}")
        from framelex.embeddings.encoder import Encoder

        return Encoder(self.checkpoint)

    def vectors(self, occurrences: Sequence[Occurrence], description: str = "Encoding") -> Matrix:
        """A half-precision vector for each occurrence. The encoder is loaded only if the cache lacks one."""
        self.path.parent.mkdir(parents=True, exist_ok=True)
        try:
            return self._vectors(occurrences, description)
        except sqlite3.DatabaseError:
            progress.note(f"The vector cache {self.path} is damaged, so it is made anew")
        for path in self.path.parent.glob(f"{self.path.name}*"):
            path.unlink(missing_ok=True)
        return self._vectors(occurrences, description)

    def cached(self, occurrences: Sequence[Occurrence]) -> tuple[list[int], Matrix]:
        """The indices of the occurrences that the cache has, and their vectors. A damaged cache has none."""
        if self.path.exists():
            with suppress(sqlite3.DatabaseError), _opened(self.path) as file:
                _add_tables(file)
                keys = [content_key(occurrence) for occurrence in occurrences]
                places = _places(file, keys)
                indices = [index for index, key in enumerate(keys) if key in places]
                return indices, _read(file, [keys[index] for index in indices], places)
        return [], np.empty((0, 0), np.float16)

    def _vectors(self, occurrences: Sequence[Occurrence], description: str) -> Matrix:
        keys = [content_key(occurrence) for occurrence in occurrences]
        with _opened(self.path) as file:
            _add_tables(file)
            places = _places(file, keys)
            if missing := {
                key: occurrence for key, occurrence in zip(keys, occurrences, strict=True) if key not in places
            }:
                self._encode(missing, description)
                places |= _places(file, list(missing))
            return _read(file, keys, places)

    def _encode(self, missing: dict[bytes, Occurrence], description: str) -> None:
        """Each batch is saved while the next is encoded, so that an interrupted job resumes where it was."""
        batches = self.encoder.encode(list(missing.values()))
        with progress.bar(description, len(missing), " examples") as bar:
            for saved in overlapped(partial(_save, self.path, list(missing)), batches):
                self.encoded += saved
                bar.update(saved)


@contextmanager
def _opened(path: Path) -> Iterator[sqlite3.Connection]:
    """Any DatabaseError that comes out of it means damage."""
    try:
        with closing(sqlite3.connect(path, timeout=60)) as file:
            file.text_factory = bytes
            file.execute("PRAGMA synchronous = NORMAL")
            yield file
    except UnicodeDecodeError as error:
        raise sqlite3.DatabaseError("SQLite's message quotes a damaged schema") from error
    except sqlite3.OperationalError as error:
        # The queries are sound, so an error in one of them lies in the file's tables.
        if error.sqlite_errorcode == sqlite3.SQLITE_ERROR:
            raise
        raise FramelexError(
            f"the vector cache cannot be used ({error}). It is safe to delete, and FRAMELEX_CACHE moves it.",
            file=str(path),
        ) from error


def _add_tables(file: sqlite3.Connection) -> None:
    file.executescript(
        "PRAGMA page_size = 16384; PRAGMA journal_mode = WAL; PRAGMA cache_size = -65536;"
        "CREATE TABLE IF NOT EXISTS vectors (key BLOB PRIMARY KEY, vector BLOB NOT NULL);"
        "CREATE TABLE IF NOT EXISTS checksums (place INTEGER PRIMARY KEY, checksum INTEGER NOT NULL)"
    )


def _save(path: Path, keys: list[bytes], batch: tuple[list[int], Matrix]) -> int:
    indices, vectors = batch
    limit = np.finfo(np.float16).max
    with _opened(path) as file, file:
        for index, vector in zip(indices, vectors.clip(-limit, limit).astype("<f2"), strict=True):
            key, stored = keys[index], vector.tobytes()
            if file.execute("INSERT OR IGNORE INTO vectors VALUES (?, ?)", (key, stored)).rowcount:
                file.execute("REPLACE INTO checksums VALUES (last_insert_rowid(), ?)", [zlib.crc32(key + stored)])
    return len(indices)


def _select(file: sqlite3.Connection, query: str, values: Sequence[object]) -> Iterator[Any]:
    for some in batched(values, _VALUES_PER_QUERY):
        yield from file.execute(f"{query} ({','.join('?' * len(some))})", some)


def _places(file: sqlite3.Connection, keys: list[bytes]) -> dict[bytes, int]:
    return dict(_select(file, "SELECT key, rowid FROM vectors WHERE key IN", sorted(keys)))


def _read(file: sqlite3.Connection, keys: list[bytes], places: dict[bytes, int]) -> Matrix:
    """The file is read in its own order, since jumping about in it would load each page many times.

    SQLite does not notice changed bytes within a row, so each is checked. Those from framelex 0.2 have no checksum.
    """
    rows: dict[int, list[int]] = {}
    for row, key in enumerate(keys):
        if not isinstance(place := places.get(key), int):
            raise sqlite3.DatabaseError("the index is damaged")
        rows.setdefault(place, []).append(row)
    matrix = np.empty((len(keys), 0), np.float16)
    query = (
        "SELECT vectors.rowid, key, vector, checksum FROM vectors LEFT JOIN checksums ON place = vectors.rowid "
        "WHERE vectors.rowid IN"
    )
    for place, key, stored, checksum in _select(file, query, sorted(rows)):
        own = rows.pop(place, None)
        if not own or key != keys[own[0]] or not isinstance(stored, bytes):
            raise sqlite3.DatabaseError("a row is damaged")
        if not matrix.size:
            matrix = np.empty((len(keys), len(stored) // 2), np.float16)
        if len(stored) != matrix[0].nbytes or checksum not in (None, zlib.crc32(key + stored)):
            raise sqlite3.DatabaseError("a vector is damaged")
        for row in own:
            matrix[row] = np.frombuffer(stored, "<f2")
    if rows:
        raise sqlite3.DatabaseError("a row is lost")
    return matrix
