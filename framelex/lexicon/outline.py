"""What linking and scoring need to know of a resource: its frames with their FEs, relations and source links."""

from dataclasses import dataclass
from typing import NamedTuple

from framelex.cypher import Row
from framelex.cypher.driver import Transaction
from framelex.records import BERKELEY, SourceId


class Role(NamedTuple):
    id: int
    name: str
    source_id: SourceId
    core_type: str | None


class Stated(NamedTuple):
    """A link that the source states."""

    kind: str
    to_resource: str
    to_frame: str


class Entry(NamedTuple):
    id: int
    name: str
    source_id: SourceId
    status: str
    roles: list[Role]
    stated: list[Stated]
    relations: set[tuple[str, bool, int]]
    """Each has a type, whether it starts at this frame, and the frame at its other end."""


@dataclass
class Outline:
    name: str
    position: int
    """Later imports have higher positions."""
    release: str | None
    based_on: str | None
    frames: list[Entry]

    @property
    def version(self) -> tuple[int, ...]:
        """Empty unless this is a known release of Berkeley's."""
        number = (self.release or "").removeprefix(BERKELEY).strip()
        return tuple(int(part) for part in number.split(".") if part.isdecimal())


def brief(transaction: Transaction, resource: Row) -> Outline:
    """Only what tells a derived resource from its original, with one frame that stands for all."""
    (row,) = transaction.run("links/brief", resource=resource["key"])
    status = "defined" if row["defines"] else "borrowed"
    return _outline(resource, [Entry(0, "", None, status, [], [Stated(*link) for link in row["stated"]], set())])


def load(transaction: Transaction, resource: Row) -> Outline:
    """The outline of a resource, without its dummy frames."""
    frames = [
        Entry(
            row["id"],
            row["name"],
            row["sourceId"],
            row["status"],
            [Role(*role) for role in row["roles"]],
            [Stated(*link) for link in row["stated"]],
            {tuple(relation) for relation in row["relations"]},
        )
        for row in transaction.run("links/outline", resource=resource["key"])
    ]
    return _outline(resource, frames)


def _outline(resource: Row, frames: list[Entry]) -> Outline:
    return Outline(resource["key"], resource["id"], resource.get("release"), resource.get("basedOn"), frames)
