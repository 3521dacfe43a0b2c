"""Who changed what, when and why."""

from collections.abc import Iterator
from datetime import UTC, date, datetime, time, timedelta
from typing import TYPE_CHECKING, Any

from framelex import cypher
from framelex.cypher import Row, Rows
from framelex.cypher.driver import Transaction
from framelex.errors import FramelexError, NotFoundError
from framelex.lexicon import lookup
from framelex.records import clean_name

if TYPE_CHECKING:
    from framelex.lexicon.editing.patch import Patch

COLUMNS = ["change", "time", "author", "kind", "summary", "reason", "before", "after", "undoneBy"]
Moment = date | datetime | str | None
_PAGE = 100
_NO_FILTER = dict.fromkeys(("author", "since", "until", "resource", "items", "key")) | {"above": 0, "below": 2**62}


def rows(
    transaction: Transaction,
    item: str | int | None,
    author: str | None,
    since: Moment,
    until: Moment,
    limit: int | None,
) -> Rows:
    filters: Row = {"author": author, "since": _moment(since, False), "until": _moment(until, True)}
    if isinstance(item, int):
        filters["items"] = [item]
    elif item and ":" not in item:
        filters["resource"] = item
    elif item:
        filters["key"] = clean_name(item)
        filters["items"] = [
            row["properties"].get("id") for row in transaction.run("edit/by_key", keys=[filters["key"]])
        ]
    found = _page(transaction, limit or 2**31, **filters)
    # A misspelt key must not pass for "nothing has happened".
    if not found and filters.get("items") == [] and not last(transaction, [], filters["key"]):
        raise lookup.no_item(transaction, filters["key"])
    if not found and "resource" in filters and not _page(transaction, 1, resource=item):
        lookup.resource(transaction, filters["resource"])
    return Rows(COLUMNS, [{name: row[name] for name in COLUMNS} for row in found])


def walk(transaction: Transaction, **filters: Any) -> Iterator[Row]:
    """The latest first. That is mostly the one that is wanted, and to fill a page may take the whole history."""
    size = 1
    while page := _page(transaction, size, **filters):
        yield from page
        filters["below"], size = page[-1]["change"], min(4 * size, _PAGE)


def change(transaction: Transaction, number: int) -> Row:
    if not (0 < number < 2**62 and (found := _page(transaction, 1, above=number - 1, below=number + 1))):
        raise NotFoundError(f"There is no change {number}. `framelex history` lists them.")
    return found[0]


def last(transaction: Transaction, items: list[int], key: str | None = None) -> Row | None:
    return next(iter(_page(transaction, 1, items=items, key=key)), None)


def patch(transaction: Transaction, number: int) -> Patch | None:
    from framelex.lexicon.editing.patch import Patch

    data = transaction.run("history/patch", id=number)[0]["patch"]
    return Patch.unpacked(data) if data else None


def undone_by(transaction: Transaction, numbers: list[int]) -> dict[int, int]:
    """For those that are undone, the change that did it. An undoing that is undone itself does not count."""
    found = transaction.run("history/undoings", ids=numbers) if numbers else []
    cancelled = undone_by(transaction, [row["id"] for row in found]) if found else {}
    return {row["undoes"]: row["id"] for row in found if row["id"] not in cancelled}


def cited(row: Row) -> str:
    return f"change {row['change']} ({row['author']}, {row['time']:%Y-%m-%d %H:%M}: {row['summary'][:200]})"


def _page(transaction: Transaction, limit: int, **filters: Any) -> list[Row]:
    found = transaction.query(cypher.text("history/changes"), _NO_FILTER | filters | {"limit": limit})
    undone = undone_by(transaction, [row["change"] for row in found])
    return [row | {"time": row["time"].astimezone(), "undoneBy": undone.get(row["change"])} for row in found]


def _moment(given: Moment, is_end: bool) -> datetime | None:
    """In the user's time zone, unless it names one. A day counts whole."""
    if isinstance(given, str):
        try:
            given = (datetime if len(given.strip()) > 10 else date).fromisoformat(given.strip())
        except ValueError:
            raise FramelexError(f'"{given}" is not a date. Write it as 2027-01-31 or "2027-01-31 14:30".') from None
    if isinstance(given, date) and not isinstance(given, datetime):
        given = datetime.combine(given, time()) + timedelta(days=is_end)
    return given.astimezone(UTC) if isinstance(given, datetime) else None
