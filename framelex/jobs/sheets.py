"""Bring an edited spreadsheet back as one change."""

from os import PathLike
from pathlib import Path
from typing import Unpack

from framelex import loaders
from framelex.lexicon import Lexicon
from framelex.lexicon.editing import changes, rows, tables
from framelex.lexicon.editing.changes import Options
from framelex.lexicon.editing.draft import Draft
from framelex.lexicon.editing.outcome import Outcome, no_conflicts
from framelex.loaders.tables import returned


def apply_sheet(
    lexicon: Lexicon, path: str | PathLike[str], *, encoding: str = "utf-8", **options: Unpack[Options]
) -> Outcome:
    """Make the edits of a spreadsheet as one change. A row that someone else has changed meanwhile is left out."""
    file, conflicts = Path(path).expanduser(), no_conflicts()
    headings = {column for columns in tables.COLUMNS.values() for column in columns} | {tables.DELETE, tables.STAMP}
    lines = returned.read(file, loaders.codec(encoding), headings, tables.NAME_COLUMNS.values())

    def edit(draft: Draft) -> str:
        conflicts.clear()
        rows.apply(draft, lines, conflicts)
        return f"Applied {file.name}"

    return Outcome(changes.make(lexicon.database, "sheet", edit, **options), conflicts)
