"""What a resource's source said, which tells the source's later changes from the team's.

It is kept in `Baseline` nodes, each the zlib-compressed JSON of a `Baseline`'s fields. Values are kept as digests.
"""

import zlib
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, fields
from hashlib import blake2b
from typing import Any, NamedTuple

import orjson

from framelex import records
from framelex.cypher import Row
from framelex.lexicon import properties
from framelex.records import SourceId

ItemRecord = records.SemType | records.Frame | records.FE | records.LU | records.Document
EdgeRecord = records.FrameRelation | records.FERelation | records.SourceLink
FIELDS = {
    "SemType": ("name", "definition"),
    "Frame": ("name", "definition", "status"),
    "FE": ("name", "definition", "coreType", "coreSets"),
    "LU": ("name", "definition", "status", "lemma", "pos", "lexemes", "incorporatedFE"),
    "Document": ("name", "split"),
}
"""The properties that both a source and a team may change."""
_OF_FILL = ("starts", "ends", "gf", "pt", "gfs", "pts", "nullInstantiation", "rank")
Ids = Mapping[str, Mapping[str, int]]
"""By label and by the key within the resource."""
Statement = tuple[Any, ...]
"""(start, type, end, relation) with the IDs of the ends, or for a source's link (frame, "", kind, its names…)."""


class Item(NamedTuple):
    label: str
    id: int
    key: str
    name: str
    source_id: SourceId
    frame: str | None
    digests: list[int]
    """Of its FIELDS."""


@dataclass
class Baseline:
    items: list[Item] = field(default_factory=list)
    statements: list[Statement] = field(default_factory=list)
    sentences: list[list[Any]] = field(default_factory=list)
    """Each is [id, the text's digest, sourceId, the document's id, position]."""
    annotations: list[list[Any]] = field(default_factory=list)
    """Each is [id, the sentence's id, sourceId, the LU's id, where its target starts, its digest]."""
    retired: list[int] = field(default_factory=list)
    """The items that an earlier release had and the last one lacks."""

    def __len__(self) -> int:
        return sum(len(getattr(self, part.name)) for part in fields(self))

    def add_item(self, record: ItemRecord, id_: int) -> None:
        label, stored = type(record).__name__, properties.of_record(record)
        digests = [digest(stored.get(name)) for name in FIELDS[label]]
        frame = getattr(record, "frame", None)
        self.items.append(Item(label, id_, record.key, record.name, record.source_id, frame, digests))

    def add_sentence(
        self, id_: int, text: str, source_id: SourceId, position: int | None, document: int | None
    ) -> None:
        self.sentences.append([id_, digest(text), source_id, document, position])

    def add_annotation(self, id_: int, sentence: int, source_id: SourceId, lu: int, *said: Any) -> None:
        """`said` is the rest of what `annotation_digest` takes."""
        self.annotations.append([id_, sentence, source_id, lu, min(said[0], default=0), annotation_digest(lu, *said)])

    def packed(self) -> bytes:
        return zlib.compress(orjson.dumps(self, default=tuple), 1)

    @classmethod
    def unpacked(cls, parts: Iterable[bytes]) -> Baseline:
        whole = cls()
        for part in (orjson.loads(zlib.decompress(data)) for data in parts):
            whole.items += map(Item._make, part["items"])
            whole.statements += map(tuple, part["statements"])
            whole.sentences += part["sentences"]
            whole.annotations += part["annotations"]
            whole.retired += part["retired"]
        return whole


def statements(record: records.Record, ids: Ids) -> list[Statement]:
    """The edges that a record stands for, as far as `ids` has their ends."""
    found: list[Statement] = []
    match record:
        case records.FrameRelation():
            found = [(ids["Frame"].get(record.start), record.type, ids["Frame"].get(record.end), None)]
        case records.FERelation():
            found = [(ids["FE"].get(record.start), record.type, ids["FE"].get(record.end), record.relation)]
        case records.SourceLink():
            names = record.to_resource, record.to_frame, record.member, record.to_member
            found = [(ids["Frame"].get(record.frame), "", record.kind, *names)]
        case records.SemType():
            own = ids["SemType"].get(record.key)
            found = [(own, "SUBTYPE_OF", ids["SemType"].get(key), None) for key in record.supertypes]
        case records.Frame() | records.FE() | records.LU():
            own = ids[type(record).__name__].get(record.key)
            found = [(own, "HAS_SEMTYPE", ids["SemType"].get(key), None) for key in record.semtypes]
    return [statement for statement in found if statement[0] and statement[2]]


def digest(value: Any) -> int:
    return int.from_bytes(blake2b(orjson.dumps(value or None), digest_size=6).digest())


def annotation_digest(
    lu: int, starts: list[int], ends: list[int], status: str | None, fills: Iterable[tuple[int, Row]]
) -> int:
    """`fills` are the IDs of FEs, each with the properties of its edge."""
    roles = sorted([orjson.dumps([fe, *map(stored.get, _OF_FILL)]) for fe, stored in fills])
    return int.from_bytes(blake2b(b"".join([orjson.dumps([lu, starts, ends, status]), *roles]), digest_size=6).digest())
