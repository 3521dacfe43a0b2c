"""Read the annotated sentences of a release: fulltext/ and lu/."""

from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import count
from typing import Any, NamedTuple

from framelex.loaders.files import File
from framelex.loaders.framenet import layers
from framelex.loaders.framenet.frames import LexiconReader
from framelex.loaders.xml import Element, Xml, other_attributes, parsed, source_id, text_of
from framelex.records import LU, About, Annotation, Document, Fill, Record, Remark, Sentence, Span, words

_SET_ATTRIBUTES = ("ID", "status", "luID", "luName", "frameID", "frameName")
_READ_LAYERS = {"target", "fe", "gf", "pt"}


class _Listing(NamedTuple):
    """Where a sentence stands in lu/."""

    lu: LU
    subcorpus: str
    number: int


class CorpusReader:
    def __init__(self, lexicon: LexiconReader, splits: dict[str, str] | None) -> None:
        self.lexicon = lexicon
        self.catalogue = lexicon.catalogue
        self.splits = splits
        # IDs alone do not identify: FrameNet 1.5 numbers its full text and its exemplars separately.
        self._sentences: dict[tuple[str | None, str], int] = {}
        self._sentence_count = 0
        self._seen: set[tuple[str | None, str, int, int]] = set()
        self._set_ids: set[str] = set()
        self._full_text: dict[tuple[str | None, str, int, int], Annotation] = {}
        self._tally: Counter[str] = Counter()
        self._corpora: dict[str, Any] = {}
        self._document_sentences = 0

    def read(self, documents: Iterable[File], units: Iterable[File]) -> Iterator[Record]:
        for xml in parsed(documents, "fullTextAnnotation"):
            self._read_document(xml)
            yield from self.catalogue.drain()
        self._document_sentences = self._sentence_count
        for xml in parsed(units, "lexUnit"):
            self._read_unit(xml)
            yield from self.catalogue.drain()
        # These come last because lu/ repeats them, and says which subcorpus they are in.
        yield from self._full_text.values()
        for why, times in self._tally.items():
            yield Remark("annotation set", why, count=times, left_out=False)
        if self._corpora:
            yield About(extra={"corpora": self._corpora})

    def _read_document(self, xml: Xml) -> None:
        corpus = xml.root.find("{*}header/{*}corpus")
        header = xml.root.find("{*}header/{*}corpus/{*}document")
        name = xml.file.stem
        document = Document(xml.file.name, name, self.splits.get(name, "train") if self.splits else None)
        if corpus is not None and header is not None:
            document.source_id = source_id(header.get("ID"))
            document.extra = {"corpus": other_attributes(corpus), "document": other_attributes(header, "ID")}
        self.catalogue.add(document)
        for position, element in enumerate(xml.root.iterchildren("{*}sentence"), 1):
            self._read_sentence(xml, element, (document.key, position), None)

    def _read_unit(self, xml: Xml) -> None:
        root = xml.root
        frame, name = xml.name(root, "frame"), xml.name(root)
        lu = self.lexicon.listed_lu(frame, name, root.get("ID"))
        if not lu:
            where = f"{xml.file.name} ({frame}/{name})"
            self.catalogue.add(Remark("LU file", "no LU in frame/ has its ID, frame and name", where))
            targets = root.iterfind(".//{*}layer[@name='Target']")
            self.catalogue.add(Remark("annotation set", "its LU file was left out", where, sum(1 for _ in targets)))
            return
        for corpus in root.iterfind("{*}header/{*}corpus"):
            for document in corpus:
                if (id_ := document.get("ID", "")) not in self._corpora:
                    self._corpora[id_] = [other_attributes(corpus), other_attributes(document, "ID")]
        numbers = count(1)
        for subcorpus in root.iterchildren("{*}subCorpus"):
            for element in subcorpus.iterchildren("{*}sentence"):
                self._read_sentence(xml, element, None, _Listing(lu, subcorpus.get("name", ""), next(numbers)))

    def _read_sentence(
        self, xml: Xml, element: Element, in_document: tuple[str, int] | None, listing: _Listing | None
    ) -> None:
        text_element = next(element.iterchildren("{*}text"), None)
        if text_element is None:
            raise xml.error(element, "<sentence> has no <text>.")
        text, id_ = text_of(text_element), element.get("ID")
        key = None if in_document else self._sentences.get((id_, text))
        extra: dict[str, Any] | None = None
        if key is None:
            key = self._sentence_count = self._sentence_count + 1
            self._sentences.setdefault((id_, text), key)
            extra = other_attributes(element, "ID")
            document, position = in_document or (None, None)
            self.catalogue.add(Sentence(key, text, source_id(id_), document, position, extra))
        annotated = False
        for index, annotation_set in enumerate(element.iterchildren("{*}annotationSet")):
            named = [((layer.get("name") or "").lower(), layer) for layer in annotation_set]
            if self._read_set(xml, annotation_set, named, key, text, listing):
                annotated = True
            elif extra is not None:
                packed = [layers.pack(layer, layer) for _, layer in named]
                extra.setdefault("sets", []).append([other_attributes(annotation_set), packed, index])
        if listing and extra is not None and not annotated:
            extra["exemplarOf"] = [listing.lu.source_id, listing.subcorpus, listing.number]

    def _read_set(
        self,
        xml: Xml,
        element: Element,
        named: list[tuple[str, Element]],
        sentence: int,
        text: str,
        listing: _Listing | None,
    ) -> bool:
        """Read an annotation set, and say whether it is an occurrence of an LU."""
        targets = {
            span: label
            for name, layer in named
            if name == "target"
            for label in layer
            if (span := layers.span(xml, label))
        }
        if not targets:
            if element.get("frameName") or any(name == "fe" and len(layer) for name, layer in named):
                self._leave_out("annotation set", "it has no target", xml, element)
            return False
        spans = sorted(targets)
        if not all(0 <= start < end <= len(text) for start, end in spans):
            self._leave_out("annotation set", "its target lies outside the sentence", xml, element)
            return False
        lu = listing.lu if listing else self._named_lu(xml, element)
        if not lu:
            return False

        id_ = element.get("ID")
        identity = (id_, lu.key, sentence, spans[0][0])
        if identity in self._seen and id_:
            self._tally["repeated in the source, and stored once"] += 1
            if (first := self._full_text.get(identity)) and first.extra is not None and listing:
                first.extra.update(subCorpus=listing.subcorpus, exemplar=listing.number)
            return True
        self._seen.add(identity)
        if id_ in self._set_ids:
            self._tally["kept, though another one has the same ID"] += 1
        elif id_:
            self._set_ids.add(id_)

        extra: dict[str, Any] = other_attributes(element, *_SET_ATTRIBUTES)
        if author := layers.authors([targets[span] for span in spans]):
            extra["cBy"] = author
        extra["order"] = layers.order(element)
        if len(spans) > 1 and len(split := [layer for name, layer in named if name == "target"]) > 1:
            extra["targets"] = [[span[0] for label in layer if (span := layers.span(xml, label))] for layer in split]
        unread = [layers.pack(layer, layer) for name, layer in named if name not in _READ_LAYERS and len(layer)]
        fills = self._fills(xml, named, lu, text, author, unread)
        if unread:
            extra["layers"] = unread
        status = element.get("status")
        annotation = Annotation(lu.key, sentence, spans, words(text, spans), fills, status, source_id(id_), extra)
        if not listing and id_:
            self._full_text[identity] = annotation
        else:
            if listing:
                extra.update(subCorpus=listing.subcorpus, exemplar=listing.number)
                if sentence <= self._document_sentences:
                    extra["exemplarOnly"] = True
            self.catalogue.add(annotation)
        return True

    def _named_lu(self, xml: Xml, element: Element) -> LU | None:
        if not element.get("frameName"):
            self._leave_out("annotation set", "it has a target but no frame", xml, element)
            return None
        frame_name, name = xml.name(element, "frameName"), xml.name(element, "luName")
        frame = self.lexicon.frame(frame_name, element.get("frameID"))
        if not frame:
            self._leave_out("annotation set", f"the resource has no frame {frame_name}", xml, element)
            return None
        id_ = element.get("luID")
        return self.lexicon.listed_lu(frame_name, name, id_) or self.catalogue.lu(frame, name, source_id=source_id(id_))

    def _fills(
        self, xml: Xml, named: list[tuple[str, Element]], lu: LU, text: str, author: object, unread: list[layers.Packed]
    ) -> list[Fill]:
        """The roles of a set. Labels that cannot be part of one are added to `unread`."""
        roles: dict[tuple[str, str | None, str | None], dict[Span | None, Element]] = {}
        for name, layer in named:
            if name != "fe":
                continue
            rank = layer.get("rank")
            for label in layer:
                fe = self.lexicon.fe(lu.frame, label.get("name") or xml.name(label), label.get("feID"))
                span = layers.span(xml, label)
                if fe and (not span or 0 <= span[0] < span[1] <= len(text)):
                    roles.setdefault((fe.key, rank, label.get("itype")), {})[span] = label
                else:
                    why = "it lies outside the sentence" if fe else "the frame has no such FE"
                    where = f"{xml.place(label)} ({lu.frame}/{label.get('name')})"
                    self.catalogue.add(Remark("role span", why, where))
                    unread.append(layers.pack(layer, [label]))

        filled = {span for pieces in roles.values() for span in pieces}
        syntax: dict[str, dict[Span | None, str]] = {"gf": {}, "pt": {}}
        for name, layer in named:
            if (labels := syntax.get(name)) is not None:
                for label in layer:
                    if (span := layers.span(xml, label)) and span in filled and span not in labels:
                        labels[span] = label.get("name", "")
                    else:
                        unread.append(layers.pack(layer, [label]))

        fills = []
        for (fe_key, rank, null), pieces in roles.items():
            spans = sorted(span for span in pieces if span)
            gfs = [syntax["gf"].get(span, "") for span in spans]
            pts = [syntax["pt"].get(span, "") for span in spans]
            made_by = layers.authors([pieces[span] for span in spans] or [pieces[None]])
            fills.append(
                Fill(
                    fe_key,
                    spans,
                    words(text, spans) or None,
                    gfs if any(gfs) else None,
                    pts if any(pts) else None,
                    null,
                    int(rank) if rank and rank != "1" and rank.isdecimal() else None,
                    extra=None if made_by == author else {"cBy": made_by},
                )
            )
        return fills

    def _leave_out(self, what: str, why: str, xml: Xml, element: Element) -> None:
        self.catalogue.add(Remark(what, why, f"{xml.place(element)} (ID {element.get('ID')})"))
