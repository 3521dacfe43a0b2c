"""Where a sentence may hold a word of the lexicon: inflected, in several words, or split by others."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

import regex

from framelex.embeddings import Occurrence
from framelex.lemmas import lemmatise
from framelex.models.frames.data import Inventory, Word
from framelex.models.words import fold, words
from framelex.records import Span

MAX_GAP = 3
# In these languages a verb's prefix may stand alone at the end of the clause: "fängt heute an" is anfangen.
SEPARABLE = {"af", "de", "lb", "nl"}
_PAUSE = regex.compile(r"[^\w\s'’\-]")


class Match(NamedTuple):
    at: tuple[int, ...]
    """Which words of the sentence."""
    words: list[Word]
    """What the lexicon has for them."""


class Matcher:
    def __init__(self, inventory: Inventory, forms: dict[str, list[str]]) -> None:
        self.language, self.forms = inventory.language, forms
        self.phrases: dict[tuple[str, ...], list[Word]] = {}
        for word in inventory.candidates:
            if parts := tuple(word[0][start:end] for start, end in words(word[0])):
                self.phrases.setdefault(parts, []).append(word)
        self.beginnings = {parts[:length] for parts in self.phrases for length in range(1, len(parts))}
        self.readings = lru_cache(maxsize=1 << 17)(self._readings)

    def matches(self, text: str, spans: Sequence[Span]) -> list[Match]:
        readings = [self.readings(text[start:end], text[end : end + 1] in ("'", "’")) for start, end in spans]
        ends = [start for start, _ in spans[1:]] + [len(text)]
        pauses = [
            end == len(text) or bool(_PAUSE.search(text, span[1], end)) for span, end in zip(spans, ends, strict=False)
        ]
        found: dict[tuple[int, ...], dict[Word, None]] = {}
        for first, lemmas in enumerate(readings):
            for lemma in lemmas:
                for at, some in self._onwards((lemma,), (first,), readings, pauses):
                    found.setdefault(at, {}).update(dict.fromkeys(some))
                if self.language in SEPARABLE and not pauses[first]:
                    last = pauses.index(True, first) if True in pauses[first:] else len(spans) - 1
                    if verbs := _verbs(self.phrases.get((readings[last][0] + lemma,), [])):
                        found.setdefault((first, last), {}).update(dict.fromkeys(verbs))
        return [Match(at, list(some)) for at, some in found.items()]

    def _onwards(
        self, parts: tuple[str, ...], at: tuple[int, ...], readings: list[tuple[str, ...]], pauses: list[bool]
    ) -> Iterator[tuple[tuple[int, ...], list[Word]]]:
        """The phrases that start with these parts. Only a verb's may have one gap, and within a clause."""
        whole = at[-1] - at[0] < len(at)
        if some := (self.phrases.get(parts, []) if whole else _verbs(self.phrases.get(parts, []))):
            yield at, some
        if parts in self.beginnings:
            for following in range(at[-1] + 1, min(at[-1] + 2 + MAX_GAP * whole, len(readings))):
                if following > at[-1] + 1 and any(pauses[at[-1] : following]):
                    break
                for lemma in readings[following]:
                    yield from self._onwards((*parts, lemma), (*at, following), readings, pauses)

    def _readings(self, form: str, elided: bool) -> tuple[str, ...]:
        folded = fold(form)
        # A capital may belong to the word or to the sentence, and an apostrophe to the word, as in qu'.
        spellings = dict.fromkeys([form, folded, folded + "'" * elided])
        lemmas = [fold(lemmatise(spelling, self.language) or spelling) for spelling in spellings]
        return tuple(dict.fromkeys([folded, *lemmas, *self.forms.get(folded, ())]))


def joined(text: str, spans: Sequence[Span], at: Sequence[int]) -> Occurrence:
    """These words as a target, with a span for each run of them."""
    runs: list[Span] = []
    for index in at:
        runs.append((runs.pop()[0] if index - 1 in at else spans[index][0], spans[index][1]))
    return Occurrence(text, tuple(runs))


def covered(spans: Sequence[Span], target: Sequence[Span]) -> tuple[int, ...]:
    """The words that a target touches."""
    return tuple(at for at, (start, end) in enumerate(spans) if any(start < b and a < end for a, b in target))


def _verbs(some: list[Word]) -> list[Word]:
    return [word for word in some if word[1] in ("v", "idio", None)]
