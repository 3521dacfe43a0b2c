"""The layers of an annotation set: the target, the roles, and the rest in a compact form.

Berkeley's end offsets are inclusive. The compact form keeps them as they are written.
"""

import sys
from typing import Any

from framelex.loaders.xml import Element, Xml, other_attributes
from framelex.records import Span

Packed = list[Any]
"""A layer that the graph has no use for: its name, its rank and its labels."""


def pack(layer: Element, labels: Element | list[Element]) -> Packed:
    """Labels with just offsets and a name, as in a part-of-speech layer, become one string: "0 2 PNP|4 9 VVD"."""
    packed: list[Any] = []
    plain = True
    for label in labels:
        # Part-of-speech labels are most of a release, and Berkeley writes their attributes in this order.
        if label.keys() == _PLAIN:
            end, start, name = label.values()
            if "|" not in name:
                packed.append(f"{start} {end} {name}")
                continue
        plain = False
        packed.append(other_attributes(label))
    return [layer.get("name"), layer.get("rank"), "|".join(packed) if plain else packed]


_PLAIN = ["end", "start", "name"]


def order(annotation_set: Element) -> str:
    """The layers of a set, empty ones included, with their ranks where those are not 1: "FE|FE#2|GF|Target"."""
    names = [
        layer.get("name", "") if (rank := layer.get("rank", "1")) == "1" else f"{layer.get('name')}#{rank}"
        for layer in annotation_set
    ]
    return sys.intern("|".join(names))


def span(xml: Xml, label: Element) -> Span | None:
    """None for a label that marks no words."""
    start, end = label.get("start"), label.get("end")
    if start is None and end is None:
        return None
    try:
        return int(start or ""), int(end or "") + 1
    except ValueError:
        raise xml.error(label, f"a label needs whole numbers as start and end, not {start!r} and {end!r}.") from None


def authors(labels: list[Element]) -> str | list[str | None] | None:
    """Who made the labels: one name, or one for each where they differ."""
    names = [label.get("cBy") for label in labels]
    return names[0] if names.count(names[0]) == len(names) else names
