"""Write the sentences of a release: fulltext/, its index, and the exemplars of lu/."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import asdict
from itertools import groupby
from pathlib import Path
from typing import IO, Any, NamedTuple

from framelex.content import Content, Losses
from framelex.loaders.framenet import amendments, schema, sets_xml
from framelex.loaders.framenet.naming import FileNames, Ids, Naming, file_name
from framelex.loaders.framenet.release import usual_splits
from framelex.loaders.framenet.schema import allowed, element, listed
from framelex.records import Annotation, Document, Sentence

_SENTENCE = ("corpID", "docID", "sentNo", "paragNo", "aPos", "externalID")
_SENTENCE_EXTRA = {"sets", "exemplarOf"}
_ANNOTATION_EXTRA = {"cBy", "order", "layers", "targets", "subCorpus", "exemplar", "exemplarOnly"}
_ADDED = "manually-added"
_LAST = 2**31


class _Exemplar(NamedTuple):
    number: int
    offset: int
    size: int
    subcorpus: str


class CorpusXml:
    """Sentences do not come grouped by LU, so exemplars wait in `spool`, and only their places are held in memory."""

    def __init__(
        self, content: Content, naming: Naming, notes: amendments.Recorder, spool: IO[bytes], losses: Losses
    ) -> None:
        self.content, self.naming, self.notes, self.losses = content, naming, notes, losses
        self.annotated: Counter[str] = Counter()
        self._spool, self._spooled = spool, 0
        self._sets = sets_xml.SetsXml(naming, losses)
        self._exemplars: dict[str, list[_Exemplar]] = defaultdict(list)
        self._cited: dict[str, set[str]] = defaultdict(set)
        self._lus_by_id = {lu.source_id: key for key, lu in reversed(content.lus.items()) if lu.source_id}
        self._frames = {(str(frame.id), frame.name) for frame in naming.frames.values()}
        self._identities: set[str] = set()
        self._document_ids, self._file_names = Ids(naming.made), FileNames()
        self._index: dict[str, tuple[dict[str, Any], list[str]]] = {}

    def write(self, folder: Path) -> None:
        homeless: list[str] = []
        for document, sentences in self.content.passages():
            written = [self._sentence(sentence, annotations, bool(document)) for sentence, annotations in sentences]
            if document:
                self._document(folder, document, written)
            else:
                homeless += filter(None, written)
        if homeless:
            self._document(folder, None, homeless)
        corpora = [element("corpus", corpus, "".join(documents)) for corpus, documents in self._index.values()]
        (folder / "fulltextIndex.xml").write_bytes(schema.file("fulltextIndex", {}, "".join(corpora)))

    def has_exemplars(self, lu: str) -> bool:
        return lu in self._exemplars

    def subcorpora(self, lu: str) -> Iterator[bytes]:
        exemplars = sorted(self._exemplars.get(lu, []))
        for name, group in groupby(exemplars, lambda exemplar: exemplar.subcorpus):
            yield f"<subCorpus name={schema.quoted(name)}>\n".encode()
            for exemplar in group:
                self._spool.seek(exemplar.offset)
                yield self._spool.read(exemplar.size)
            yield b"</subCorpus>\n"

    def corpora(self, lu: str) -> str:
        """For the header of an LU's file: the documents that its exemplars come from."""
        known = (self.content.about.extra or {}).get("corpora")
        parts = []
        for id_ in sorted(self._cited.get(lu, ())):
            match known.get(id_) if isinstance(known, dict) else None:
                case [dict(corpus), dict(document)]:
                    blank = {"description": "", "name": "", "ID": id_}
                    entry = element("document", blank | allowed(document, "description", "name"))
                    parts.append(element("corpus", blank | allowed(corpus, "description", "name", "ID"), entry))
        return "".join(parts)

    def _document(self, folder: Path, real: Document | None, sentences: list[str]) -> None:
        document = real or Document("", "unannotated")
        extra = document.extra or {}
        corpus = allowed(extra.get("corpus"), "description", "name", "ID")
        # NLTK looks for a document in fulltext/<corpus>__<document>.xml.
        corpus_name, _, name = document.name.partition("__")
        if not (corpus_name and name):
            corpus_name, name = corpus.get("name") or self.content.name, document.name
        corpus_name = file_name(corpus_name)
        stem = self._file_names(f"{corpus_name}__{file_name(name)}")
        if corpus_name not in self._index:
            values = {"description": corpus_name, "ID": str(next(self.naming.made)), **corpus, "name": corpus_name}
            self._index[corpus_name] = values, []
        corpus, entries = self._index[corpus_name]
        described = {"description": name, **allowed(extra.get("document"), "description")}
        described["name"] = stem[len(corpus_name) + 2 :]
        id_ = self._document_ids(document.source_id)
        entries.append(element("document", {**described, "ID": id_}))
        header = element("header", {}, element("corpus", corpus, entries[-1]))
        key = f"fulltext/{stem}.xml"
        (folder / key).write_bytes(schema.file("fullTextAnnotation", {}, header + "".join(sentences)))

        read = asdict(Document(key, stem, None, id_, {"corpus": corpus, "document": described}))
        changes = {name: value for name, value in asdict(document).items() if value != read[name] or name == "split"}
        self.notes.note(Document, key, changes if real else None)
        if document.split and document.split != usual_splits().get(stem, "train"):
            self.losses["splits of documents"] += 1

    def _sentence(self, sentence: Sentence, annotations: list[Annotation], in_document: bool) -> str:
        """Spool the sentence's exemplars. It is returned as full text if it has a document, or no LU to be under."""
        text, id_ = schema.legal(sentence.text), sentence.source_id
        identity = amendments.sentence_identity(id_, text)
        if not schema.is_id(id_) or identity in self._identities:
            id_ = next(self.naming.made)
            identity = amendments.sentence_identity(id_, text)
        self._identities.add(identity)
        values = allowed(sentence.extra, *_SENTENCE)
        others, as_read = self._other_sets(sentence)
        changes: dict[str, Any] = {}
        if sentence.source_id not in (id_, None):
            changes["source_id"] = sentence.source_id
        if text != sentence.text:
            changes["text"] = sentence.text
            self.losses["sentences with characters that XML cannot hold (written as U+FFFD)"] += 1
        if not as_read or not (sentence.extra or {}).keys() <= _SENTENCE_EXTRA | values.keys():
            changes["extra"] = sentence.extra
        self.notes.note(Sentence, identity, changes)
        opening = f'<sentence{schema.attributes(values)} ID="{id_}">\n<text>{schema.content(text)}</text>\n'

        ids = Ids(self.naming.made)
        full_text: list[str] = []
        exemplars: dict[tuple[str, str, int], list[str]] = defaultdict(list)
        for place, annotation in enumerate(annotations):
            extra = annotation.extra or {}
            set_values, layers = self._annotation(annotation, identity, ids(annotation.source_id))
            subcorpus, number = extra.get("subCorpus"), extra.get("exemplar")
            if isinstance(subcorpus, str) or not in_document:
                # NLTK shows one annotation for each exemplar, so a second one gets the sentence again.
                number = number if isinstance(number, int) else _LAST + self._spooled + place
                listing = annotation.lu, subcorpus if isinstance(subcorpus, str) else _ADDED, number
                exemplars[listing].append(sets_xml.annotation_set(set_values, layers))
            if in_document and not (isinstance(subcorpus, str) and extra.get("exemplarOnly")):
                lu, frame = self.naming.lus[annotation.lu], self.naming.frames[self.content.lus[annotation.lu].frame]
                named = {"luID": lu.id, "luName": lu.name, "frameID": frame.id, "frameName": frame.name}
                full_text.append(sets_xml.annotation_set(named | set_values, layers))
        match listed(sentence.extra, "exemplarOf"):
            case [int() | str() as lu_id, str(subcorpus), int(number)] if lu_id in self._lus_by_id:
                first = self._lus_by_id[lu_id], subcorpus, number
                exemplars = {first: [], **exemplars}
        for place, ((lu_key, subcorpus, number), sets) in enumerate(exemplars.items()):
            # Sets beyond the first belong to the place where the sentence was first met.
            data = _assemble(opening, others[:1] if place or in_document else others, sets).encode()
            self._exemplars[lu_key].append(_Exemplar(number, self._spooled, len(data), subcorpus))
            self._spooled += self._spool.write(data)
            if "docID" in values:
                self._cited[lu_key].add(values["docID"])
        return _assemble(opening, others, full_text) if in_document or not exemplars else ""

    def _other_sets(self, sentence: Sentence) -> tuple[list[tuple[int, str]], bool]:
        """NLTK takes a sentence's first set for its parts of speech. Also says whether the source had that."""
        sets = sets_xml.other_sets(sentence)
        tagged = bool(sets) and sets[0][0] == 0 and sets[0][1].get("status") == "UNANN"
        if tagged and sentence.document is not None:
            tagged = ("PENN", 1) in sets[0][2] or ("BNC", 1) in sets[0][2]
        if not tagged:
            sets = [(0, {"status": "UNANN", "ID": str(next(self.naming.made))}, sets_xml.tags_layer(sentence))]
            if listed(sentence.extra, "tokens"):
                self.losses["sentences' lemmas and syntax"] += 1
        kept = [sets[0], *(one for one in sets[1:] if self._opens_in_nltk(*one[1:], sentence.document is not None))]
        written = [(index, sets_xml.annotation_set(values, layers)) for index, values, layers in kept]
        return written, tagged and len(kept) == len(listed(sentence.extra, "sets"))

    def _opens_in_nltk(self, values: dict[str, str], layers: sets_xml.Layers, in_document: bool) -> bool:
        if "cxnID" in values:
            return in_document or values.get("status") == "UNANN"
        named = values.get("frameID"), values.get("frameName")
        known = not in_document or (named in self._frames and values.keys() >= {"luID", "luName"})
        return known and ("FE", 1) in layers and "status" in values

    def _annotation(self, annotation: Annotation, sentence: str, id_: int) -> tuple[dict[str, object], str]:
        self.annotated[annotation.lu] += 1
        layers, nulls = self._sets.layers(annotation)
        extra, status = annotation.extra or {}, annotation.status or "MANUAL"
        values = allowed(extra, "cDate")
        changes: dict[str, Any] = {"nulls": nulls} if nulls else {}
        if annotation.source_id not in (id_, None):
            changes["source_id"] = [id_, annotation.source_id]
        if status != annotation.status:
            changes["status"] = [status, annotation.status]
        has_roles_layer = "FE" in str(extra.get("order")).split("|")
        if not has_roles_layer or not extra.keys() <= _ANNOTATION_EXTRA | values.keys():
            changes["extra"] = [None, annotation.extra]
        self.notes.note(Annotation, amendments.annotation_identity(sentence, id_), changes)
        return {**values, "status": status, "ID": id_}, layers


def _assemble(opening: str, others: list[tuple[int, str]], annotations: list[str]) -> str:
    sets = list(annotations)
    for index, other in others:
        sets.insert(index, other)
    return f"{opening}{''.join(sets)}</sentence>\n"
