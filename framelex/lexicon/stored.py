"""A resource out of the graph, as records again."""

import zlib
from collections.abc import Iterator
from functools import cached_property
from typing import Any

import orjson

from framelex import progress, records
from framelex.content import Content, Passage
from framelex.cypher import Row
from framelex.cypher.driver import Transaction
from framelex.lexicon import lookup, properties
from framelex.lexicon.paraphrases import transfer
from framelex.lexicon.properties import as_record, local
from framelex.records import Annotation, Document, Sentence

_BATCH = 2000
_KINDS: dict[str, type] = {"SemType": records.SemType, "Frame": records.Frame, "FE": records.FE, "LU": records.LU}
# The writer derives these.
_DERIVED = {"id", "resource", "language", "words", "vector"}


def content(transaction: Transaction, name: str) -> Content:
    """Its passages can be read for as long as the transaction lasts."""
    about = as_record(records.About, lookup.resource(transaction, name))
    result = Content(name, about, _Corpus(transaction, name).passages)
    for part in (_items, _relations, _edges, _schema_labels, transfer.exported):
        for record in part(transaction, name):
            result.add(record)
    return result


def _items(transaction: Transaction, name: str) -> Iterator[records.Record]:
    for row in transaction.stream("export/items", resource=name):
        kind, stored = _KINDS[row["label"]], row["item"]
        references: Row = {"supertypes" if kind is records.SemType else "semtypes": list(map(local, row["types"]))}
        if row["frame"]:
            references["frame"] = local(row["frame"])
        yield as_record(kind, stored, **references)
        others = stored.keys() - _DERIVED - set(properties.names(kind).values())
        if others and kind is not records.SemType:
            yield records.Addition(local(stored["key"]), row["label"], _plain({key: stored[key] for key in others}))


def _relations(transaction: Transaction, name: str) -> Iterator[records.Record]:
    for row in transaction.stream("export/relations", resource=name):
        kind: type = records.FERelation if row["ofFes"] else records.FrameRelation
        yield as_record(kind, row["edge"], start=local(row["start"]), type=row["type"], end=local(row["end"]))
        if row["type"] == "USES" and "class" in row["edge"]:
            yield records.UsingClass(local(row["start"]), str(row["edge"]["class"]), local(row["end"]))
    for row in transaction.stream("export/source_links", resource=name):
        yield as_record(records.SourceLink, row["link"], frame=local(row["frame"]))


def _edges(transaction: Transaction, name: str) -> Iterator[records.Record]:
    edges = transaction.run("export/edges", resource=name)
    runs = {}
    for row in transaction.run("export/runs", ids=list({edge["edge"].get("run") for edge in edges})):
        id_, run = row["run"].pop("id"), properties.run_renamed(row["run"], name, records.SELF)
        runs[id_] = " ".join([run["command"], *run["resources"]])
        yield records.Run(runs[id_], _plain(run))
    for edge in edges:
        key = runs.get(edge["edge"].pop("run", None))
        end = f"{records.SELF}:{local(edge['to'])}" if edge["to"].startswith(f"{name}:") else edge["to"]
        yield records.Edge(local(edge["start"]), edge["label"], edge["type"], end, _plain(edge["edge"]), key)


def _schema_labels(transaction: Transaction, name: str) -> Iterator[records.Record]:
    for row in transaction.stream("schemas/labels", resources=[name]):
        yield as_record(records.SchemaLabel, row | row["edge"])


def _plain(stored: Row) -> records.Properties:
    """In the order of their names, with dates and the like as text."""
    result: records.Properties = orjson.loads(orjson.dumps(stored, default=str, option=orjson.OPT_SORT_KEYS))
    return {name: value for name, value in result.items() if value is not None}


class _Corpus:
    def __init__(self, transaction: Transaction, name: str) -> None:
        self._transaction = transaction
        self._name = name

    @cached_property
    def _extras(self) -> dict[int, bytes]:
        """As JSON, which takes a tenth of the memory. The copy drops the spare room of orjson's buffer."""
        return {
            id_: bytes(memoryview(orjson.dumps(extras)))
            for row in self._transaction.stream("export/extras", resource=self._name)
            for id_, *extras in orjson.loads(zlib.decompress(row["data"]))
        }

    def passages(self) -> Iterator[Passage]:
        documents = self._transaction.run("export/documents", resource=self._name)
        loose = self._transaction.run("export/loose_sentences", resource=self._name)[0]["ids"]
        ids = [id_ for row in documents for id_ in row["sentences"]] + loose
        sentences = self._sentences(ids)
        for row in documents:
            document = as_record(Document, row["document"])
            passage = Passage(document, [next(sentences) for _ in row["sentences"]])
            for sentence, _ in passage.sentences:
                sentence.document = document.key
            yield passage
        for annotated in sentences:
            yield Passage(None, [annotated])

    def _sentences(self, ids: list[int]) -> Iterator[tuple[Sentence, list[Annotation]]]:
        with progress.bar("Writing", len(ids), " sentences") as bar:
            for start in range(0, len(ids), _BATCH):
                batch = ids[start : start + _BATCH]
                rows = {row["id"]: row for row in self._transaction.run("export/sentences", ids=batch)}
                for id_ in batch:
                    row = rows[id_]
                    sentence = Sentence(id_, row["text"], row["sourceId"], None, row["position"], self._extra(id_)[0])
                    yield sentence, [self._annotation(id_, *values) for values in sorted(row["annotations"])]
                bar.update(len(batch))

    def _annotation(self, sentence: int, id_: int, lu: str, *values: Any) -> Annotation:
        starts, ends, target, status, source_id, stored = values
        extra, of_fills = self._extra(id_)
        fills = [properties.as_fill(local(fe), fill) for fe, fill in stored]
        fills.sort(
            key=lambda fill: (fill.rank or 1, not fill.spans, fill.spans, fill.fe, fill.null_instantiation or "")
        )
        for fe, spans, fill_extra in of_fills or ():
            alike = [fill for fill in fills if not fill.extra and fill.spans == list(map(tuple, spans))]
            # The FE may have been renamed since.
            for fill in ([fill for fill in alike if fill.fe == fe] or alike)[:1]:
                fill.extra = fill_extra
        return Annotation(
            local(lu), sentence, list(zip(starts, ends, strict=True)), target, fills, status, source_id, extra
        )

    def _extra(self, id_: int) -> Any:
        return orjson.loads(self._extras[id_]) if id_ in self._extras else (None, None)
