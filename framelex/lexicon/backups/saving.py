"""Write a backup. It holds the lock, so others can read, and their edits wait."""

import os
from datetime import UTC, datetime
from pathlib import Path

from framelex import folders, progress
from framelex.cypher.driver import Database, Transaction
from framelex.errors import ConflictError, FramelexError
from framelex.lexicon import lookup, writes
from framelex.lexicon.backups import file
from framelex.lexicon.backups.file import Backup


def save(database: Database, target: str | os.PathLike[str], overwrite: bool) -> Backup:
    path = Path(target).expanduser()
    if path.is_dir():
        raise FramelexError("this is a folder. Name the file to write.", file=str(path))
    with folders.scratch_for(path, overwrite) as scratch:
        draft = scratch / path.name

        def dump(writing: writes.Write) -> Backup:
            backup = Backup(
                datetime.now(UTC).replace(microsecond=0),
                writing.author,
                writing.root["schemaVersion"],
                list(lookup.resources(writing.transaction)),
                writing.root["changes"],
                **writing.run("backup/sizes")[0],
            )
            with folders.naming(path), file.writing(draft, backup) as writer:
                _copy(writing.transaction, backup, writer)
            return backup

        backup = writes.write(database, "making a backup", dump)
        with folders.naming(path):
            folders.sync(draft)
            draft.replace(path)
    return backup


def _copy(transaction: Transaction, backup: Backup, writer: file.Writer) -> None:
    ids = _Ids()
    nodes = edges = loose = 0
    with progress.bar("Backing up", backup.nodes + backup.edges, " items") as bar:
        for node in transaction.stream("backup/nodes"):
            writer.add(list(node.values()))
            ids.add(node["id"])
            nodes += 1
            bar.update()
        for row in transaction.stream("backup/edges"):
            for edge in row["edges"]:
                writer.add(edge)
                loose += edge[0] not in ids or edge[2] not in ids
            edges += len(row["edges"])
            bar.update(len(row["edges"]))
    (now,) = transaction.run("backup/sizes")
    if loose or not (nodes == backup.nodes == now["nodes"] and edges == backup.edges == now["edges"]):
        raise ConflictError(
            "The graph was changed during the backup by something that does not wait for framelex, such as Neo4j "
            "Browser. No backup was written: run the command again."
        )


class _Ids:
    """A set of numbers that lie close together, at about a bit for each."""

    def __init__(self) -> None:
        self._blocks: dict[int, int] = {}

    def add(self, id_: int) -> None:
        self._blocks[id_ >> 8] = self._blocks.get(id_ >> 8, 0) | 1 << (id_ & 255)

    def __contains__(self, id_: int) -> bool:
        return bool(self._blocks.get(id_ >> 8, 0) >> (id_ & 255) & 1)
