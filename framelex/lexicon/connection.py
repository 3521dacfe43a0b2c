"""Which database to use: the server that the environment names, or the local one."""

import os
from pathlib import Path
from urllib.parse import quote, urlsplit

from framelex import folders
from framelex.cypher import schema
from framelex.cypher.driver import Database


def local_home(demo: bool) -> Path | None:
    """The home of the local server to use, or None if the environment names a server. The demo always has its own."""
    if demo:
        return folders.demo_home()
    return None if os.environ.get("NEO4J_URI", "").strip() else folders.home()


def browser_address(database: Database) -> str:
    """Where a server that framelex does not manage serves Neo4j Browser, if it keeps to Neo4j's usual ports."""
    server = urlsplit(database.uri)
    host = f"[{server.hostname}]" if ":" in (server.hostname or "") else server.hostname or "localhost"
    if host.endswith(".databases.neo4j.io"):
        page = f"https://{host}"
    else:
        page = f"https://{host}:7473" if "+s" in server.scheme else f"http://{host}:7474"
    return f"{page}/browser/?dbms={server.scheme.replace('+', '%2B')}://{quote(database.username)}@{server.netloc}"


def open_database(
    uri: str | None, username: str | None, password: str | None, name: str | None, demo: bool
) -> Database:
    database = reach(uri, username, password, name, demo=demo)
    try:
        prepare(database)
    except BaseException:
        database.close()
        raise
    return database


def reach(
    uri: str | None = None,
    username: str | None = None,
    password: str | None = None,
    name: str | None = None,
    *,
    demo: bool = False,
) -> Database:
    """The database, whatever it holds."""
    if not uri and (home := local_home(demo)):
        from framelex.server.local import USERNAME, LocalServer

        server = LocalServer(home)
        advice = f'Put its password in {server.password_file}, or follow "A lost password" in docs/server.md.'
        return Database(server.start().uri, USERNAME, server.password, "neo4j", advice)
    # The environment's password is for the environment's server, and is sent to no other.
    environment = {} if uri else os.environ
    return Database(
        uri or environment["NEO4J_URI"].strip(),
        username or environment.get("NEO4J_USERNAME") or "neo4j",
        password or environment.get("NEO4J_PASSWORD"),
        name or environment.get("NEO4J_DATABASE") or None,
    )


def prepare(database: Database) -> None:
    """Make it a lexicon of today's schema, or refuse it."""
    if schema.ensure(database) < schema.VERSION:
        from framelex.lexicon.migration import migrate

        migrate(database)
