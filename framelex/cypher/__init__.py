"""Every query, as a named .cypher file: `queries/` holds those that users run, and `internal/` the rest."""

import re
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

from framelex.errors import NotFoundError, did_you_mean, nearest

FOLDER = Path(__file__).parent

Row = dict[str, Any]


class Rows(list[Row]):
    """A list of dictionaries that knows its columns, even when it is empty."""

    def __init__(self, columns: list[str], rows: list[Row]) -> None:
        super().__init__(rows)
        self.columns = columns

    @classmethod
    def of(cls, rows: list[Row]) -> Rows:
        """With the columns of the first row."""
        return cls(list(rows[0]) if rows else [], rows)


class NamedQuery(NamedTuple):
    name: str
    cypher: str

    @property
    def help(self) -> str:
        return self.cypher.partition("\n")[0].removeprefix("// ")

    @property
    def parameters(self) -> list[str]:
        return list(dict.fromkeys(re.findall(r"\$(\w+)", self.cypher)))


@cache
def text(name: str) -> str:
    """The Cypher of "@link_counts", or of an internal query such as "import/frames"."""
    if name.startswith("@"):
        return (FOLDER / f"queries/{name[1:]}.cypher").read_text(encoding="utf-8")
    # A team's server may default to Cypher 25, which Neo4j 5.26 lacks. The named queries are valid in both.
    return "CYPHER 5\n" + (FOLDER / f"internal/{name}.cypher").read_text(encoding="utf-8")


def named_queries() -> list[NamedQuery]:
    return [NamedQuery(name, text(f"@{name}")) for name in _names()]


def catalogue() -> Rows:
    rows = [{"name": f"@{query.name}", "parameters": query.parameters, "help": query.help} for query in named_queries()]
    return Rows(["name", "parameters", "help"], rows)


def named(name: str) -> NamedQuery:
    if name not in _names():
        advice = did_you_mean([f"@{near}" for near in nearest(name, _names())], "`framelex query` lists them.")
        raise NotFoundError(f"There is no named query @{name}.{advice}")
    return NamedQuery(name, text(f"@{name}"))


def _names() -> list[str]:
    return sorted(path.stem for path in (FOLDER / "queries").glob("*.cypher"))
