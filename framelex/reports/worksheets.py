"""The spreadsheets that people edit and bring back."""

from collections.abc import Sequence
from os import PathLike
from pathlib import Path

from framelex.cypher import Rows
from framelex.errors import FramelexError
from framelex.lexicon import Lexicon, proposals
from framelex.lexicon.editing import tables as editable
from framelex.lexicon.editing.draft import rehearse
from framelex.reports import saving


def export_sheet(
    lexicon: Lexicon,
    keys: str | Sequence[str],
    path: str | PathLike[str],
    *,
    tables: Sequence[str] = (),
    overwrite: bool = False,
) -> dict[str, int]:
    """Write some resources, frames or LUs for editing, and say how many rows each table has.

    `tables` chooses from frames, fes, lus and annotations. A CSV or TSV file holds one, by default the LUs.
    """
    file, wanted = Path(path).expanduser(), [keys] if isinstance(keys, str) else keys
    saving.check(file, saving.SHEETS, overwrite)
    names = [name.lower() for name in tables] or (["lus"] if file.suffix.lower() != ".xlsx" else [])
    if len(names) > 1 and file.suffix.lower() != ".xlsx":
        raise FramelexError("this holds one table. For several, write an xlsx file.", file=str(file))
    found = rehearse(lexicon.database, lambda draft: editable.exported(draft, wanted, names))
    saving.sheets(found, file, as_text=True)
    return {name: len(rows) for name, rows in found.items()}


def export_proposals(found: Rows, path: str | PathLike[str], *, overwrite: bool = False) -> None:
    """Write what `lexicon.proposals` gives, with a column for the decisions."""
    file = Path(path).expanduser()
    saving.check(file, saving.SHEETS, overwrite)
    rows = Rows(["decision", *found.columns], [{"decision": ""} | row for row in found])
    saving.sheets({"review": rows}, file, as_text=True, choices={"decision": proposals.DECISIONS})
