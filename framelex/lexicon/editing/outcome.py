"""Many rows as one change: a conflict leaves its row out, and any other fault stops them all."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass

from framelex.cypher import Rows
from framelex.errors import EditConflict, FramelexError
from framelex.lexicon.editing.changes import Change


@dataclass
class Outcome:
    change: Change
    conflicts: Rows
    """The rows that were left out, each with the value that the lexicon has `now` and with `yours`."""


def no_conflicts() -> Rows:
    return Rows(["place", "item", "property", "now", "yours"], [])


@contextmanager
def of_row(place: str | None, conflicts: Rows) -> Iterator[None]:
    """A conflict must be found before the row has changed anything."""
    try:
        yield
    except EditConflict as found:
        conflicts.append(
            dict(zip(conflicts.columns, (place, found.item, found.what, found.now, found.yours), strict=True))
        )
    except FramelexError as error:
        if place:
            error.args, error.file = (f"{place}: {error}",), place
        raise
