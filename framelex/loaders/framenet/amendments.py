"""framelex.jsonl: what an export had to change or make up to satisfy the XSDs and NLTK, so that an import undoes it.

Each line is [kind, identity, amendment]. An amendment applies only while the XML still says what the export wrote, so
edits to the XML win. Other tools need not know of the file.
"""

import json
import zlib
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import asdict, replace
from typing import IO, Any

from framelex.content import Content
from framelex.errors import SourceError
from framelex.loaders.files import File
from framelex.loaders.framenet.naming import Naming
from framelex.loaders.framenet.schema import MADE_IDS
from framelex.records import (
    FE,
    LU,
    About,
    Annotation,
    Document,
    FERelation,
    Frame,
    FrameRelation,
    Record,
    SemType,
    Sentence,
    SourceId,
    SourceLink,
    words,
)

NAME = "framelex.jsonl"
Item = SemType | Frame | FE | LU
Edge = FrameRelation | FERelation | SourceLink
_EDGES: dict[str, type[Edge]] = {kind.__name__: kind for kind in (FrameRelation, FERelation, SourceLink)}
_REFERENCES = ("frame", "semtypes", "supertypes")


def sentence_identity(id_: SourceId, text: str) -> str:
    return f"{id_} {_digest(text)}"


def annotation_identity(sentence: str, id_: SourceId) -> str:
    return f"{sentence} {id_}"


def _digest(value: object) -> int:
    return zlib.crc32(json.dumps(value, sort_keys=True).encode())


def _unmade(id_: SourceId) -> SourceId:
    return None if isinstance(id_, int) and id_ >= MADE_IDS else id_


class _Keys:
    """From the keys that the XML gives to those that the items had."""

    def __init__(self) -> None:
        self.real: dict[tuple[type, str], str] = {}

    def __call__(self, kind: type, key: str) -> str:
        return self.real.get((kind, key), key)

    def edge(self, edge: Edge) -> Edge:
        if isinstance(edge, SourceLink):
            return replace(edge, frame=self(Frame, edge.frame))
        kind = Frame if isinstance(edge, FrameRelation) else FE
        return replace(edge, start=self(kind, edge.start), end=self(kind, edge.end), source_id=_unmade(edge.source_id))


class Recorder:
    def __init__(self, stream: IO[str]) -> None:
        self._stream = stream

    def note(self, kind: type, identity: str, amendment: dict[str, Any] | None) -> None:
        """None stands for a record that is only there because the format demands one."""
        if amendment != {}:
            self._stream.write(json.dumps([kind.__name__, identity, amendment], separators=(",", ":")) + "\n")

    def compare(self, content: Content, naming: Naming, read_back: Iterable[Record]) -> None:
        """Note how the lexicon, as it is read back from the XML, differs from the real one."""
        real: dict[tuple[type, SourceId], Item] = {}
        for items, written in (
            (content.semtypes, naming.semtypes),
            (content.frames, naming.frames),
            (content.fes, naming.fes),
            (content.lus, naming.lus),
        ):
            real |= {(type(item), written[key].id): item for key, item in items.items()}
        wanted = {repr(edge): edge for edge in content.statements()}
        found, keys = set(), _Keys()
        for record in read_back:
            if isinstance(record, Item):
                kind, identity = type(record), f"{record.source_id} {record.name}"
                if not (item := real.get((kind, record.source_id))):
                    self.note(kind, identity, None)
                    continue
                keys.real[kind, record.key] = item.key
                changes = {
                    name: [_digest(getattr(record, name)), getattr(item, name)]
                    for name in record.__slots__
                    if name not in _REFERENCES and getattr(record, name) != getattr(item, name)
                }
                self.note(kind, identity, changes)
            elif isinstance(record, Edge):
                found.add(identity := repr(keys.edge(record)))
                if identity not in wanted:
                    self.note(type(record), identity, None)
        for identity, edge in wanted.items():
            if identity not in found:
                self.note(type(edge), identity, asdict(edge))


def apply(file: File, records: Iterator[Record]) -> Iterator[Record]:
    advice = "Delete it to import the XML as it stands."
    notes: dict[str, dict[str, Any]] = defaultdict(dict)
    with file.text("utf-8-sig") as stream:
        for number, line in enumerate(stream, 1):
            try:
                if line.strip():
                    kind, identity, amendment = json.loads(line)
                    notes[kind][identity] = amendment
            except ValueError, TypeError, RecursionError:
                raise SourceError(f"not as framelex wrote it. {advice}", file=file.place, line=number) from None
    restorer = _Restorer(notes)
    for record in records:
        try:
            yield from restorer.restore(record)
        except (ValueError, TypeError, AttributeError, KeyError) as error:
            raise SourceError(f"not as framelex wrote it. {advice}", file=file.place) from error
    try:
        yield from restorer.unwritten_edges()
    except TypeError as error:
        raise SourceError(f"not as framelex wrote it. {advice}", file=file.place) from error


class _Restorer:
    def __init__(self, notes: dict[str, dict[str, Any]]) -> None:
        self._notes = notes
        self._keys = _Keys()
        self._given: set[tuple[type, str]] = set()
        self._placeholders: dict[tuple[type, str], Item] = {}
        self._out: list[Record] = []
        self._documents: dict[str | None, str | None] = {}
        self._sentences: dict[int, str] = {}
        self._texts: dict[int, str] = {}

    def restore(self, record: Record) -> list[Record]:
        notes, self._out = self._notes[type(record).__name__], []
        restored: Record | None = record
        if isinstance(record, Annotation):
            restored = self._annotation(record, notes)
        elif isinstance(record, Sentence):
            restored = self._sentence(record, notes)
        elif isinstance(record, Item):
            restored = self._item(record, notes.get(f"{record.source_id} {record.name}", {}))
        elif isinstance(record, Edge):
            for end in () if isinstance(record, SourceLink) else (record.start, record.end):
                self._key(Frame if isinstance(record, FrameRelation) else FE, end)
            edge = self._keys.edge(record)
            restored = None if notes.get(repr(edge), {}) is None else edge
        elif isinstance(record, Document):
            amendment = notes.get(record.key, {})
            restored = document = None if amendment is None else replace(record, **amendment)
            self._documents[record.key] = document.key if document else None
        elif isinstance(record, About) and notes:
            restored = About(**notes.pop(""))
        return [*self._out, restored] if restored else self._out

    def unwritten_edges(self) -> Iterator[Edge]:
        for name, kind in _EDGES.items():
            for fields in filter(None, self._notes[name].values()):
                edge = kind(**fields)
                ends = [edge.frame] if isinstance(edge, SourceLink) else [edge.start, edge.end]
                if all((FE if kind is FERelation else Frame, end) in self._given for end in ends):
                    yield edge

    def _key(self, kind: type, key: str) -> str:
        # Someone has since made use of a placeholder.
        if self._placeholders and (placeholder := self._placeholders.pop((kind, key), None)):
            self._out.append(self._item(placeholder, {}) or placeholder)
        return self._keys(kind, key)

    def _item(self, read: Item, amendment: dict[str, Any] | None) -> Item | None:
        kind = type(read)
        if amendment is None:
            self._placeholders[kind, read.key] = read
            return None
        # The reader goes on using its own records, so they are copied, not changed.
        changes = {name: real for name, (was, real) in amendment.items() if _digest(getattr(read, name)) == was}
        item = replace(read, **changes)
        if isinstance(item, FE | LU):
            item.frame = self._key(Frame, item.frame)
            if "key" not in changes:
                item.key = item.frame + read.key[len(getattr(read, "frame", "")) :]
        if not isinstance(item, SemType):
            item.semtypes = [self._key(SemType, key) for key in item.semtypes]
        while (kind, item.key) in self._given:
            item.key += "~2"
        self._given.add((kind, item.key))
        self._keys.real[kind, read.key] = item.key
        return item

    def _sentence(self, read: Sentence, notes: dict[str, Any]) -> Sentence:
        identity = self._sentences[read.key] = sentence_identity(read.source_id, read.text)
        sentence = replace(read, **{"source_id": _unmade(read.source_id), **notes.get(identity, {})})
        sentence.document = self._documents.get(read.document)
        if sentence.document is None:
            sentence.position = None
        if sentence.text != read.text:
            self._texts[read.key] = sentence.text
        return sentence

    def _annotation(self, read: Annotation, notes: dict[str, Any]) -> Annotation:
        amendment = dict(notes.get(annotation_identity(self._sentences[read.sentence], read.source_id), {}))
        nulls = amendment.pop("nulls", {})
        changes = {
            name: real for name, (was, real) in amendment.items() if name == "extra" or getattr(read, name) == was
        }
        annotation = replace(read, **{"source_id": _unmade(read.source_id), **changes, "lu": self._key(LU, read.lu)})
        text = self._texts.get(read.sentence)
        if text:
            annotation.target = words(text, read.spans)
        for fill in annotation.fills:
            fill.fe = self._key(FE, fill.fe)
            if fill.null_instantiation == "INI":
                fill.null_instantiation = nulls.get(fill.fe, "INI")
            if text and fill.spans:
                fill.text = words(text, fill.spans)
        return annotation
