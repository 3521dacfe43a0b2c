"""Sentences with their annotations as JSON Lines: an object on each line."""

import re
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import orjson

from framelex.content import Content, Losses
from framelex.errors import SourceError, place
from framelex.loaders.corpus_builder import CorpusBuilder, Role
from framelex.loaders.corpus_losses import counted_passages
from framelex.loaders.files import File
from framelex.loaders.formats import Options
from framelex.records import About, Annotation, Document, Record, Sentence, SourceId, Span

Object = dict[str, Any]

_TEXT = ("text", "sentence")
_ANNOTATIONS = ("annotations", "frames", "annotationsets")
_FRAME = ("frame", "framename", "name")
_LU = ("lu", "luname", "lexicalunit", "lemma")
_ROLES = ("roles", "fes", "frameelements", "elements", "arguments", "args", "fills")
_ROLE_NAME = ("name", "fe", "role", "label")
_NULL = ("nullinstantiation", "itype", "ni")
_NULL_TYPE = re.compile(r"[A-Z]NI|INC")
_FIRST_LINE = re.compile(r'\s*\{(?=.*"(?:text|sentence)"\s*:)', re.IGNORECASE)
_OFFSET = re.compile(r"-?[0-9]{1,15}(\.0)?")
_KINDS = {str: "text in quotes", list: "a list", dict: "an object", int: "a whole number"}


def recognises(file: File) -> bool:
    return bool(_FIRST_LINE.match(file.head()))


def read(files: list[File], options: Options) -> Iterator[Record]:
    builder = CorpusBuilder(options.language)
    documents: dict[str, Document] = {}
    started = False
    for file in files:
        # A role may lie in a later sentence of its document, so annotations wait for the document's end.
        waiting: list[tuple[_Line, Sentence]] = []
        document = None
        for line in _lines(file, options.encoding):
            if not started and (language := line.get(line.value, str, "language", "lang")):
                builder = CorpusBuilder(options.language or language)
                yield About(language)
            started = True
            name = line.identifier(line.value, "document", "doc", "docid")
            if document is None or documents.get(str(name)) is not document:
                _annotate(builder, waiting)
                yield from builder.drain()
                waiting = []
            if name is not None and str(name) not in documents:
                documents[str(name)] = builder.document(str(name), split=line.get(line.value, str, "split"))
            document = None if name is None else documents[str(name)]
            waiting.append((line, _sentence(builder, line, document)))
        _annotate(builder, waiting)
        yield from builder.drain()


class _Line:
    """A line's object, with checks that name the line. Keys count whatever their case and underscores."""

    def __init__(self, file: File, number: int, written: str) -> None:
        self.file, self.number = file, number
        try:
            value = orjson.loads(written)
        except orjson.JSONDecodeError as error:
            raise self.error(f"not JSON ({error.msg}). Each line holds one whole object.") from None
        self.value = self.object(value, "a line")

    def error(self, cause: str) -> SourceError:
        return SourceError(cause, file=self.file.place, line=self.number)

    def object(self, value: Any, what: str) -> Object:
        if not isinstance(value, dict):
            raise self.error(f"{what} has to be an object in braces.")
        return {key.lower().replace("_", ""): item for key, item in value.items() if item is not None}

    def get(self, source: Object, kind: type, *keys: str) -> Any:
        for key in keys:
            if key in source:
                if type(source[key]) is not kind:
                    raise self.error(f'"{key}" has to be {_KINDS[kind]}.')
                return source[key]
        return None

    def identifier(self, source: Object, *keys: str) -> SourceId:
        value = next((source[key] for key in keys if key in source), None)
        return value if value is None or (type(value) is int and abs(value) < 2**63) else str(value)

    def labels(self, source: Object, key: str) -> list[str] | None:
        labels = source.get(f"{key}s", [source[key]] if key in source else None)
        if labels is not None and not (isinstance(labels, list) and all(isinstance(label, str) for label in labels)):
            raise self.error(f'"{key}s" has to be a list with a text for each span.')
        return labels

    def extra(self, source: Object) -> Any:
        extra = self.get(source, dict, "extra")
        try:
            orjson.dumps([[[[[[[[extra]]]]]]]])  # Writers nest it a little deeper.
        except orjson.JSONEncodeError:
            raise self.error('"extra" is nested more than 240 deep.') from None
        return extra

    def spans(self, value: Any, text: str, *, nested: bool = False) -> list[Span]:
        """From [0, 3], {"start": 0, "end": 3}, words that the text has once, or a list of these."""
        match value:
            case [int() | float() | str() as start, int() | float() | str() as end] if all(
                _OFFSET.fullmatch(str(offset)) for offset in value
            ):
                return [(int(float(start)), int(float(end)))]
            case list() if not nested:
                return [span for item in value for span in self.spans(item, text, nested=True)]
            case str() if value:
                found = [match.span() for match in re.finditer(re.escape(value), text)]
                whole = [(a, b) for a, b in found if not (text[a - 1 : a].isalnum() or text[b : b + 1].isalnum())]
                if len(found := whole or found) != 1:
                    raise self.error(f'the text has "{value}" {len(found)} times. Give its offsets, as in [[0, 3]].')
                return found
            case dict():
                source = self.object(value, "a span")
                if isinstance(inner := _position(source), dict):
                    inner = _position(self.object(inner, "a span"))
                if inner is not None and not isinstance(inner, dict):
                    return self.spans(inner, text, nested=nested)
        raise self.error(
            "a span has to be two whole numbers, as in [0, 3]: its start, and its end, which is exclusive."
        )


def _position(source: Object) -> Any:
    """What an object says of where it lies. Offsets go before words."""
    for key in ("spans", "span", "offsets", "targetspans", "targetspan"):
        if key in source:
            return source[key]
    for start, end in (("start", "end"), ("begin", "end"), ("targetstart", "targetend")):
        if start in source:
            return [source.get(start), source.get(end)]
    if isinstance(source.get("starts"), list) and isinstance(source.get("ends"), list):
        return [list(pair) for pair in zip(source["starts"], source["ends"], strict=False)]
    return source.get("target", source.get("text"))


def _lines(file: File, encoding: str) -> Iterator[_Line]:
    with file.text(encoding) as stream:
        for number, written in enumerate(stream, 1):
            if written := written.lstrip("\ufeff").strip():
                yield _Line(file, number, written)


def _sentence(builder: CorpusBuilder, line: _Line, document: Document | None) -> Sentence:
    text = line.get(line.value, str, *_TEXT)
    if text is None:
        raise line.error('the object has no "text".')
    id_ = line.identifier(line.value, "id", "sentenceid", "sentid")
    # A line that is one annotation repeats its sentence.
    store = builder.sentence if _is_flat(line.value) or (id_ is not None and not document) else builder.new_sentence
    return store(text, id_, document, line.extra(line.value))


def _is_flat(value: Object) -> bool:
    return "frame" in value or "framename" in value


def _annotate(builder: CorpusBuilder, lines: list[tuple[_Line, Sentence]]) -> None:
    sentences = [sentence for _, sentence in lines]
    for index, (line, sentence) in enumerate(lines):
        items = line.get(line.value, list, *_ANNOTATIONS) or []
        if _is_flat(line.value):
            items = [{key: item for key, item in line.value.items() if key not in (*_TEXT, "id", "extra")}]
        for item in items:
            source = line.object(item, "an annotation")
            target = source.get("target")
            if not isinstance(target, list | dict):
                target = _position(source)
            builder.annotate(
                sentence,
                line.get(source, str, *_FRAME) or "",
                line.get(source, str, *_LU),
                line.spans(target or [], sentence.text),
                [_role(line, role, sentences, index) for role in _role_objects(line, source)],
                place=place(line.file.name, line.number),
                status=line.get(source, str, "status"),
                source_id=line.identifier(source, "id"),
                extra=line.extra(source),
            )


def _role_objects(line: _Line, source: Object) -> list[Object]:
    roles: Any = next((source[key] for key in _ROLES if key in source), [])
    if isinstance(roles, list):
        return [line.object(role, "a role") for role in roles]
    if not isinstance(roles, dict):
        raise line.error('"roles" has to be a list.')
    return [
        {"name": name, "ni" if isinstance(value, str) and _NULL_TYPE.fullmatch(value) else "spans": value or []}
        for name, value in roles.items()
    ]


def _role(line: _Line, source: Object, sentences: list[Sentence], index: int) -> Role:
    index += line.get(source, int, "sentence") or 0
    if not 0 <= index < len(sentences):
        raise line.error('a role\'s "sentence" leads out of its document. It counts lines: -1 is the line before.')
    return Role(
        line.get(source, str, *_ROLE_NAME) or "",
        line.spans(_position(source) or [], sentences[index].text),
        line.get(source, str, *_NULL),
        sentences[index],
        line.labels(source, "gf"),
        line.labels(source, "pt"),
        line.get(source, int, "rank"),
        line.extra(source),
    )


def write(content: Content, path: Path) -> Losses:
    losses: Losses = Counter()
    names: set[str] = set()
    with path.open("wb") as stream:
        for document, sentences in counted_passages(content, losses):
            shared: Object = {"language": content.about.language}
            if document:
                name = document.key if document.name in names else document.name
                names.add(name)
                shared |= {"document": name, "split": document.split}
                losses["document headers"] += bool(document.extra or document.source_id)
            indexes = {sentence.key: index for index, (sentence, _) in enumerate(sentences)}
            for sentence, annotations in sentences:
                items = [_annotation(content, annotation, indexes, losses) for annotation in annotations]
                line = {"text": sentence.text, "id": sentence.source_id, **shared, "annotations": items}
                stream.write(orjson.dumps(_present(**line, extra=sentence.extra or None)) + b"\n")
    return +losses


def _annotation(content: Content, annotation: Annotation, indexes: dict[int, int], losses: Losses) -> Object:
    roles = []
    for fill in annotation.fills:
        if fill.sentence is not None and fill.sentence not in indexes:
            losses["roles in another document"] += 1
            continue
        roles.append(
            _present(
                name=content.fes[fill.fe].name,
                spans=fill.spans,
                text=fill.text,
                null_instantiation=fill.null_instantiation,
                sentence=None if fill.sentence is None else indexes[fill.sentence] - indexes[annotation.sentence],
                gfs=fill.gfs,
                pts=fill.pts,
                rank=fill.rank,
                extra=fill.extra or None,
            )
        )
    lu = content.lus[annotation.lu]
    return _present(
        frame=content.frames[lu.frame].name,
        lu=lu.name,
        target=annotation.spans,
        roles=roles,
        status=annotation.status,
        id=annotation.source_id,
        extra=annotation.extra or None,
    )


def _present(**fields: Any) -> Object:
    return {key: value for key, value in fields.items() if value is not None}
