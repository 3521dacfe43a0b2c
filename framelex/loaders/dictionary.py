"""Bilingual dictionaries: a table with a word and its translation in each row, or FreeDict's files for dictd."""

import gzip
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from os import PathLike
from pathlib import Path

from framelex.errors import SourceError
from framelex.loaders.files import open_files
from framelex.loaders.pairs import rows
from framelex.records import clean_name

_HEADWORD = re.compile(r"([^\s/][^/]*) /[^/]+/")
_NOTES = re.compile(r"<[^<>]*>|\[[^\[\]]*\]|\([^()]*\)|/[^/,]*/|^\d+\. |\b(?:sth|sb)\.(?:/(?:sth|sb)\.)?")


def read(path: str | PathLike[str]) -> dict[str, set[str]]:
    """Each word's translations, all in lower case."""
    location = Path(path).expanduser()
    pairs = _freedict(location) if location.name.endswith(".dict.dz") else (cells[:2] for _, cells in rows(location))
    translations = defaultdict(set)
    for word, translation in pairs:
        if word.strip() and translation.strip():
            translations[clean_name(word).casefold()].add(" ".join(clean_name(translation).casefold().split()))
    if not translations:
        raise SourceError("there is no word with a translation here.", file=str(location))
    return dict(translations)


def facing(translations: dict[str, set[str]], words: Iterable[str], foreign: Iterable[str]) -> dict[str, set[str]]:
    """The dictionary, turned round if more of its pairs lead from `words` to `foreign` that way."""
    own, others = ({word.casefold().replace("_", " ") for word in some} for some in (words, foreign))
    turned: dict[str, set[str]] = defaultdict(set)
    for word, some in translations.items():
        for translation in some:
            turned[translation].add(word)
    return max(translations, turned, key=lambda way: sum(len(way[word] & others) for word in own & way.keys()))


def _freedict(path: Path) -> Iterator[list[str]]:
    """An entry starts with its headword and pronunciation. Examples and notes are indented."""
    word = None
    with open_files(path) as (file,), file.open() as packed, gzip.open(packed, "rt", encoding="utf-8") as lines:
        try:
            for line in lines:
                if headword := _HEADWORD.match(line):
                    word = headword[1]
                elif word and (line[0] != " " or line[1] == "["):
                    yield from ([word, part.strip().removeprefix("to ")] for part in _NOTES.sub("", line).split(","))
        except (EOFError, UnicodeError, gzip.BadGzipFile) as error:
            raise SourceError(f"not a dictd dictionary ({error}).", file=str(path)) from error
