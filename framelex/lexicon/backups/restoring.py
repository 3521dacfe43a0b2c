"""Restore a backup: on a shared server into an empty database, and locally in place of the present one."""

import os
from contextlib import closing
from pathlib import Path
from typing import NamedTuple

from framelex import progress
from framelex.errors import FramelexError
from framelex.lexicon import connection
from framelex.lexicon.backups import file, loading
from framelex.lexicon.backups.file import Backup
from framelex.server.local import USERNAME, LocalServer


class Restored(NamedTuple):
    backup: Backup
    set_aside: Path | None
    """A FRAMELEX_HOME that holds the local lexicon as it was."""


def restore(
    path: str | os.PathLike[str],
    uri: str | None = None,
    username: str | None = None,
    password: str | None = None,
    database: str | None = None,
    *,
    demo: bool = False,
) -> Restored:
    """Restore a backup to the database that `connect` would open, all or nothing.

    A local lexicon is set aside, even if it no longer starts. Any other database must be empty.
    """
    path = Path(path).expanduser()
    try:
        backup = file.verify(path)
    except FramelexError as error:
        error.add_note("Nothing was changed.")
        raise

    def fill(*address: str | None) -> None:
        with closing(connection.reach(*address, demo=demo)) as target:
            loading.load(target, path, backup)
            # An older schema is migrated here, as it is when any lexicon is opened.
            connection.prepare(target)

    home = None if uri else connection.local_home(demo)
    if not home or not (server := LocalServer(home)).has_data():
        fill(uri, username, password, database)
        return Restored(backup, None)
    progress.note("Restoring beside the present lexicon, which stays in use until that is done")
    with server.spare() as spare:
        fill(spare.start().uri, USERNAME, spare.password, "neo4j")
        return Restored(backup, server.take_data_of(spare))
