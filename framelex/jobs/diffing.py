"""Compare two resources, each in the lexicon or in files."""

from os import PathLike
from pathlib import Path

from framelex.cypher import Rows
from framelex.errors import FramelexError
from framelex.lexicon import Lexicon
from framelex.lexicon.releases import differences
from framelex.lexicon.releases.release import Release


def diff(
    lexicon: Lexicon,
    a: str | PathLike[str],
    b: str | PathLike[str],
    *,
    what: str | None = None,
    change: str | None = None,
) -> Rows:
    """What is added, removed, renamed, moved and changed from `a` to `b`: each a resource's name, or else a path."""
    for given, known in ((what, differences.KINDS), (change, differences.CHANGES)):
        if given and given.lower() not in map(str.lower, known):
            raise FramelexError(f'There is no "{given}" to compare. Choose from {", ".join(known)}.')
    rows = differences.between(_release(lexicon, a), _release(lexicon, b))
    wanted = {name: value.lower() for name, value in (("what", what), ("change", change)) if value}
    return Rows(rows.columns, [row for row in rows if all(row[name].lower() == wanted[name] for name in wanted)])


def _release(lexicon: Lexicon, source: str | PathLike[str]) -> Release:
    if isinstance(source, str) and (source in lexicon or not Path(source).expanduser().exists()):
        return lexicon.database.reading(lambda transaction: differences.of_resource(transaction, source))
    from framelex import loaders

    release = Release()
    for record in loaders.read(source, name="files", language="und").records():
        release.add(record)
    return release
