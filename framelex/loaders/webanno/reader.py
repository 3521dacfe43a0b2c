"""Read frames from a span layer, and their roles from its slots or from a relation layer on it."""

import re
from collections.abc import Iterator
from dataclasses import replace

from framelex.errors import place
from framelex.loaders.corpus_builder import CorpusBuilder, Role, lu_name
from framelex.loaders.files import File
from framelex.loaders.formats import Options
from framelex.loaders.tokens import Token
from framelex.loaders.webanno.parser import FORMAT, Layer, Mark, Table, numbered, value_of
from framelex.loaders.webanno.syntax import SEM_PRED, TARGET_ROLE, split
from framelex.loaders.xml import source_id
from framelex.records import Record, Span, words

_FRAME_FEATURE = (r"frame_?(name|type)?", "category", "label|name|value")
_LU_FEATURE = r"lu_?(name)?|lexical_?unit|lemma"
_ROLE_FEATURE = (r"role|fe|frame_?element", "label|name|value")
Link = tuple[str | None, Mark | None]


def recognises(file: File) -> bool:
    return bool(FORMAT.match(file.head()))


def read(files: list[File], options: Options) -> Iterator[Record]:
    builder = CorpusBuilder(options.language)
    for file in files:
        yield from _read_table(builder, Table(file, options.encoding))
        yield from builder.drain()


def _read_table(builder: CorpusBuilder, table: Table) -> Iterator[Record]:
    name = table.file.name
    # INCEpTION names each file after its annotator, and the folder after the document.
    document = builder.document(re.sub(r"\.\w+$", "", name)) if len(table.sentences) > 1 else None
    sentences = []
    for index, text in enumerate(table.sentences):
        extra = {"tokens": [list(token[:4]) for token in _tokens(table, index)]}
        sentence = builder.new_sentence(text.text, source_id(text.id), document, extra)
        sentences.append(replace(sentence, extra=None))  # A large file's tokens are not held twice.
        yield from builder.drain()
    layer = _frame_layer(table)
    links = _links(table, layer) if layer else {}
    used = [layer.name, *layer.features] if layer else []
    for other in table.layers:
        if other.marks and other.name not in used and not (layer and _is_relation_on(other, layer)):
            builder.remark("layer", "it holds neither frames nor their roles", f"{name} ({other.name})")
    if not layer:
        return

    fillers = {filler for found in links.values() for _, filler in found}
    for mark in layer.marks:
        if mark in fillers and mark not in links:
            continue
        where = place(name, mark.line)
        home, span = next(iter(mark.spans.items()))
        if len(mark.spans) > 1:
            builder.remark("annotation", "its target runs on into another sentence", where)
            continue
        pieces: dict[tuple[str, int], list[Span]] = {(TARGET_ROLE, home): [span]}
        for role, filler in links.get(mark, ()):
            if role and filler:
                for index, piece in filler.spans.items():
                    pieces.setdefault((role, index), []).append(piece)
            elif role or filler:
                builder.remark("role", "its slot is empty" if role else "it has no name", where)
        target, sentence = sorted(pieces.pop((TARGET_ROLE, home))), sentences[home]
        roles = [Role(role, spans, sentence=sentences[index]) for (role, index), spans in pieces.items()]
        lu = _feature(layer, mark, _LU_FEATURE) or _lu(builder, sentence.text, _tokens(table, home), target)
        builder.annotate(sentence, _label(layer, mark, _FRAME_FEATURE) or "", lu, target, roles, place=where)


def _feature(layer: Layer, mark: Mark, pattern: str) -> str | None:
    pairs = zip(layer.features, mark.values, strict=True)
    return next((value_of(value) for name, value in pairs if re.fullmatch(pattern, name, re.IGNORECASE)), None)


def _label(layer: Layer, mark: Mark, patterns: tuple[str, ...]) -> str | None:
    """The feature with one of the usual names or, if the layer has none, its first plain one."""
    for pattern in patterns:
        if any(re.fullmatch(pattern, name, re.IGNORECASE) for name in layer.features):
            return _feature(layer, mark, pattern)
    return _feature(layer, mark, rf"(?!ROLE_|BT_|(?:{_LU_FEATURE})$)\w+")


def _is_relation_on(relation: Layer, layer: Layer) -> bool:
    return relation.kind == "RL" and relation.features[-1] == f"BT_{layer.name}"


def _frame_layer(table: Table) -> Layer | None:
    """SemPred, or else the span layer that looks most like frames. A file that nobody has annotated has none."""

    def likeness(layer: Layer) -> tuple[bool, ...]:
        name = layer.name.rpartition(".")[2].lower()
        return (
            layer.name == SEM_PRED,
            any(feature.startswith("ROLE_") for feature in layer.features),
            bool(re.search(r"frame(?!_?el)|^pred|^target", name)),
            any(feature.lower() in ("frame", "framename") for feature in layer.features),
        )

    return max(
        (layer for layer in table.layers if layer.kind == "SP" and any(likeness(layer))), key=likeness, default=None
    )


def _links(table: Table, layer: Layer) -> dict[Mark, list[Link]]:
    links: dict[Mark, list[Link]] = {}
    for column, feature in enumerate(layer.features[:-1]):
        if not feature.startswith("ROLE_"):
            continue
        wanted = layer.features[column + 1]
        fillers = next((other for other in table.layers if other.name == wanted), Layer("SP", wanted, []))
        for mark in layer.marks:
            roles, targets = split(mark.values[column], ";"), split(mark.values[column + 1], ";")
            if len(roles) != len(targets):
                raise table.error(mark.line, f"{len(roles)} role(s) but {len(targets)} link(s) to their words.")
            found = links.setdefault(mark, [])
            for role, target in zip(roles, targets, strict=True):
                filler = fillers.find(*numbered(target))
                if value_of(target) and not filler:
                    raise table.error(mark.line, f"a role is linked to {target}, where {wanted} has no annotation.")
                found.append((value_of(role) or (_label(fillers, filler, _ROLE_FEATURE) if filler else None), filler))
    for relation in table.layers:
        for mark in relation.marks if _is_relation_on(relation, layer) else ():
            start, _, end = (mark.number or "").partition("_")
            source, filler = layer.find(mark.values[-1], start), layer.find(mark.unit, end)
            if not (source and filler):
                raise table.error(mark.line, f"a relation has an end where {layer.name} has no annotation.")
            label = _label(relation, mark, _ROLE_FEATURE) or _label(layer, filler, _FRAME_FEATURE)
            links.setdefault(source, []).append((label, filler))
    return links


def _tokens(table: Table, sentence: int) -> list[Token]:
    text = table.sentences[sentence]
    return [Token(*span, text.lemmas.get(span), text.tags.get(span)) for span in text.tokens]


def _lu(builder: CorpusBuilder, text: str, tokens: list[Token], target: list[Span]) -> str:
    inside = [token for token in tokens if any(start <= token.start and token.end <= end for start, end in target)]
    return name_from_tokens(inside) or lu_name(
        builder.lemma(words(text, target)), next((token.pos for token in inside if token.pos), None)
    )


def name_from_tokens(tokens: list[Token]) -> str | None:
    """SemPred has no feature for the LU, so the lemmas of the target's tokens and their first tag name it."""
    lemma = " ".join(token.lemma for token in tokens if token.lemma)
    return lu_name(lemma, next((token.pos for token in tokens if token.pos), None)) if lemma else None
