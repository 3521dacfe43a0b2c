"""What a format holds for sentences and annotations and the graph has no use for. Only an export reads it."""

import zlib
from typing import TYPE_CHECKING, Any

import orjson

if TYPE_CHECKING:
    from framelex.lexicon.editing.draft import Draft, Node
    from framelex.records import Annotation, Sentence

Entry = list[Any]
"""[id, extra, [[FE, spans, extra], …]]"""


def entry(id_: int, record: Sentence | Annotation) -> Entry | None:
    fills = getattr(record, "fills", None)
    of_fills = None if fills is None else [[fill.fe, fill.spans, fill.extra] for fill in fills if fill.extra]
    return [id_, record.extra, of_fills] if record.extra or of_fills else None


def packed(entries: list[Entry]) -> bytes:
    # They are most of a release's bytes. On the nodes, they would double the heap that an import needs.
    return zlib.compress(orjson.dumps(entries), 1)


def replace(draft: Draft, resource: str, entries: list[Entry]) -> None:
    node = draft.create("Extras", resource=resource, data=packed(entries))
    node.set(order=node["id"])


def forget(draft: Draft, nodes: list[Node]) -> None:
    """A source's other layers point into a text that is no longer there."""
    replace(draft, nodes[0]["resource"], [[node["id"], None, None] for node in nodes])
