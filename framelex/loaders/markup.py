"""Annotated sentences as people type them: `[She]{Buyer} [bought]{fn17:Commerce_buy} [a car]{Goods} []{Seller DNI}`."""

import re
from typing import NamedTuple

from framelex.records import Span

_MARK = re.compile(r"\[([^\[\]]*)\]\{([^{}]+)\}")


class Marked(NamedTuple):
    text: str
    target: list[Span]
    roles: dict[str, list[Span]]
    null_instantiations: dict[str, str]


def parse(typed: str) -> Marked:
    text, position = "", 0
    target: list[Span] = []
    roles: dict[str, list[Span]] = {}
    nulls: dict[str, str] = {}
    for mark in _MARK.finditer(typed):
        text += typed[position : mark.start()]
        position = mark.end()
        filler, label = mark.groups()
        if not filler:
            fe, _, nulls[fe] = label.rpartition(" ")
            text = text.rstrip()
            continue
        spans = target if ":" in label else roles.setdefault(label, [])
        spans.append((len(text), len(text) + len(filler)))
        text += filler
    return Marked(text + typed[position:], target, roles, nulls)
