"""How a record's fields are stored as the properties of a node or an edge."""

import re
import unicodedata
from dataclasses import fields
from functools import cache
from typing import Any, cast

import orjson

from framelex.cypher import Row
from framelex.records import Extra, Fill, Span

# These fields are stored as edges.
_REFERENCES = {"frame", "semtypes", "supertypes", "start", "end"}
OF_FILL = ("text", "starts", "ends", "gf", "pt", "nullInstantiation", "rank", "gfs", "pts", "sentence")
"""All that `of_fill` gives."""
_NAMES = {"incorporated_fe": "incorporatedFE"}


@cache
def names(kind: type) -> dict[str, str]:
    """The property that holds each field of a kind of record: `sourceId` holds `source_id`."""
    own = (field.name for field in fields(kind) if field.name not in _REFERENCES)
    return {name: _NAMES.get(name) or re.sub(r"_(.)", lambda match: match[1].upper(), name) for name in own}


def of_record(record: Any) -> Row:
    values = ((name, getattr(record, field)) for field, name in names(record.__class__).items())
    return {name: packed(value) if name == "extra" else value for name, value in values if value not in (None, [])}


def as_record[R](kind: type[R], stored: Row, **references: Any) -> R:
    values = {field: stored[name] for field, name in names(cast(type, kind)).items() if name in stored}
    if "extra" in values:
        values["extra"] = orjson.loads(values["extra"])
    if "key" in values:
        values["key"] = local(values["key"])
    return kind(**values | references)


def local(key: str) -> str:
    """A key without its resource."""
    return key.partition(":")[2]


def as_fill(fe: str, stored: Row) -> Fill:
    spans = list(zip(stored.get("starts", ()), stored.get("ends", ()), strict=True))
    gfs, pts = (
        stored.get(f"{name}s") or ([stored[name]] * len(spans) if name in stored else None) for name in ("gf", "pt")
    )
    null, rank = stored.get("nullInstantiation"), stored.get("rank")
    return Fill(fe, spans, stored.get("text"), gfs, pts, null, rank, stored.get("sentence"))


def of_fill(fill: Fill, sentence_id: int | None) -> Row:
    """`gf` and `pt` are those of the first piece. `gfs` and `pts` list each piece's, where they differ."""
    properties: Row = {}
    if fill.spans:
        properties["text"] = fill.text
        properties["starts"], properties["ends"] = bounds(fill.spans)
    for name, labels in (("gf", fill.gfs), ("pt", fill.pts)):
        if labels:
            properties[name] = labels[0] or next(filter(None, labels), None)
            if labels.count(labels[0]) < len(labels):
                properties[name + "s"] = labels
    if fill.null_instantiation:
        properties["nullInstantiation"] = fill.null_instantiation
    if fill.rank:
        properties["rank"] = fill.rank
    if sentence_id:
        properties["sentence"] = sentence_id
    return properties


def run_renamed(run: Row, old: str, new: str) -> Row:
    """A run's properties with another name for one of its resources."""
    renamed = run | {"resources": [new if name == old else name for name in run["resources"]]}
    if "inputs" in run:
        lines = (new + line[len(old) :] if line.startswith(f"{old}:") else line for line in run["inputs"])
        renamed["inputs"] = sorted(lines)
    return renamed


def bounds(spans: list[Span]) -> tuple[list[int], list[int]]:
    return [start for start, _ in spans], [end for _, end in spans]


def packed(extra: Extra) -> str | None:
    return orjson.dumps(extra).decode() if extra else None


def search_words(text: str) -> str:
    """A name as the search index holds it: "Événement_futur" gives "evenement futur"."""
    folded = re.sub("[\u0300-\u036f]", "", unicodedata.normalize("NFKD", text.casefold()))
    spaced = "".join(" " if unicodedata.category(character)[0] in "PZC" else character for character in folded)
    return " ".join(unicodedata.normalize("NFC", spaced).split())
