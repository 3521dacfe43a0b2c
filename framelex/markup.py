"""Annotated sentences as people type them.

`[She]{Buyer gf=Ext pt=NP} [bought]{fn17:Commerce_buy} [a car]{Goods} []{Seller DNI}`

A label with a colon is a key, and marks the target. A label that is repeated marks several pieces. Marks may nest. A
backslash makes the next bracket, brace or backslash plain text.
"""

import re
from collections.abc import Iterable
from typing import NamedTuple

from framelex.errors import SourceError
from framelex.records import Span, clean_name

MAX_DEPTH = 100
_TOKEN = re.compile(r"\\([\\\[\]{}])|\](?:\{((?:\\.|[^\\{}])*+)\})?|[\[{}]", re.DOTALL)
_WORD = re.compile(r"(?:\\.|\S)+", re.DOTALL)
_ESCAPES = "Write \\[ \\] \\{ \\} for brackets and braces that are part of the text."


class Mark(NamedTuple):
    label: str
    """An FE's name, or the key of a frame or an LU."""
    span: Span | None
    """None for a null instantiation."""
    gf: str | None = None
    pt: str | None = None
    null_instantiation: str | None = None

    @property
    def is_target(self) -> bool:
        return ":" in self.label


class Marked(NamedTuple):
    text: str
    target: list[Span]
    roles: dict[str, list[Span]]
    null_instantiations: dict[str, str]


def parse(typed: str) -> Marked:
    """The gist of `parse_marks`."""
    text, marks = parse_marks(typed)
    marked = Marked(text, [], {}, {})
    for mark in marks:
        if mark.span:
            (marked.target if mark.is_target else marked.roles.setdefault(mark.label, [])).append(mark.span)
        elif mark.null_instantiation:
            marked.null_instantiations[mark.label] = mark.null_instantiation
    return marked


def parse_marks(typed: str) -> tuple[str, list[Mark]]:
    """The plain sentence and its marks, in the order in which they close. Brackets without a label are text."""
    # An opening bracket is known to be text only once it closes, so offsets are counted in pieces until the end.
    pieces: list[str] = []
    opened: list[tuple[int, int]] = []
    found: list[tuple[Mark, int, int]] = []
    position = last_text = 0
    for token in _TOKEN.finditer(typed):
        if before := typed[position : token.start()]:
            pieces.append(before)
            last_text = len(pieces)
        position = token.end()
        if token[0] == "[":
            if len(opened) == MAX_DEPTH:
                raise _error(typed, token.start(), f"marks nest deeper than the limit of {MAX_DEPTH}.")
            opened.append((len(pieces), token.start()))
            pieces.append("")
        elif token[1]:
            pieces.append(token[1])
            last_text = len(pieces)
        elif token[0] in "{}":
            raise _error(typed, token.start(), f"a label follows its words at once, as in [a car]{{Goods}}. {_ESCAPES}")
        elif not opened:
            raise _error(typed, token.start(), f"this ] has no [ before it. {_ESCAPES}")
        elif token[2] is None:
            pieces[opened.pop()[0]] = "["
            pieces.append("]")
            last_text = len(pieces)
        else:
            first, column = opened.pop()
            is_null = last_text <= first
            found.append((_mark(token[2], is_null, typed, column), first, len(pieces)))
            if is_null and column and typed[column - 1] == " ":
                pieces[first - 1] = pieces[first - 1].removesuffix(" ")
    if opened:
        raise _error(typed, opened[-1][1], f"this [ is never closed. {_ESCAPES}")
    pieces.append(typed[position:])
    offsets = [0]
    for piece in pieces:
        offsets.append(offsets[-1] + len(piece))
    for mark, first, last in found:
        if offsets[first] == offsets[last] and not mark.null_instantiation:
            raise SourceError(f"The brackets of {mark.label} hold no words.")
    return "".join(pieces), [
        mark if mark.null_instantiation else mark._replace(span=(offsets[first], offsets[last]))
        for mark, first, last in found
    ]


def render(text: str, marks: Iterable[Mark]) -> str:
    """The inverse of `parse_marks`. Brackets cannot cross, so a mark that crosses another is written in pieces."""
    marks = list(marks)
    spanned = sorted(((mark.span, mark) for mark in marks if mark.span), key=lambda one: (one[0][0], -one[0][1]))
    cuts = sorted({0, len(text), *(offset for span, _ in spanned for offset in span)})
    parts: list[str] = []
    opened: list[tuple[Span, Mark]] = []
    for cut, following in zip(cuts, [*cuts[1:], len(text)], strict=True):
        starting = [one for one in spanned if one[0][0] == cut < one[0][1]]
        while any(end <= cut for (_, end), _ in opened):
            (_, end), mark = closed = opened.pop()
            parts.append(f"]{_label(mark)}")
            if end > cut:
                starting.append(closed)
        opened += sorted(starting, key=lambda one: -one[0][1])
        parts.append("[" * len(starting) + re.sub(r"[\\\[\]{}]", r"\\\g<0>", text[cut:following]))
    return "".join(parts + [f" []{_label(mark)}" for mark in marks if not mark.span])


def _label(mark: Mark) -> str:
    def escaped(value: str, more: str = "") -> str:
        return re.sub(rf"[\\{{}}={more}]|[^\S ]|(?<= ) ", r"\\\g<0>", value)

    words = [escaped(mark.label)]
    if not mark.span:
        words.append(escaped(mark.null_instantiation or "INI", " "))
    words += [f"{name}={escaped(value, ' ')}" for name, value in (("gf", mark.gf), ("pt", mark.pt)) if value]
    return f"{{{' '.join(words)}}}"


def _mark(label: str, is_null: bool, typed: str, column: int) -> Mark:
    words: list[str] = []
    syntax: dict[str, str] = {}
    for word in _WORD.findall(label):
        plain = re.sub(r"\\(.)", r"\1", word, flags=re.DOTALL)
        if not (setting := re.match(r"(\w+)=", word)):
            words.append(plain)
        elif setting[1].lower() in ("gf", "pt"):
            syntax[setting[1].lower()] = plain[setting.end() :]
        else:
            raise _error(typed, column, f"a label takes gf= and pt=, not {setting[0]}.")
    null = words.pop() if is_null and words else None
    name = clean_name(" ".join(words))
    if is_null and (not name or ":" in name):
        raise _error(typed, column, "empty brackets need an FE and its null instantiation, as in []{Seller DNI}.")
    if not name:
        raise _error(typed, column, "this mark has no label. Name an FE, or for the target the frame's key.")
    return Mark(name, None, syntax.get("gf") or None, syntax.get("pt") or None, null)


def _error(typed: str, index: int, cause: str) -> SourceError:
    return SourceError(f'At character {index + 1} ("{" ".join(typed[index : index + 25].split())}"): {cause}')
