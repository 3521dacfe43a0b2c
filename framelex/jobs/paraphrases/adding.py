"""Add the paraphrases that people have written."""

from collections.abc import Mapping, Sequence
from os import PathLike
from pathlib import Path
from typing import Unpack

from framelex import loaders
from framelex.lexicon import Lexicon
from framelex.lexicon.editing.changes import Options
from framelex.lexicon.paraphrases import editing
from framelex.loaders import paraphrases


def add_paraphrase(
    lexicon: Lexicon,
    start: str,
    end: str,
    *,
    via: str | None = None,
    roles: Mapping[str, str] | Sequence[str] = (),
    when: Sequence[str] = (),
    languages: Sequence[str] = (),
    source: str | None = None,
    note: str | None = None,
    resource: str | None = None,
    replace: bool = False,
    **options: Unpack[Options],
) -> editing.Added:
    """Say that the frame `end` paraphrases `start`. A condition in `when` is written as in "presence Prize"."""
    fields = {"from": start, "to": end, "via": via, "roles": roles, "when": when, "languages": languages}
    paraphrase = paraphrases.parse(fields | {"source": source, "note": note}, resource)
    return editing.add(lexicon.database, [(paraphrase, None)], replace, **options)


def import_paraphrases(
    lexicon: Lexicon,
    path: str | PathLike[str],
    *,
    resource: str | None = None,
    encoding: str = "utf-8",
    replace: bool = False,
    **options: Unpack[Options],
) -> editing.Added:
    """Add those of a TOML file or a table, all or none. `resource` has the frames that are written without one."""
    entries = paraphrases.read(Path(path).expanduser(), loaders.codec(encoding), resource)
    return editing.add(lexicon.database, entries, replace, **options)
