"""Bring the decisions of a review back from a spreadsheet."""

from os import PathLike
from pathlib import Path
from typing import Unpack

from framelex import loaders
from framelex.errors import SourceError
from framelex.lexicon import Lexicon, proposals
from framelex.lexicon.editing import deciding
from framelex.lexicon.editing.changes import Options
from framelex.lexicon.editing.outcome import Outcome
from framelex.loaders.tables import returned


def apply_decisions(
    lexicon: Lexicon, path: str | PathLike[str], *, encoding: str = "utf-8", **options: Unpack[Options]
) -> Outcome:
    """Make them one change. A row on which someone has decided otherwise meanwhile is left out."""
    file = Path(path).expanduser()
    lines = returned.read(file, loaders.codec(encoding), ["decision", *proposals.COLUMNS], ["decision"])
    if lines and "stamp" not in lines[0].cells:
        raise SourceError("the column stamp is missing, which says what each row is about.", file=str(file))
    decisions = [deciding.Decision(c.get("stamp", ""), c["decision"], c.get("proposal"), place) for place, c in lines]
    return deciding.decide(lexicon.database, decisions, **options)
