"""Every write is one transaction that first locks the Lexicon node."""

import getpass
import os
import threading
from collections.abc import Callable
from contextlib import suppress
from typing import Any

from framelex import progress
from framelex.cypher import Row
from framelex.cypher.driver import Database, Transaction
from framelex.errors import DatabaseError, FramelexError

SECONDS_BEFORE_EXPLAINING = 1.0


class Write:
    """A transaction that holds the lock."""

    def __init__(self, transaction: Transaction, root: Row, author: str) -> None:
        self.transaction = transaction
        self.run = transaction.run
        self.root = root
        """The Lexicon node's properties, which are saved at the end."""
        self.author = author
        self.changes: list[Row] = []

    def new_id(self) -> int:
        self.root["lastId"] += 1
        return int(self.root["lastId"])

    def log(self, kind: str, summary: str, **details: Any) -> None:
        self.root["changes"] += 1
        change = {"id": self.root["changes"], "kind": kind, "summary": summary, "author": self.author}
        resources = {"resources": [details["resource"]]} if "resource" in details else {}
        self.changes.append(change | resources | details)


def write[T](database: Database, purpose: str, work: Callable[[Write], T]) -> T:
    """Run `work` under the lock, all or nothing. `purpose` is what someone who has to wait for it is told."""
    who = author(database)

    def locked(transaction: Transaction) -> T:
        explanation = threading.Timer(SECONDS_BEFORE_EXPLAINING, _explain_wait, [database, f"{who} is {purpose}"])
        explanation.start()
        try:
            roots = transaction.run("write/lock")
        finally:
            explanation.cancel()
        if not roots:
            raise DatabaseError(f"The Lexicon node at {database.uri} has been deleted. Connect again.")
        writing = Write(transaction, roots[0]["root"], who)
        result = work(writing)
        transaction.run("write/finish", root=writing.root, changes=writing.changes)
        return result

    return database.writing(locked, f"{who} is {purpose}")


def author(database: Database) -> str:
    own_login = database.username if database.username != "neo4j" else None
    return os.environ.get("FRAMELEX_AUTHOR") or own_login or getpass.getuser()


def _explain_wait(database: Database, own: str) -> None:
    with suppress(FramelexError):
        purposes = [row["purpose"] for row in database.read("write/holders")]
        if purposes != [own] or len(purposes) > 1:
            progress.note(f"Waiting for the lexicon: {purposes[0] if purposes else 'someone else is writing to it'}")
