"""The forms of a lemma in a corpus: those that a lemmatiser gives, and those that the corpus's endings suggest."""

import math
from bisect import bisect_left
from collections.abc import Iterable, Mapping
from functools import cached_property
from itertools import takewhile
from typing import NamedTuple

from framelex.lemmas import is_known, lemmatise
from framelex.models.words import fold

SURE = 1.0
LIKELY = 0.05
"""About half of the forms that are guessed with this strength or more are right."""
_WEAKEST = 0.02
_STEM = 3
_ENDING = 7
_OTHER_STEMS = 3


class Reading(NamedTuple):
    lemma: str
    known: bool
    """Whether the lemmatiser's dictionary has the form."""


def readings(spellings: Iterable[str], language: str) -> list[Reading]:
    """Those of one form. A capital may belong to the word or to the sentence, so lower case comes first."""
    written = sorted({one for spelling in spellings for one in (spelling, fold(spelling))}, reverse=True)
    found = [Reading(lemmatise(one, language) or fold(one), is_known(one, language)) for one in written]
    return sorted(dict.fromkeys(found), key=lambda reading: not reading.known)


class Vocabulary:
    def __init__(self, forms: Mapping[str, list[Reading]]) -> None:
        """`forms` are in lower case."""
        self.forms = forms
        self._of_lemma: dict[str, list[str]] = {}
        for form, some in forms.items():
            for lemma in {form, *(fold(reading.lemma) for reading in some)}:
                self._of_lemma.setdefault(lemma, []).append(form)
        self._unknown = sorted(form for form, some in forms.items() if not some[0].known and form.isalpha())
        self._stems: dict[str, set[str]] = {}

    def of(self, lemma: str) -> dict[str, float]:
        """Each form, with how strongly it belongs to the lemma. Only a form that no dictionary has is guessed."""
        found = {}
        for form in _starting(self._unknown, lemma[:_STEM]) if len(lemma) >= _STEM else ():
            stem = sum(1 for _ in takewhile(lambda pair: pair[0] == pair[1], zip(lemma, form, strict=False)))
            if max(len(lemma), len(form)) - stem <= _ENDING:
                found[form] = self._alternation(lemma[stem:], form[stem:])
        guessed = {form: strength for form, strength in found.items() if strength >= _WEAKEST}
        return guessed | dict.fromkeys(self._of_lemma.get(lemma, ()), SURE)

    def _alternation(self, ending: str, other: str) -> float:
        """How far the same stems take both endings, as the cosine of the two sets, without the stem in question."""
        first, second = self._taking(ending), self._taking(other)
        shared = len(first & second) - 1
        return shared / math.sqrt((len(first) + 3) * (len(second) + 3)) if shared >= _OTHER_STEMS else 0

    def _taking(self, ending: str) -> set[str]:
        if ending not in self._stems:
            words = _starting(self._backwards, ending[::-1])
            self._stems[ending] = {word[len(ending) :] for word in words if len(word) - len(ending) >= _STEM}
        return self._stems[ending]

    @cached_property
    def _backwards(self) -> list[str]:
        lemmas = {fold(some[0].lemma) for some in self.forms.values() if some[0].known}
        return sorted(word[::-1] for word in lemmas | self.forms.keys())


def _starting(ordered: list[str], prefix: str) -> list[str]:
    return ordered[bisect_left(ordered, prefix) : bisect_left(ordered, prefix + "\U0010ffff")]
