"""Run a user's own Cypher, or a named query."""

from collections.abc import Mapping
from typing import Any

from framelex import cypher
from framelex.cypher import Rows
from framelex.cypher.driver import Database, Transaction
from framelex.errors import QueryError, did_you_mean, nearest
from framelex.lexicon import lookup, writes
from framelex.records import clean_name

RESOURCE_PARAMETERS = ("a", "b", "resource")
"""In a named query, these name resources."""


def run(database: Database, text: str, parameters: Mapping[str, Any], write: bool) -> Rows:
    if text.startswith("@"):
        return database.reading(lambda transaction: _run_named(transaction, cypher.named(text[1:]), parameters))
    if not write:
        return database.reading(lambda transaction: transaction.query(text, parameters, hints=True), hints=True)

    def logged(writing: writes.Write) -> Rows:
        rows = writing.transaction.query(text, parameters)
        writing.log("query", text, parameters=repr(dict(parameters)) if parameters else None)
        return rows

    purpose = "running a query"
    if database.writing(lambda transaction: transaction.changes_data(text, parameters), purpose):
        return writes.write(database, purpose, logged)
    # Neo4j manages indexes and logins in transactions of their own. These are not logged: they may hold a password.
    return database.writing(lambda transaction: transaction.query(text, parameters), purpose)


def _run_named(transaction: Transaction, query: cypher.NamedQuery, parameters: Mapping[str, Any]) -> Rows:
    for name in parameters:
        if name not in query.parameters:
            takes = f"It takes {', '.join(query.parameters) or 'none'}."
            advice = did_you_mean(nearest(name, query.parameters), takes)
            raise QueryError(f'@{query.name} has no parameter "{name}".{advice}')
    if missing := [name for name in query.parameters if name not in parameters]:
        raise QueryError(f"@{query.name} needs {' '.join(f'-p {name}=…' for name in missing)}")
    # A misspelt name must not pass for "there are none".
    names = {name: str(parameters[name]) for name in RESOURCE_PARAMETERS if name in parameters}
    for name in names.values():
        lookup.resource(transaction, name)
    if "frame" in parameters:
        names["frame"] = lookup.frame_key(transaction, str(parameters["frame"]))
    if "lemma" in parameters:
        names["lemma"] = clean_name(str(parameters["lemma"]))
    return transaction.query(query.cypher, {**parameters, **names})
