"""Tagged text as it streams: coloured for a terminal, as rows, or as a page."""

import zlib
from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

import click
import filelock
import orjson

from framelex import folders, progress
from framelex.cypher import Rows
from framelex.errors import FramelexError
from framelex.reports import tables

if TYPE_CHECKING:
    from framelex.jobs.frames.tagging import Tagged, Tagging

_COLOURS = ("blue", "green", "red", "magenta", "yellow", "cyan")
_HUES = 10
_BRIEF = ["file", "row", "start", "end", "target", "frame", "score"]
_GAP = "<!-- sentences -->"


class Stretch(NamedTuple):
    """Some characters of a sentence. A split target has its frames after its last piece."""

    text: str
    colour: int | None = None
    frames: tuple[tuple[str, float], ...] = ()


class Writer:
    """Gives a head, the text of each chunk and a tail. It keeps nothing but the number of rows so far."""

    def __init__(self, format_: str, columns: list[str], rows: int = 0, *, colour: bool = False) -> None:
        self.format, self.columns, self.rows, self.colour = format_, columns, rows, colour

    def ends(self) -> tuple[str, str]:
        if self.format == "html":
            from framelex.reports import page

            head, _, tail = page.render("tagged.html").partition(_GAP)
            return head, tail
        return tables.ends(self.columns, self.format)

    def chunk(self, chunk: list[Tagged]) -> str:
        rows, first = [row for sentence in chunk for row in sentence.rows()], not self.rows
        self.rows += len(rows)
        if self.format == "html":
            from framelex.reports import page

            return page.render(
                "tagged_sentences.html", sentences=[(one.piece, stretches(one)) for one in chunk], hues=_HUES
            )
        if self.format == "text":
            return "".join("".join(map(self._coloured, stretches(sentence))) + "\n" for sentence in chunk)
        return tables.chunk(Rows(self.columns, rows), self.format, _BRIEF, first)

    def _coloured(self, stretch: Stretch) -> str:
        text = tables.harmless(stretch.text.replace("\r\n", " ").replace("\n", " "))
        if stretch.colour is None:
            return text
        frames = ", ".join(f"{tables.harmless(name)} {score:.2f}" for name, score in stretch.frames)
        if not self.colour:
            return f"[{text}]" + (f"{{{frames}}}" if frames else "")
        colour = _COLOURS[stretch.colour % len(_COLOURS)]
        return click.style(text, colour, bold=True, underline=True) + (
            click.style(f" ‹{frames}›", colour) if frames else ""
        )


def stretches(sentence: Tagged) -> list[Stretch]:
    text, found, done = sentence.piece.text, [], 0
    pieces = sorted((span, number) for number, target in enumerate(sentence.targets) for span in target.spans)
    for (start, end), number in pieces:
        spans, _, frames = sentence.targets[number]
        named = tuple((frame.name, score) for frame, score in frames) if end == spans[-1][1] else ()
        found += [Stretch(text[done:start]), Stretch(text[start:end], zlib.crc32(frames[0][0].name.encode()), named)]
        done = end
    return [*found, Stretch(text[done:])]


def stream(tagging: Tagging, format_: str, *, terminal: bool) -> Iterator[str]:
    """Nothing is given before the first chunk, so that a fault at the input's start leaves no output."""
    writer = Writer(format_, tagging.columns, colour=terminal)
    head, tail = writer.ends()
    for chunk in tagging.chunks(0) if terminal else _counted(tagging.chunks(0)):
        yield head + writer.chunk(chunk)
        head = ""
    yield head + tail


def write(tagging: Tagging, path: Path, format_: str) -> int:
    """Write the file and return its number of rows. A hidden draft grows beside it, from which the job resumes."""
    draft, log, lock = (path.with_name(f".{path.name}.{suffix}") for suffix in ("part", "progress", "lock"))
    try:
        with filelock.FileLock(lock, blocking=False):
            rows = _grow(tagging, format_, draft, log)
            draft.replace(path)
            log.unlink(missing_ok=True)
    except filelock.Timeout as error:
        raise FramelexError("another process is writing this file.", file=str(path)) from error
    lock.unlink(missing_ok=True)
    return rows


def _grow(tagging: Tagging, format_: str, draft: Path, log: Path) -> int:
    job = f"{tagging.digest} {format_}"
    last, chunks, rows, size = orjson.loads(log.read_bytes()) if log.exists() and draft.exists() else (None, 0, 0, 0)
    if last != job or draft.stat().st_size < size:
        chunks = rows = size = 0
    else:
        progress.note(f"Going on after {rows:,} rows")
    writer = Writer(format_, tagging.columns, rows)
    head, tail = writer.ends()
    with draft.open("ab") as file:
        file.truncate(size)
        size += file.write(b"" if chunks else head.encode())
        for chunk in _counted(tagging.chunks(chunks)):
            size, chunks = size + file.write(writer.chunk(chunk).encode()), chunks + 1
            file.flush()
            with folders.replacing(log) as new:
                new.write_bytes(orjson.dumps([job, chunks, writer.rows, size]))
        file.write(tail.encode())
    return writer.rows


def _counted(chunks: Iterator[list[Tagged]]) -> Iterator[list[Tagged]]:
    with progress.bar("Tagging", None, " sentences") as bar:
        for chunk in chunks:
            yield chunk
            bar.update(len(chunk))
