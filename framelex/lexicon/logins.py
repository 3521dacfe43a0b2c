"""The logins of a shared server. A password travels as a parameter, and is in no query's text."""

import os
from contextlib import closing

from framelex.cypher import Rows
from framelex.errors import FramelexError
from framelex.lexicon import connection


class Logins:
    """Those of the server at `uri`, or else at NEO4J_URI. Each call connects anew."""

    def __init__(self, uri: str | None = None, username: str | None = None, password: str | None = None) -> None:
        if not uri and connection.local_home(demo=False):
            raise FramelexError("The local server has one login, which framelex keeps. Name a team's in NEO4J_URI.")
        self._uri, self._username = uri, username
        self._password = password or (None if uri else os.environ.get("NEO4J_PASSWORD"))

    def list(self) -> Rows:
        return self._run("list")

    def add(self, name: str, password: str) -> None:
        """Add a login. Its owner must change the password before anything else."""
        self._run("add", name=name, password=password)

    def reset(self, name: str, password: str) -> None:
        """Replace a forgotten password with one that its owner must change."""
        self._run("reset", name=name, password=password)

    def change_password(self, password: str) -> None:
        """Change that of the login in use."""
        self._run("change_own", old=self._password, new=password)
        self._password = password

    def remove(self, name: str) -> None:
        """Delete a login. The history keeps its name."""
        self._run("remove", name=name)

    def _run(self, query: str, /, **parameters: str | None) -> Rows:
        with closing(connection.reach(self._uri, self._username, self._password, "system")) as system:
            # Community would let the last login delete itself.
            if query == "remove" and parameters["name"] == system.username:
                raise FramelexError(f"{system.username} is the login in use. Remove it with another.")
            return Rows.of(system.writing(lambda tx: tx.run(f"logins/{query}", **parameters), "managing logins"))
