"""The English, German and French sample that the demo runs on. It is model-labelled, and modelled on FrameNet."""

import tomllib
from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from itertools import count
from pathlib import Path
from typing import Any

from framelex import loaders, markup
from framelex.loaders.catalogue import Catalogue
from framelex.records import Annotation, Fill, FrameRelation, Record, Resource, Sentence, SourceLink, words

ORIGINAL = "en"
DERIVED = ("de", "fr")
SCHEMAS = "schemas"


def resources() -> Iterator[Resource]:
    for name in (ORIGINAL, *DERIVED):
        sample = tomllib.loads(Path(__file__).with_name(f"{name}.toml").read_text(encoding="utf-8"))
        records = partial(_records, sample["frames"])
        yield Resource(name, sample["language"], records, "framelex demo", sample["title"], "MIT")


def schema_examples() -> Resource:
    """A few sentences for each of eight image schemas."""
    found = loaders.read(Path(__file__).with_name("schemas.tsv"), name=SCHEMAS, title="Image schemas (model-labelled)")
    return replace(found, source="framelex demo", licence="MIT")


def _records(entries: dict[str, dict[str, Any]]) -> Iterator[Record]:
    catalogue = Catalogue()
    frames = [catalogue.add_frame(name, definition=entry["definition"]) for name, entry in entries.items()]
    numbers = count(1)
    for frame, entry in zip(frames, entries.values(), strict=True):
        for core_type in ("Core", "Peripheral"):
            for name, definition in entry.get(core_type.lower(), {}).items():
                catalogue.add_fe(frame, name, core_type=core_type, definition=definition)
        for type_, others in entry.get("relations", {}).items():
            for other in others:
                catalogue.add(FrameRelation(frame.key, type_, other))
        for kind, others in entry.get("links", {}).items():
            for other in others:
                catalogue.add(SourceLink(frame.key, kind, ORIGINAL, other))
        for name, sentences in entry["lus"].items():
            lu = catalogue.add_lu(frame, name)
            for text, target, roles, nulls in map(markup.parse, sentences):
                fills = [Fill(f"{frame.key}/{fe}", spans, words(text, spans)) for fe, spans in roles.items()]
                fills += [Fill(f"{frame.key}/{fe}", [], null_instantiation=null) for fe, null in nulls.items()]
                number = next(numbers)
                catalogue.add(Sentence(number, text))
                catalogue.add(Annotation(lu.key, number, target, words(text, target), fills, "model-labelled"))
    return catalogue.drain()
