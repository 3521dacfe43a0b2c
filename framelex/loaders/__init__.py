"""Files to records. Nothing here knows of a database."""

import re
from collections.abc import Iterator
from os import PathLike
from pathlib import Path

from framelex.errors import FramelexError, SourceError
from framelex.loaders.files import open_files
from framelex.loaders.framenet import release
from framelex.records import About, Record, Resource, clean_name

_LANGUAGE = re.compile(r"([a-z]{2,3})(-[a-z]{4})?(-[a-z]{2}|-\d{3})?((?:-[a-z\d]{1,8})*)")


def read(
    path: str | PathLike[str],
    *,
    name: str,
    language: str | None = None,
    title: str | None = None,
    licence: str | None = None,
) -> Resource:
    """The FrameNet in a folder or a zip. Its files are read as `Lexicon.add` takes them in, not held in memory."""
    location = Path(path).expanduser()
    language = language_tag(language) if language else None

    def records() -> Iterator[Record]:
        with open_files(location) as files:
            if not release.roots(files):
                raise SourceError("there is no frame/ folder with FrameNet XML here.", file=str(location))
            yield from release.read(files, language)

    about = next(records())
    assert isinstance(about, About)
    language = language or about.language
    if not language:
        raise SourceError("the files do not say their language. Give it, as in --lang fr.", file=str(location))
    return Resource(clean_name(name), language, records, location.resolve().name, title, licence)


def language_tag(written: str) -> str:
    """A BCP 47 tag in its usual spelling: "PT_br" gives "pt-BR"."""
    if match := _LANGUAGE.fullmatch(written.strip().lower().replace("_", "-")):
        language, script, region, rest = match.groups("")
        return language + script.title() + region.upper() + rest
    raise FramelexError(f'"{written}" is not a language code. Use a BCP 47 tag such as en, fr or pt-BR.')
