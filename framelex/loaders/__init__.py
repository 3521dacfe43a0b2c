"""Files to records, and back. Nothing here knows of a database."""

import codecs
import re
from collections.abc import Callable, Iterator, Mapping
from contextlib import AbstractContextManager
from dataclasses import replace
from importlib import import_module
from os import PathLike
from pathlib import Path
from types import ModuleType
from typing import Literal

from framelex.errors import FramelexError, SourceError, did_you_mean, nearest
from framelex.loaders.files import File, open_files
from framelex.loaders.formats import FORMATS, Options
from framelex.records import About, Record, Remark, Resource, clean_name
from framelex.spelling import language_tag

# These formats lay out a folder of their own, so their readers get all of its files.
_LAYOUTS = ("framelex", "framenet")
_DOCUMENTATION = re.compile(r"(?:.*/)?(?:readme|licen[cs]e|copying|changelog|notice)[^/]*", re.IGNORECASE)


def read(
    path: str | PathLike[str],
    *,
    name: str,
    language: str | None = None,
    based_on: str | None = None,
    format: str | None = None,
    columns: Mapping[str, str] | None = None,
    encoding: str = "utf-8",
    title: str | None = None,
    licence: str | None = None,
) -> Resource:
    """The FrameNet in a file, a folder or a zip. It is read as `Lexicon.add` takes it in, and not held in memory.

    The content tells the `format` where none is given. `columns` maps what a table's column is read as to its heading.
    """
    location = Path(path).expanduser()
    options = Options(None, codec(encoding), columns or {})
    result = resource(lambda: open_files(location), name, language, format, options, str(location))
    return replace(result, source=location.resolve().name, title=title, licence=licence, based_on=based_on)


def codec(encoding: str) -> str:
    try:
        name = codecs.lookup(encoding).name
    except LookupError:
        raise FramelexError(f'"{encoding}" is not an encoding. Use a name such as utf-8, utf-16 or cp1252.') from None
    return "utf-8-sig" if name == "utf-8" else name


def resource(
    opened: Callable[[], AbstractContextManager[list[File]]],
    name: str,
    language: str | None,
    format_: str | None = None,
    options: Options | None = None,
    place: str | None = None,
) -> Resource:
    language = language_tag(language) if language else None
    options = replace(options or Options(), language=language)
    with opened() as files:
        if not files:
            raise SourceError("there are no files here.", file=place)
        format_ = format_.lower() if format_ else _detect(files, place, options.columns)
    reader = module(format_, "reader")
    if options.columns and format_ != "schemas" and FORMATS[format_].reader != FORMATS["csv"].reader:
        raise SourceError(f"--column is for tables, and this is {format_}.", file=place)

    def records() -> Iterator[Record]:
        with opened() as files:
            chosen = files
            if format_ not in _LAYOUTS and len(files) > 1:
                candidates = [file for file in files if not _DOCUMENTATION.fullmatch(file.name)]
                chosen = [file for file in files if reader.recognises(file)] or candidates
            yield from reader.read(chosen, options)
            read = {file.name for file in chosen}
            for file in files:
                if file.name not in read and not _DOCUMENTATION.fullmatch(file.name):
                    yield Remark("file", f"it is not in the format {format_}", file.name)

    # In a table of image schemas, the language that is given is only for the rows that do not say theirs.
    asks = not language or format_ == "schemas"
    if asks and isinstance(first := next(records(), None), About) and first.language:
        language = language_tag(first.language)
        options = options if format_ == "schemas" else replace(options, language=language)
    return Resource(clean_name(name), language, records)


def module(format_: str, side: Literal["reader", "writer"]) -> ModuleType:
    name = getattr(FORMATS[format_], side) if format_ in FORMATS else None
    if not name:
        known = writable() if side == "writer" else [name for name, entry in FORMATS.items() if entry.reader]
        advice = did_you_mean(nearest(format_, known), f"Choose from {', '.join(known)}.")
        raise FramelexError(
            f'framelex cannot {"write" if side == "writer" else "read"} the format "{format_}".{advice}'
        )
    return import_module(f"framelex.loaders.{name}")


def writable() -> list[str]:
    return [name for name, entry in FORMATS.items() if entry.writer or not entry.reader]


def _detect(files: list[File], place: str | None, columns: Mapping[str, str]) -> str:
    if "schema" in columns:
        return "schemas"
    for name, entry in FORMATS.items():
        # A column that is called Schema may be read as the frames.
        if name == "schemas" and "frame" in columns:
            continue
        if entry.reader and any(map(module(name, "reader").recognises, files)):
            return name
    raise SourceError(
        "the content is in no format that framelex knows. Name one with --format, which gives the cause.", file=place
    )
