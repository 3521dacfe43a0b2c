"""Add files to a resource: what it has already is completed, and never doubled or overwritten."""

from collections.abc import Callable
from dataclasses import astuple, replace

from framelex import records
from framelex.cypher.driver import Transaction
from framelex.lexicon import properties, stored
from framelex.lexicon.respelling import Respeller
from framelex.lexicon.writer import Writer
from framelex.records import FE, LU, Annotation, Document, Frame, Remark, Sentence

_NOT_COMPARED = {"key", "extra", "status", "sourceId"}


class Merger:
    def __init__(self, transaction: Transaction, name: str, writer: Writer, note: Callable[[Remark], None]) -> None:
        self._transaction, self._name, self._writer, self._note = transaction, name, writer, note
        self._content = content = stored.content(transaction, name)
        for row in transaction.run("import/ids", resource=name):
            writer.ids[row["label"]][properties.local(row["key"])] = row["id"]
        self._present = {*map(_identity, content.statements()), *map(_identity, content.edges)}
        self._respeller = Respeller(content, note)
        self._indexed = False
        self._by_text: dict[str, int] = {}
        self._by_place: dict[tuple[str, int | None, str], int] = {}
        self._annotations: set[tuple[object, ...]] = set()
        self._undecided: dict[str, Document] = {}
        self._document_keys: dict[str, str] = {}

    def add(self, record: records.Record) -> None:
        record = self._respeller.respelt(record)
        match record:
            case Frame():
                self._add_item(record, self._content.frames.get(record.key))
            case FE():
                self._add_item(record, self._content.fes.get(record.key))
            case LU():
                self._add_item(record, self._content.lus.get(record.key))
            case records.SemType() if record.key in self._content.semtypes:
                pass
            case records.FrameRelation() | records.FERelation() | records.SourceLink() | records.Edge():
                if _identity(record) not in self._present:
                    self._writer.add(record)
            case Document() if record.key in self._writer.ids["Document"]:
                # Its first sentence shows whether it is that document or only has its name.
                self._undecided[record.key] = record
            case Sentence():
                self._add_sentence(record)
            case Annotation() if self._is_present(record):
                self._note(Remark("annotation", "the resource has it already", left_out=False))
            case records.SchemaLabel() if self._is_labelled(record):
                self._note(Remark("label", "the resource has it already", left_out=False))
            case _:
                self._writer.add(record)

    def _add_item(self, new: Frame | FE | LU, old: Frame | FE | LU | None) -> None:
        if not old:
            # Two spellings in the files may have become one.
            if new.key not in self._writer.ids[type(new).__name__]:
                self._writer.add(new)
            return
        label, has, given = type(new).__name__, properties.of_record(old), properties.of_record(new)
        missing = {name: value for name, value in given.items() if name not in has}
        if (has.get("status"), given.get("status")) == ("borrowed", "defined"):
            missing["status"] = "defined"
        if missing:
            self._writer.complete(self._writer.ids[label][new.key], label, missing)
            self._writer.counts["items completed"] += 1
        for name in sorted((given.keys() & has.keys()) - _NOT_COMPARED):
            if given[name] != has[name]:
                self._note(Remark("value", "the resource has another, which stays", f"{name} of {new.key}"))

    def _add_sentence(self, sentence: Sentence) -> None:
        self._index()
        if sentence.document is None:
            known = self._by_text.get(sentence.text)
        else:
            if document := self._undecided.pop(sentence.document, None):
                self._document_keys[document.key] = self._place(document, sentence)
            sentence = replace(sentence, document=self._document_keys.get(sentence.document, sentence.document))
            known = self._by_place.get((sentence.document or "", sentence.position, sentence.text))
        if known:
            self._writer.sentences[sentence.key] = known
        else:
            self._writer.add(sentence)

    def _place(self, document: Document, first: Sentence) -> str:
        key, number = document.key, 1
        while key in self._writer.ids["Document"]:
            if (key, first.position, first.text) in self._by_place:
                return key
            number += 1
            key = f"{document.key}~{number}"
        self._writer.add(replace(document, key=key))
        return key

    def _is_present(self, annotation: Annotation) -> bool:
        return (self._writer.sentences[annotation.sentence], annotation.lu, *annotation.spans) in self._annotations

    def _is_labelled(self, label: records.SchemaLabel) -> bool:
        present = self._content.schema_labels.get(self._writer.sentences[label.sentence], ())
        return any(one.schema == label.schema and label.metaphor in (None, one.metaphor) for one in present)

    def _index(self) -> None:
        """Read the corpus when the first sentence comes, since a table of LUs or links does not need it."""
        if self._indexed:
            return
        self._indexed = True
        self._writer.settle()
        for row in self._transaction.stream("import/corpus_index", resource=self._name):
            self._by_text.setdefault(row["text"], row["id"])
            if row["document"]:
                self._by_place[properties.local(row["document"]), row["position"], row["text"]] = row["id"]
            for lu, starts, ends in row["annotations"]:
                self._by_text[row["text"]] = row["id"]
                self._annotations.add((row["id"], properties.local(lu), *zip(starts, ends, strict=True)))


def _identity(
    record: records.FrameRelation | records.FERelation | records.SourceLink | records.Edge,
) -> tuple[object, ...]:
    match record:
        case records.Edge():
            return record.start, record.label, record.type, record.to
        case records.SourceLink():
            return astuple(record)
    return astuple(replace(record, source_id=None))
