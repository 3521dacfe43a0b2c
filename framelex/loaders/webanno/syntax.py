"""The names, escapes and offsets that reading and writing share."""

import re
from collections.abc import Sequence
from itertools import accumulate

_TYPES = "de.tudarmstadt.ukp.dkpro.core.api"
POS = f"{_TYPES}.lexmorph.type.pos.POS"
LEMMA = f"{_TYPES}.segmentation.type.Lemma"
SEM_PRED = f"{_TYPES}.semantics.type.SemPred"
SEM_ARG = f"{_TYPES}.semantics.type.SemArg"
TARGET_ROLE = "(target)"
"""A span has no gaps, so the further pieces of a target are linked with this role. Some frames have an FE `Target`."""

_LETTERS = {"t": "\t", "n": "\n", "r": "\r", "f": "\f", "b": "\b"}
_ESCAPED = {character: f"\\{letter}" for letter, character in _LETTERS.items()}


def escape_value(value: str) -> str:
    return re.sub(r"[\\\[\]|_;*\t\n]|->", _escaped, value.replace("\r", " "))


def escape_text(text: str) -> str:
    return re.sub(r"[\\\t\n\r]", _escaped, text)


def _escaped(match: re.Match[str]) -> str:
    return _ESCAPED.get(match[0], f"\\{match[0]}")


def unescape(written: str) -> str:
    if "\\" not in written:
        return written
    return re.sub(r"\\([tnrfb\\\[\]|_;*\x00-\x1f]|->)", lambda match: _LETTERS.get(match[1], match[1]), written)


def split(written: str, separator: str) -> list[str]:
    """The parts between the separators that are not escaped."""
    if "\\" not in written:
        return written.split(separator)
    cuts = [match.start() for match in re.finditer(r"\\.|[|;]", written) if match[0] == separator]
    return [written[start + 1 : end] for start, end in zip([-1, *cuts], [*cuts, len(written)], strict=True)]


def utf16_offsets(text: str, start: int) -> Sequence[int]:
    """The offset of each character and of the text's end as Java counts them, for which an emoji is two."""
    if max(text, default="") <= "\uffff":
        return range(start, start + len(text) + 1)
    return list(accumulate((1 + (character > "\uffff") for character in text), initial=start))
