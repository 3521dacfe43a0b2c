"""Read the own format. People edit and merge these files, so every line is checked."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

import msgspec
import orjson

from framelex import progress, records
from framelex.errors import SourceError, did_you_mean, nearest
from framelex.loaders.files import File
from framelex.loaders.formats import Options
from framelex.loaders.own import HEAD, LINES, SUFFIX, VERSION, spellings
from framelex.records import FE, LU, Annotation, Document, Frame, Record, Sentence, Span, clean_name, words
from framelex.spelling import schema_name, split_lu_name

_KEYED = (records.SemType, records.Run, Frame, FE, LU, Document)
_LABELS: dict[str, type] = {"Frame": Frame, "FE": FE, "LU": LU}
_MANAGED = {"id", "key", "name", "resource", "language", "words", "vector"}


@dataclass(slots=True)
class Line:
    file: File
    number: int
    kind: str
    values: dict[str, Any]

    def error(self, cause: str) -> SourceError:
        return SourceError(cause, file=self.file.place, line=self.number)

    def record(self, kind: type, values: dict[str, Any], **implied: object) -> Any:
        fields = {name: field for field, name in spellings(kind).items()}
        for name in values.keys() - fields.keys():
            raise self.error(f'there is no property "{name}".{did_you_mean(nearest(name, fields))}')
        try:
            return msgspec.convert(implied | {fields[name]: value for name, value in values.items()}, kind)
        except msgspec.ValidationError as error:
            raise self.error(f"{error}.") from None


def recognises(file: File) -> bool:
    return file.name.rpartition("/")[2] == HEAD and '"framelex"' in file.head().lstrip().partition("\n")[0]


def read(files: list[File], options: Options) -> Iterator[Record]:
    heads = [file for file in files if recognises(file)]
    if len(heads) != 1:
        found = ", ".join(head.name for head in heads) or "none"
        raise SourceError(f"An export in framelex's format has one {HEAD}. Found: {found}.")
    root = heads[0].name.removesuffix(HEAD)

    def part(*folders: str) -> list[File]:
        return [
            f for folder in folders for f in files if f.name.startswith(f"{root}{folder}/") and f.name.endswith(SUFFIX)
        ]

    first, *head = _lines(heads[0])
    if first.values.pop("framelex", None) not in range(1, VERSION + 1):
        raise first.error(f"this framelex reads up to version {VERSION} of its format. Upgrade framelex.")
    yield first.record(records.About, first.values)
    if len(files) == 1:
        raise first.error("this is only the first file of an export. Import its folder.")
    reader = _Reader()
    yield from reader.lexicon([head, *(list(_lines(file)) for file in part("frames"))])
    corpus = part("documents", "examples")
    with progress.bar("Reading", sum(file.size for file in corpus), "B") as bar:
        for file in corpus:
            yield from reader.corpus(list(_lines(file)))
            bar.update(file.size)


def _lines(file: File) -> Iterator[Line]:
    with file.text("utf-8-sig") as text:
        for number, written in enumerate(text, 1):
            if not written.strip():
                continue
            try:
                values = orjson.loads(written)
            except orjson.JSONDecodeError as error:
                cause = "a merge conflict is left here" if written.startswith("<<<<<<<") else f"not JSON ({error.msg})"
                raise SourceError(f"{cause}.", file=file.place, line=number) from None
            # A later kind of line may have a property that is named like an earlier one, as an edge has its run.
            names = values if isinstance(values, dict) else ()
            if not (kind := next((kind for kind in ("framelex", *reversed(LINES)) if kind in names), None)):
                cause = f"a line is an object with one of the names {', '.join(LINES)}."
                raise SourceError(cause, file=file.place, line=number)
            yield Line(file, number, kind, values)


class _Reader:
    def __init__(self) -> None:
        self._known: dict[type, dict[str, Any]] = {kind: {} for kind in _KEYED}
        self._sentences = 0

    def lexicon(self, files: list[list[Line]]) -> Iterator[Record]:
        read: list[tuple[Line, Any]] = []
        for lines in files:
            frame = None
            for line in lines:
                if line.kind in ("document", "sentence", "annotation", "expresses", "framelex"):
                    raise line.error(f"a {line.kind} line does not belong in this file.")
                if not frame and line.kind not in ("frame", "semtype", "run"):
                    raise line.error("a frame's line must come first.")
                record = self._item(line, frame or "")
                frame = record.key if isinstance(record, Frame) else frame
                read.append((line, record))
        for line, record in read:
            self._check(line, record)
        order = {kind: place for place, (kind, _) in enumerate(LINES.values())}
        return iter(sorted((record for _, record in read), key=lambda record: order[type(record)]))

    def corpus(self, lines: list[Line]) -> Iterator[Record]:
        document = None
        sentences: list[Sentence] = []
        annotations: list[tuple[Line, int]] = []
        labels: list[records.SchemaLabel] = []
        for line in lines:
            if line.kind == "document" and line is lines[0]:
                document = self._item(line, "")
                yield document
            elif line.kind == "sentence":
                self._sentences += 1
                place = {"document": document.key, "position": len(sentences) + 1} if document else {}
                sentences.append(self._record(line, key=self._sentences, **place))
                if (sentences[-1].key, sentences[-1].document) != (self._sentences, place.get("document")):
                    raise line.error("a sentence's key and document follow from its place.")
            elif line.kind == "annotation" and sentences:
                annotations.append((line, len(sentences) - 1))
            elif line.kind == "expresses" and sentences:
                labels.append(label := self._record(line, sentence=sentences[-1].key))
                label.schema = schema_name(label.schema)
                if not label.schema or label.sentence != sentences[-1].key:
                    raise line.error("it names an image schema, and its sentence follows from its place.")
            else:
                raise line.error("expected a sentence, or one of its annotations.")
        yield from sentences
        yield from labels
        for line, at in annotations:
            yield self._annotation(line, sentences if document else [sentences[at]], at if document else 0)

    def _record(self, line: Line, **implied: object) -> Any:
        kind, field = LINES[line.kind]
        return line.record(
            kind, {field if name == line.kind else name: v for name, v in line.values.items()}, **implied
        )

    def _item(self, line: Line, frame: str) -> Any:
        name = line.values[line.kind] = clean_name(str(line.values[line.kind]))
        implied = {"name": name, "frame": frame, "start": frame, "lemma": split_lu_name(name)[0]}
        record = self._record(
            line, **{key: value for key, value in implied.items() if key in spellings(LINES[line.kind][0])}
        )
        if isinstance(record, FE | LU):
            record.key = f"{frame}/{name}"
        if isinstance(record, _KEYED) and self._known[type(record)].setdefault(record.key, record) is not record:
            raise line.error(f"{record.key} is defined a second time.")
        return record

    def _find(self, line: Line, kind: type, key: str) -> Any:
        known = self._known[kind]
        if key not in known:
            raise line.error(f'there is no {kind.__name__} "{key}".{did_you_mean(nearest(key, known))}')
        return known[key]

    def _check(self, line: Line, record: Any) -> None:
        def one_of(value: str, allowed: tuple[str, ...]) -> None:
            if value not in allowed:
                raise line.error(f'"{value}" is not one of {", ".join(allowed)}.')

        for key in getattr(record, "semtypes", getattr(record, "supertypes", ())):
            self._find(line, records.SemType, key)
        if hasattr(record, "frame"):
            self._find(line, Frame, record.frame)
        match record:
            case Frame():
                one_of(record.status, records.FRAME_STATUSES)
            case records.FrameRelation():
                self._find(line, Frame, record.start)
                self._find(line, Frame, record.end)
            case records.FERelation():
                one_of(record.type, records.FE_RELATIONS)
                self._find(line, FE, record.start)
                self._find(line, FE, record.end)
            case records.UsingClass():
                one_of(record.value, records.USING_CLASSES)
                self._find(line, Frame, record.start)
                self._find(line, Frame, record.end)
            case records.Paraphrase():
                one_of(record.origin, ("editor", "thesis"))
                for side, key in enumerate((record.start, record.end, record.via)):
                    # A frame of another resource is checked once that is loaded.
                    if key and (not side or key in self._known[Frame] or ":" not in key):
                        self._find(line, Frame, key)
                        for pair in record.roles if side < 2 else ():
                            self._find(line, FE, f"{key}/{pair[side]}")
            case records.SourceLink():
                one_of(record.kind, records.LINK_KINDS)
            case records.Run() if not (
                record.properties.get("command") and isinstance(record.properties.get("resources"), list)
            ):
                raise line.error("a run needs a command and a list of resources.")
            case records.Edge():
                one_of(record.type, records.EDGE_TYPES)
                one_of(record.label, tuple(_LABELS))
                self._find(line, _LABELS[record.label], record.start)
                if record.run:
                    self._find(line, records.Run, record.run)
            case records.Addition():
                one_of(record.label, tuple(_LABELS))
                self._find(line, _LABELS[record.label], record.item)
                for name in record.properties.keys() & _MANAGED:
                    raise line.error(f'framelex sets "{name}" itself.')

    def _annotation(self, line: Line, sentences: list[Sentence], at: int) -> Annotation:
        fills = line.values.pop("fills", [])
        annotation: Annotation = self._record(line, sentence=sentences[at].key, target="")
        lu = self._find(line, LU, clean_name(annotation.lu))
        annotation.lu, annotation.sentence = lu.key, sentences[at].key
        annotation.target = _words(line, sentences[at], annotation.spans, annotation.target)
        if not annotation.spans or not isinstance(fills, list) or not all(isinstance(fill, dict) for fill in fills):
            raise line.error("an annotation needs spans, and its fills are a list of objects.")
        for values in fills:
            fill: records.Fill = line.record(records.Fill, values, spans=[])
            fill.fe = self._find(line, FE, f"{lu.frame}/{clean_name(fill.fe)}").key
            place = at + (fill.sentence or 0)
            if not 0 <= place < len(sentences):
                raise line.error(f"the filler of {fill.fe} lies outside the document.")
            fill.sentence = sentences[place].key if place != at else None
            fill.text = _words(line, sentences[place], fill.spans, fill.text) or None
            annotation.fills.append(fill)
        return annotation


def _words(line: Line, sentence: Sentence, spans: list[Span], said: str | None) -> str:
    if not all(0 <= start < end <= len(sentence.text) for start, end in spans):
        raise line.error(f"the spans {spans} lie outside the sentence, which has {len(sentence.text)} characters.")
    found = words(sentence.text, spans)
    if said and "".join(said.split()) != "".join(found.split()):
        raise line.error(f'the spans {spans} mark "{found}", not "{said}". Has the sentence been edited?')
    return said or found
