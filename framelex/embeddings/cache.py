"""Vectors of single occurrences, kept in a file for each checkpoint and keyed by content. It is safe to delete."""

import hashlib
import sqlite3
from collections.abc import Iterator, Sequence
from contextlib import closing
from functools import cached_property
from typing import TYPE_CHECKING, Any

import numpy as np
import orjson

from framelex import folders, progress
from framelex.embeddings import Matrix, Occurrence
from framelex.embeddings.checkpoint import Checkpoint
from framelex.errors import FramelexError

if TYPE_CHECKING:
    from framelex.embeddings.encoder import Encoder

# Occurrences are tokenised and sorted by length this many at a time.
CHUNK = 8192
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
    def encoder(self) -> "Encoder":
        progress.note(f"Loading {self.checkpoint.model}")
        from framelex.embeddings.encoder import Encoder

        return Encoder(self.checkpoint)

    def vectors(self, occurrences: Sequence[Occurrence], description: str = "Encoding") -> Matrix:
        """A half-precision vector for each occurrence. The encoder is loaded only if the cache lacks one."""
        self.path.parent.mkdir(parents=True, exist_ok=True)
        try:
            return self._vectors(occurrences, description)
        except sqlite3.OperationalError as error:
            raise FramelexError(f"the vector cache cannot be used ({error}).", file=str(self.path)) from error
        except sqlite3.DatabaseError:
            progress.note(f"The vector cache {self.path} is damaged, so it is made anew")
            for path in self.path.parent.glob(f"{self.path.name}*"):
                path.unlink()
            return self._vectors(occurrences, description)

    def _vectors(self, occurrences: Sequence[Occurrence], description: str) -> Matrix:
        keys = [content_key(occurrence) for occurrence in occurrences]
        with closing(sqlite3.connect(self.path, timeout=60)) as file:
            file.executescript(
                "PRAGMA page_size = 16384; PRAGMA journal_mode = WAL; PRAGMA synchronous = NORMAL;"
                "PRAGMA cache_size = -65536;"
                "CREATE TABLE IF NOT EXISTS vectors (key BLOB PRIMARY KEY, vector BLOB NOT NULL)"
            )
            places = _places(file, keys)
            if missing := {
                key: occurrence for key, occurrence in zip(keys, occurrences, strict=True) if key not in places
            }:
                self._encode(file, sorted(missing.items(), key=lambda item: item[1].text), description)
                places |= _places(file, list(missing))
            return _read(file, [places[key] for key in keys])

    def _encode(self, file: sqlite3.Connection, missing: list[tuple[bytes, Occurrence]], description: str) -> None:
        encoder = self.encoder
        limit = np.finfo(np.float16).max
        with progress.bar(description, len(missing), " examples") as bar:
            for start in range(0, len(missing), CHUNK):
                keys, occurrences = zip(*missing[start : start + CHUNK], strict=True)
                for indices, vectors in encoder.encode(occurrences):
                    rows = zip(indices, vectors.clip(-limit, limit).astype("<f2"), strict=True)
                    # Each batch is saved at once, so that an interrupted job resumes where it was.
                    with file:
                        file.executemany(
                            "INSERT OR IGNORE INTO vectors VALUES (?, ?)", [(keys[i], v.tobytes()) for i, v in rows]
                        )
                    self.encoded += len(indices)
                    bar.update(len(indices))


def _select(file: sqlite3.Connection, query: str, values: Sequence[object]) -> Iterator[tuple[Any, Any]]:
    for start in range(0, len(values), _VALUES_PER_QUERY):
        some = values[start : start + _VALUES_PER_QUERY]
        yield from file.execute(f"{query} ({','.join('?' * len(some))})", some)


def _places(file: sqlite3.Connection, keys: list[bytes]) -> dict[bytes, int]:
    return dict(_select(file, "SELECT key, rowid FROM vectors WHERE key IN", sorted(keys)))


def _read(file: sqlite3.Connection, places: list[int]) -> Matrix:
    """The file is read in its own order, since jumping about in it would load each page many times."""
    rows: dict[int, list[int]] = {}
    for row, place in enumerate(places):
        rows.setdefault(place, []).append(row)
    matrix = np.empty((len(places), 0), np.float16)
    for place, stored in _select(file, "SELECT rowid, vector FROM vectors WHERE rowid IN", sorted(rows)):
        vector = np.frombuffer(stored, "<f2")
        if not matrix.size:
            matrix = np.empty((len(places), len(vector)), np.float16)
        for row in rows[place]:
            matrix[row] = vector
    return matrix
