"""Keywords in context, for a terminal."""

from collections.abc import Iterator

from framelex.cypher import Row, Rows
from framelex.reports.tables import harmless, padded, width_of

_WIDTH = 140
_NARROWEST = 12
_KEYWORD = 30


def lines(rows: Rows, width: int | None) -> Iterator[str]:
    """A line for each row, with the keywords one below the other."""
    if not rows:
        return
    ids, keywords, notes = zip(*((str(row["sentence"]), _keyword(row), _note(row)) for row in rows), strict=True)
    first, middle, last = (max(map(width_of, column)) for column in (ids, keywords, notes))
    side = max(_NARROWEST, ((width or _WIDTH) - first - middle - last - 8) // 2)
    for row, id_, keyword, note in zip(rows, ids, keywords, notes, strict=True):
        left, right = _fitted(_plain(row["left"])[::-1], side)[::-1], _fitted(_plain(row["right"]), side)
        cells = padded(id_, first, True), padded(left, side, True), padded(keyword, middle, False)
        yield "  ".join([*cells, padded(right, side, False), note]).rstrip()
    legend = {"✓ annotated": "annotated", "? the form is guessed from its ending": "guessed"}
    if shown := [text for text, column in legend.items() if any(row[column] for row in rows)]:
        yield f"\n{'    '.join(shown)}"


def _keyword(row: Row) -> str:
    return _fitted(_plain(row["word"]), _KEYWORD) + ("?" if row["guessed"] else "")


def _note(row: Row) -> str:
    if row["annotated"]:
        return _plain("✓ " + ", ".join(key.partition(":")[2] for key in row["annotated"]))
    return _plain(f"{row['frame']} {row['score']:.2f}") if row["frame"] else ""


def _plain(text: str) -> str:
    return " ".join(harmless(text).split())


def _fitted(text: str, width: int) -> str:
    if width_of(text) <= width:
        return text
    text = text[: width - 1]
    while width_of(text) >= width:
        text = text[:-1]
    return f"{text}…"
