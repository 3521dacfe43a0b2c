"""A role's filler as a lexicographer gives it: by the numbers of its words, by the words, or as absent."""

import re

from framelex.errors import FramelexError
from framelex.lexicon.editing.annotating import NULL_INSTANTIATIONS
from framelex.markup import Mark
from framelex.models.frames.matching import joined
from framelex.models.words import fold, words

_NUMBERS = re.compile(r"(\d{1,4})(?: ?[-–] ?(\d{1,4}))?")


def numbered(text: str) -> list[str]:
    return [f"{number}:{text[start:end]}" for number, (start, end) in enumerate(words(text), 1)]


def marks(text: str, role: str, answer: str) -> list[Mark]:
    """The answer is numbers and ranges such as "1-2, 5", a run of the sentence's words, or a code such as DNI."""
    answer, spans = answer.strip(), words(text)
    if answer in NULL_INSTANTIATIONS:
        return [Mark(role, None, null_instantiation=answer)]
    if not _NUMBERS.sub("", answer).strip(", "):
        ranges = [(int(first), int(last or first)) for first, last in _NUMBERS.findall(answer)]
        if not all(1 <= first <= last <= len(spans) for first, last in ranges):
            raise FramelexError(f"The words have the numbers 1 to {len(spans)}.")
        places = sorted({at for first, last in ranges for at in range(first - 1, last)})
    else:
        forms, wanted = ([fold(one[start:end]) for start, end in words(one)] for one in (text, answer))
        starts = [at for at in range(len(forms)) if wanted and forms[at : at + len(wanted)] == wanted]
        if len(starts) != 1:
            how = "more than once" if starts else "nowhere"
            raise FramelexError(f'The sentence has "{answer}" {how}. Give the numbers of the words, as in 2-4.')
        places = list(range(starts[0], starts[0] + len(wanted)))
    return [Mark(role, span) for span in joined(text, spans, places).spans]
