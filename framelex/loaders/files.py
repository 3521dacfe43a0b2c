"""The files behind a path: a folder, a zip or one file. A zip is read in place and never unpacked."""

import hashlib
import io
import os
import unicodedata
import zipfile
import zlib
from collections import Counter
from collections.abc import Collection, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from pathlib import Path
from typing import IO

from framelex.errors import SourceError

# FrameNet 1.7 has 15,000 files and 850 MB. Its largest file has 4 MB.
MAX_FILES = 1_000_000
MAX_FILE_BYTES = 1_000_000_000
MAX_BYTES = 50_000_000_000
_HEAD_BYTES = 65536


@dataclass(frozen=True, slots=True)
class File:
    name: str
    """Its path below the folder or inside the zip, with forward slashes."""
    place: str
    """What a message calls it."""
    size: int
    origin: Path | tuple[zipfile.ZipFile, zipfile.ZipInfo]

    @property
    def stem(self) -> str:
        return self.name.rpartition("/")[2].rsplit(".", 1)[0]

    def read(self, size: int = -1) -> bytes:
        with self.open() as stream:
            return stream.read(size)

    def head(self) -> str:
        """The start of the file, roughly decoded: enough to tell its format from words in ASCII."""
        return self.read(_HEAD_BYTES).replace(b"\0", b"").decode(errors="ignore").lstrip("\ufeff")

    @contextmanager
    def text(self, encoding: str, newline: str | None = None) -> Iterator[IO[str]]:
        with self.open() as stream:
            try:
                yield io.TextIOWrapper(stream, encoding, newline=newline)
            except UnicodeError as error:
                advice = "Save it as UTF-8, or name its encoding, as in --encoding cp1252 or --encoding utf-16."
                raise SourceError(f"not {encoding.removesuffix('-sig')} text. {advice}", file=self.place) from error

    @contextmanager
    def open(self) -> Iterator[IO[bytes]]:
        try:
            with (
                self.origin.open("rb")
                if isinstance(self.origin, Path)
                else self.origin[0].open(self.origin[1]) as stream
            ):
                yield stream
        except OSError as error:
            raise SourceError(f"cannot be read ({error.strerror}).", file=self.place) from error
        except (zipfile.BadZipFile, zlib.error, RuntimeError) as error:
            raise SourceError(f"cannot be unpacked ({error}).", file=self.place) from error

    def below(self, folder: str) -> File:
        return replace(self, name=self.name[len(folder) :])


@contextmanager
def open_files(path: Path) -> Iterator[list[File]]:
    """The files at `path` in the order of their names, without the hidden ones that editors and macOS leave."""
    if path.is_dir():
        yield _within_limits(path, _walk(path))
    elif not path.exists():
        raise SourceError("no such file or folder.", file=str(path))
    elif path.suffix.lower() == ".zip":
        try:
            archive = zipfile.ZipFile(path)
        except zipfile.BadZipFile as error:
            raise SourceError("not a whole zip file. Was its download cut short?", file=str(path)) from error
        with archive:
            yield _within_limits(path, _members(path, archive))
    else:
        yield _within_limits(path, iter([File(path.name, str(path), path.stat().st_size, path)]))


def file_names(keys: Collection[str], suffix: str) -> dict[str, str]:
    """Names that differ on a file system that ignores letter case, too."""
    folded = Counter(file_name(key, suffix).casefold() for key in keys)
    return {key: file_name(key, suffix, key if folded[file_name(key, suffix).casefold()] > 1 else "") for key in keys}


def file_name(key: str, suffix: str, distinction: str = "") -> str:
    safe = "".join(c if c.isalnum() or c in "-_" else "_" for c in unicodedata.normalize("NFC", key))
    short = safe.encode()[:150].decode(errors="ignore")
    reserved = short.upper() in ("CON", "PRN", "AUX", "NUL") or (
        short[:3].upper() in ("COM", "LPT") and len(short) == 4
    )
    mark = f"~{hashlib.sha256(distinction.encode()).hexdigest()[:8]}" if distinction or reserved else ""
    return f"{short}{mark}{suffix}"


def _is_hidden(name: str) -> bool:
    return name.startswith((".", "~$")) or name == "__MACOSX"


def _walk(root: Path) -> Iterator[File]:
    def refuse(error: OSError) -> None:
        raise SourceError(f"cannot be read ({error.strerror}).", file=error.filename) from error

    visited = set()
    for folder, subfolders, names in os.walk(root, onerror=refuse, followlinks=True):
        here = Path(folder)
        if here.resolve() in visited:
            subfolders.clear()
            continue
        visited.add(here.resolve())
        subfolders[:] = sorted(name for name in subfolders if not _is_hidden(name))
        prefix = "".join(f"{part}/" for part in here.relative_to(root).parts)
        for name in names:
            if not _is_hidden(name):
                path = here / name
                try:
                    yield File(prefix + name, str(path), path.stat().st_size, path)
                except OSError as error:
                    refuse(error)


def _members(path: Path, archive: zipfile.ZipFile) -> Iterator[File]:
    for member in archive.infolist():
        name = member.filename.replace("\\", "/").removeprefix("./")
        if not name.endswith("/") and not any(map(_is_hidden, name.split("/"))):
            yield File(name, f"{path}/{name}", member.file_size, (archive, member))


def _within_limits(path: Path, found: Iterator[File]) -> list[File]:
    files: list[File] = []
    size = 0
    for file in found:
        files.append(file)
        size += file.size
        if len(files) > MAX_FILES or size > MAX_BYTES:
            raise SourceError(
                f"more than the limit of {MAX_FILES:,} files or {MAX_BYTES / 1e9:.0f} GB.", file=str(path)
            )
        if file.size > MAX_FILE_BYTES:
            raise SourceError(f"larger than the limit of {MAX_FILE_BYTES / 1e9:.0f} GB for a file.", file=file.place)
    return sorted(files, key=lambda file: file.name)
