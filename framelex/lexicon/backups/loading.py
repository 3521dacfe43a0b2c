"""Load a backup into an empty database, in many transactions. A marker stands in the root's place until the last."""

import secrets
from array import array
from pathlib import Path
from typing import Any

import numpy as np

from framelex import progress
from framelex.cypher import Row, schema
from framelex.cypher.driver import Database, Transaction
from framelex.errors import ConflictError
from framelex.lexicon import writes
from framelex.lexicon.backups import file
from framelex.lexicon.backups.file import Backup, Entry


def load(database: Database, path: Path, backup: Backup) -> None:
    loader = _Loader(database)
    with progress.bar("Restoring", backup.nodes + backup.edges, " items") as bar:
        for entries in file.entries(path):
            loader.add_nodes([entry for entry in entries if len(entry) == 3])
            loader.add_edges([entry for entry in entries if len(entry) == 4])
            bar.update(len(entries))
    loader.finish(backup)


class _Loader:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._purpose = f"{writes.author(database)} is restoring a backup"
        self._token = secrets.token_hex(8)
        self._root: Row = {}
        self._old, self._new = array("q"), array("q")
        self._order = np.empty(0, int)
        database.reading(self._refuse_if_occupied)
        schema.add_indexes(database)
        self._marker = database.writing(self._claim, self._purpose)
        for query in ("backup/clear_edges", "backup/clear_nodes"):
            while self._run(query)[0]["deleted"]:
                pass

    def add_nodes(self, nodes: list[Entry]) -> None:
        if not self._root and (root := next((node for node in nodes if "Lexicon" in node[1]), None)):
            nodes.remove(root)
            self._root = {"labels": root[1], "properties": root[2]}
            self._old.append(root[0])
            self._new.append(self._marker)
        if nodes:
            (ids,) = self._run("backup/add_nodes", rows=nodes)
            self._old.extend(ids["old"])
            self._new.extend(ids["new"])

    def add_edges(self, edges: list[Entry]) -> None:
        if not edges:
            return
        old, new = np.asarray(self._old), np.asarray(self._new)
        if not self._order.size:
            self._order = old.argsort()
        places = old.searchsorted([(edge[0], edge[2]) for edge in edges], sorter=self._order)
        for edge, ends in zip(edges, new[self._order[places]].tolist(), strict=True):
            edge[0], edge[2] = ends
        self._run("backup/add_edges", rows=edges)

    def finish(self, backup: Backup) -> None:
        if self._run("backup/sizes") != [{"nodes": backup.nodes, "edges": backup.edges}]:
            raise ConflictError("Something else changed the graph during the restore. Run the command again.")
        self._run("backup/finish", token=self._token, **self._root)

    def _claim(self, transaction: Transaction) -> int:
        transaction.run("backup/lock")
        self._refuse_if_occupied(transaction)
        return int(transaction.run("backup/claim", token=self._token)[0]["id"])

    def _refuse_if_occupied(self, transaction: Transaction) -> None:
        (state,) = transaction.run("schema/state")
        if state["occupied"] and not state["restoring"]:
            raise ConflictError(
                f"The database at {self._database.uri} is not empty, and a restore overwrites nothing. "
                '"Backups" in docs/server.md says how to empty it.'
            )

    def _run(self, query: str, /, **parameters: Any) -> list[Row]:
        def work(transaction: Transaction) -> list[Row]:
            if not transaction.run("backup/hold", token=self._token):
                raise ConflictError(f"Another restore has taken over the database at {self._database.uri}.")
            return transaction.run(query, **parameters)

        return self._database.writing(work, self._purpose)
