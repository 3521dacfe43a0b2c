"""The words of a sentence, in any script."""

import unicodedata
from functools import lru_cache

import regex

from framelex.embeddings import Occurrence
from framelex.records import Span

# Where a script has no spaces, each character is a word, and a lemma is a run of them.
_UNSPACED = r"\p{Han}\p{Hiragana}\p{Katakana}\p{Thai}\p{Lao}\p{Khmer}\p{Myanmar}"
_WORD = regex.compile(
    rf"(?V1)\d+(?:[.,]\d+)+|[{_UNSPACED}]\p{{M}}*|[\w--{_UNSPACED}][\w\xad--{_UNSPACED}]*|[%\p{{Sc}}]"
)


def words(text: str) -> list[Span]:
    return [match.span() for match in _WORD.finditer(text)]


@lru_cache(maxsize=1 << 16)
def fold(word: str) -> str:
    return unicodedata.normalize("NFC", word.lower().replace("\xad", ""))


def tidy(text: str) -> str:
    """With single spaces and composed accents."""
    return unicodedata.normalize("NFC", " ".join(text.split()))


def cropped(occurrence: Occurrence, reach: int) -> Occurrence:
    """The target with up to `reach` words on either side."""
    text, spans = occurrence
    first, last = min(start for start, _ in spans), max(end for _, end in spans)
    every = words(text)
    before, after = [start for start, _ in every if start < first], [end for _, end in every if end > last]
    start = before[-reach] if len(before) > reach else 0
    end = after[reach - 1] if len(after) > reach else len(text)
    # To some tokenizers, the space before a word is a part of it.
    start -= text[start - 1 : start] == " "
    return Occurrence(text[start:end], tuple((left - start, right - start) for left, right in spans))
