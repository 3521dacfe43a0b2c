"""Full-text XML without a frame/ folder: Berkeley's own files, and the exports of FrameNet Brasil's Webtool."""

from collections.abc import Iterator
from typing import Any

from framelex.loaders.corpus_builder import CorpusBuilder, Role
from framelex.loaders.files import File
from framelex.loaders.formats import Options
from framelex.loaders.framenet import layers
from framelex.loaders.tokens import word_spans
from framelex.loaders.xml import Element, Xml, other_attributes, source_id, text_of
from framelex.loaders.xml_stream import root_tag
from framelex.records import About, Record, Sentence, Span, clean_name
from framelex.spelling import split_lu_name

_ROOT = "fullTextAnnotation"
_LANGUAGE = ("{http://www.w3.org/XML/1998/namespace}lang", "lang", "language")
_SET_ATTRIBUTES = ("ID", "status", "luName", "frameName")
_FIRST_CHARACTER = (0, 1)
_NOWHERE = (-1, 0)


def recognises(file: File) -> bool:
    return root_tag(file) == _ROOT


def read(files: list[File], options: Options) -> Iterator[Record]:
    builder = CorpusBuilder(options.language)
    for file in files:
        xml = Xml(file, _ROOT)
        if file is files[0] and (language := next(filter(None, map(xml.root.get, _LANGUAGE)), None)):
            yield About(language)
        corpus, header = xml.root.find("{*}header/{*}corpus"), xml.root.find("{*}header/{*}corpus/{*}document")
        document = builder.document(file.stem)
        if corpus is not None and header is not None:
            document.source_id = source_id(header.get("ID"))
            document.extra = {"corpus": other_attributes(corpus), "document": other_attributes(header, "ID")}
        for element in xml.root.iterchildren("{*}sentence"):
            if (text := element.find("{*}text")) is None:
                raise xml.error(element, "<sentence> has no <text>.")
            extra: dict[str, Any] = other_attributes(element, "ID")
            sentence = builder.new_sentence(text_of(text), source_id(element.get("ID")), document)
            for annotation_set in element.iterchildren("{*}annotationSet"):
                if annotation_set.get("frameName") or _labels(annotation_set, "target"):
                    _read_set(xml, builder, sentence, annotation_set)
                else:
                    packed = [layers.pack(layer, layer) for layer in annotation_set]
                    extra.setdefault("sets", []).append([other_attributes(annotation_set), packed])
            sentence.extra = extra or None
        yield from builder.drain()


def _labels(element: Element, name: str) -> list[tuple[Element, Element]]:
    """The Webtool writes layer names in lower case, and repeats layers."""
    return [(layer, label) for layer in element if layer.get("name", "").lower() == name for label in layer]


def _span(xml: Xml, label: Element) -> Span | None:
    span = layers.span(xml, label)
    return None if span == _NOWHERE else span


def _read_set(xml: Xml, builder: CorpusBuilder, sentence: Sentence, element: Element) -> None:
    place, lu = xml.place(element), element.get("luName", "")
    targets = {span for _, label in _labels(element, "target") if (span := _span(xml, label))}
    is_webtool = element.tag == "annotationSet"  # Berkeley's tags have a namespace.
    if is_webtool and _FIRST_CHARACTER in targets and _is_false_target(sentence.text, lu, alone=len(targets) == 1):
        targets.remove(_FIRST_CHARACTER)
        builder.remark("target label", "it is the Webtool's false one, from 0 to 0", place)

    gfs, pts = (
        {_span(xml, label): label.get("name", "") for _, label in _labels(element, name)} for name in ("gf", "pt")
    )
    pieces: dict[tuple[str, str, str | None], list[Span]] = {}
    for layer, label in _labels(element, "fe"):
        spans = pieces.setdefault((label.get("name", ""), layer.get("rank", "1"), label.get("itype") or None), [])
        if span := _span(xml, label):
            spans.append(span)
    roles = [
        Role(
            name,
            spans,
            null,
            gfs=[gfs.get(span, "") for span in spans],
            pts=[pts.get(span, "") for span in spans],
            rank=int(rank) if rank != "1" and rank.isdecimal() and len(rank) < 9 else None,
        )
        for (name, rank, null), spans in pieces.items()
    ]

    extra: dict[str, Any] = other_attributes(element, *_SET_ATTRIBUTES, "luID", "frameID")
    unread = [layer for layer in element if layer.get("name", "").lower() not in ("target", "fe", "gf", "pt")]
    if unread:
        extra["layers"] = [layers.pack(layer, layer) for layer in unread]
    fields = {"status": element.get("status"), "source_id": source_id(element.get("ID")), "extra": extra or None}
    builder.annotate(sentence, element.get("frameName", ""), lu, targets, roles, place=place, **fields)


def _is_false_target(text: str, lu: str, *, alone: bool) -> bool:
    """A label on the first character is true if that is a word, and either the whole target or a word of the LU."""
    lemma = split_lu_name(clean_name(lu))[0].casefold()
    if text[:1].casefold() in (lemma[start:end] for start, end in word_spans(lemma)):
        return False
    return not alone or (text[1:2].isalpha() and word_spans(text)[:1] != [_FIRST_CHARACTER])
