"""A change as the terminal shows it."""

import textwrap
from collections.abc import Iterator, Mapping
from typing import TYPE_CHECKING, Any

from framelex.cypher import Row, Rows
from framelex.reports import summaries, tables

if TYPE_CHECKING:
    from framelex.lexicon.editing.changes import Change
    from framelex.lexicon.editing.outcome import Outcome
    from framelex.lexicon.releases.updating import Update

_ROWS = 30
_CHARACTERS = 200
_SHOWN_WHOLE = ("role", "link")


def rows(change: Change) -> Rows:
    return Rows(["change", *change.differences.columns], [{"change": change.id} | row for row in change.differences])


def lines(change: Change, width: int | None, is_dry: bool) -> Iterator[str]:
    if not change:
        yield "The lexicon is that way already. Nothing was changed."
        return
    yield heading(change, is_dry)
    differences = change.differences
    if len(differences) == 1 and differences[0]["property"]:
        yield from (f"  {side + ':':<8}{_brief(differences[0][side]) or '(empty)'}" for side in ("before", "after"))
    elif is_dry:
        yield from listing(differences, width)
    if len(differences) > 1:
        yield from totals(change)


def of_update(update: Update, width: int | None, is_dry: bool) -> Iterator[str]:
    change, name = update.change, update.summary.resource
    if not change:
        yield f"{name} has this release already. Nothing was changed."
        return
    yield heading(change, is_dry)
    yield from totals(change)
    yield from summaries.findings(update.summary)
    if update.retired:
        yield f"Retired, since the release lacks them and they are in use: {len(update.retired):,}"
        # A retired frame stands for its FEs and LUs.
        whole = {key for key in update.retired if "/" not in key}
        yield from [f"  {key}" for key in update.retired if key in whole or key.partition("/")[0] not in whole][:_ROWS]
    yield f"Conflicts, in which the team's side stays: {len(update.conflicts):,}"
    yield from _table(update.conflicts[: None if is_dry else _ROWS], width)
    if not is_dry and max(len(update.retired), len(update.conflicts)) > _ROWS:
        yield f"For all of them, run: framelex query @findings -p resource={name}"


def preview(outcome: Outcome, width: int | None) -> Iterator[str]:
    yield from listing(outcome.change.differences, width)
    yield from totals(outcome.change)
    if outcome.conflicts:
        yield f"Rows that are left out for a conflict: {len(outcome.conflicts):,}"


def of_conflicts(conflicts: Rows, width: int | None) -> Iterator[str]:
    yield f"Left out, since someone has changed it meanwhile: {len(conflicts):,}"
    yield from _table(conflicts, width)


def of_proposal(row: Row, place: str, width: int | None) -> Iterator[str]:
    yield f"\n{place}: {row['kind']}, score {row['score']:.2f}" + (f" ({row['measures']})" if row["measures"] else "")
    for side in ("item", "proposal"):
        yield f"  {row[side]}"
        for line in (row[f"{side}Evidence"] or "").splitlines():
            yield textwrap.fill(line, width or 10_000, initial_indent=" " * 6, subsequent_indent=" " * 8)


def of_diff(found: Rows, width: int | None) -> Iterator[str]:
    """The numbers of each kind of difference, and then the first of them."""
    counts: dict[str, dict[str, set[object]]] = {}
    for row in found:
        counts.setdefault(row["what"], {}).setdefault(row["change"], set()).add((row["a"], row["b"]))
    kinds = ("added", "removed", "renamed", "moved", "changed")
    summary = [{"what": what} | {kind: len(of.get(kind, ())) for kind in kinds} for what, of in counts.items()]
    yield from (*tables.table(Rows.of(summary), width), "") if found else ["There is no difference."]
    yield from listing(found, width, 10 * _ROWS)


def heading(change: Change, is_dry: bool) -> str:
    return f"Dry run, nothing was changed: {change.summary}." if is_dry else f"Change {change.id}: {change.summary}."


def _table(found: list[Row], width: int | None) -> Iterator[str]:
    shown = [{name: _brief(value) or None for name, value in row.items()} for row in found]
    return tables.table(Rows(tables.filled_columns(shown), shown), width)


def totals(change: Change) -> Iterator[str]:
    for action in ("added", "changed", "deleted"):
        if counts := change.counts(action):
            yield f"  {action + ':':<9}{counted(counts)}"


def counted(counts: Mapping[str, int]) -> str:
    return ", ".join(f"{count:,} {_plural(what) if count > 1 else what}" for what, count in counts.items())


def listing(differences: Rows, width: int | None, most: int | None = _ROWS) -> Iterator[str]:
    """The first of each kind. What an added or deleted item holds is left to `--format`."""
    kinds: dict[tuple[str, str], list[Row]] = {}
    for row in differences:
        whole = dict.fromkeys(("before", "after")) if not row["property"] and row["what"] not in _SHOWN_WHOLE else {}
        kinds.setdefault((row["what"], row.get("action") or row["change"]), []).append(row | whole)
    share = most and len(differences) > most and max(3, most // len(kinds))
    yield from _table(shown := [row for rows in kinds.values() for row in rows[: share or None]], width)
    if len(differences) > len(shown):
        yield f"… and {len(differences) - len(shown):,} more, which --format csv lists."


def _brief(value: Any) -> str:
    text = " ".join(tables.cell(value).split()) if value or value == 0 else ""
    return text if len(text) <= _CHARACTERS else text[:_CHARACTERS] + "…"


def _plural(what: str) -> str:
    head, separator, rest = what.partition(" of a ")
    return f"{head}s of {rest}s" if separator else f"{what}s"
