"""Make an empty database a lexicon, and refuse one that framelex must not touch."""

from framelex import cypher
from framelex.cypher.driver import Database, Transaction
from framelex.errors import DatabaseError, QueryError

VERSION = 2


def ensure(database: Database) -> int:
    """Returns the lexicon's schema version, which may be an earlier one."""
    (state,) = database.read("schema/state")
    if state["restoring"]:
        raise DatabaseError(
            f"A backup is being restored to {database.uri}. Wait for that, or if it has broken off, run "
            "`framelex db restore` again."
        )
    if state["version"] is None and state["occupied"]:
        raise DatabaseError(
            f"The database at {database.uri} holds other data and no lexicon, and framelex needs one to itself. "
            "Name an empty one in NEO4J_DATABASE, or use another server."
        )
    if state["version"] is None:
        add_indexes(database)
        database.writing(lambda transaction: transaction.run("schema/root", version=VERSION), "creating the lexicon")
    elif state["version"] > VERSION:
        raise DatabaseError(
            f"The lexicon at {database.uri} has schema version {state['version']}, and this framelex knows "
            f"versions up to {VERSION}. Upgrade framelex."
        )
    return int(state["version"] or VERSION)


def add_indexes(database: Database) -> None:
    def add(transaction: Transaction) -> None:
        for statement in cypher.text("schema/indexes").split(";")[:-1]:
            transaction.query(statement, {})

    try:
        database.writing(add, "creating the schema")
    except QueryError as error:
        # Another command has created them at the same moment.
        if "AlreadyExists" not in (error.code or ""):
            raise
    database.read("schema/await_indexes")
