"""Make an empty database a lexicon, and refuse one that framelex must not touch."""

from framelex import cypher
from framelex.cypher.driver import Database, Transaction
from framelex.errors import DatabaseError, QueryError

VERSION = 1


def ensure(database: Database) -> None:
    (state,) = database.read("schema/state")
    if state["version"] is None and state["occupied"]:
        raise DatabaseError(
            f"The database at {database.uri} holds other data and no lexicon, and framelex needs one to itself. "
            "Name an empty one in NEO4J_DATABASE, or use another server."
        )
    if state["version"] is None:
        _create(database)
    elif state["version"] > VERSION:
        raise DatabaseError(
            f"The lexicon at {database.uri} has schema version {state['version']}, and this framelex knows "
            f"versions up to {VERSION}. Upgrade framelex."
        )


def _create(database: Database) -> None:
    def add_indexes(transaction: Transaction) -> None:
        for statement in cypher.text("schema/indexes").split(";")[:-1]:
            transaction.query(statement, {})

    try:
        database.writing(add_indexes, "creating the schema")
    except QueryError as error:
        # Another command has created them at the same moment.
        if "AlreadyExists" not in (error.code or ""):
            raise
    database.read("schema/await_indexes")
    database.writing(lambda transaction: transaction.run("schema/root", version=VERSION), "creating the lexicon")
