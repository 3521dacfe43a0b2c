"""The one writer of records: it gives them their IDs and sends them in batches, while the reader reads on."""

import re
from collections import Counter
from concurrent.futures import Future, ThreadPoolExecutor
from typing import Any

from framelex import records
from framelex.cypher import Row
from framelex.errors import SourceError
from framelex.lexicon import extras, properties
from framelex.lexicon.releases import baseline
from framelex.lexicon.writes import Write

BATCH_ROWS = 4000
# Neo4j indexes values of up to 8 kB.
MAX_KEY_LENGTH = 1000

# Each query, in an order in which nothing is referred to before it exists, and what a summary calls its rows.
_QUERIES = {
    "semtypes": "semantic types",
    "supertypes": None,
    "frames": "frames",
    "fes": "FEs",
    "lus": "LUs",
    "frame_relations": "frame relations",
    "fe_relations": None,
    "using_classes": None,
    "source_links": "links to other resources",
    "runs": None,
    "edges": "links and candidates",
    "completions": None,
    "documents": "documents",
    "sentences": "sentences",
    "annotations": "annotations",
    "schema_labels": "labels of image schemas",
}


class Writer:
    def __init__(self, write: Write, resource: str, language: str, is_source: bool) -> None:
        """`is_source` makes the records the base of a later update. What is added to a resource is the team's."""
        self._is_source = is_source
        self._stating: list[records.Record] = []
        self.counts: Counter[str] = Counter()
        self._write = write
        self._resource = resource
        self._language = language
        self._frames: dict[str, int] = {}
        self._fes: dict[str, int] = {}
        self._lus: dict[str, int] = {}
        self._documents: dict[str, int] = {}
        self.ids = {"Frame": self._frames, "FE": self._fes, "LU": self._lus, "Document": self._documents, "SemType": {}}
        """By label and key. A merge adds the items that the lexicon has already, here and in `sentences`."""
        self.sentences: dict[int, int] = {}
        self.linked_resources: set[str] = set()
        self.paraphrases: list[records.Paraphrase] = []
        """These are only collected, since their other frame may come later."""
        self.has_using_classes = False
        self._positions: Counter[tuple[str, str]] = Counter()
        self._runs: dict[str, records.Run] = {}
        self._sender = ThreadPoolExecutor(1)
        self._sent: Future[None] | None = None
        self._start_batch()

    def __enter__(self) -> Writer:
        return self

    def __exit__(self, failure: object, *_: object) -> None:
        with self._sender:
            if not failure:
                self._baseline.statements += (s for one in self._stating for s in baseline.statements(one, self.ids))
                self.settle()

    def settle(self) -> None:
        """Send what is queued, and leave the transaction free for other queries."""
        self._flush()
        self._wait()

    def summary_counts(self) -> Counter[str]:
        """The counts in the order in which a summary lists them."""
        order = [*_QUERIES.values(), *self.counts]
        order.insert(order.index("links to other resources"), "FE relations")
        return Counter({name: self.counts[name] for name in order if name and self.counts[name]})

    def complete(self, id_: int, label: str, stored: Row) -> None:
        """Set properties on a frame, FE or LU."""
        self._queue("completions", {"id": id_, "label": label, "properties": stored})

    def add(self, record: records.Record) -> None:
        if (
            isinstance(record, baseline.EdgeRecord)
            or getattr(record, "semtypes", None)
            or getattr(record, "supertypes", None)
        ):
            self._stating.append(record)
        match record:
            case records.Annotation():
                self._add_annotation(record)
            case records.Sentence():
                id_ = self.sentences[record.key] = self._write.new_id()
                document = self._documents[record.document] if record.document else None
                if entry := extras.entry(id_, record):
                    self._extras.append(entry)
                self._queue("sentences", [id_, record.text, record.source_id, record.position, document])
                self._baseline.add_sentence(id_, record.text, record.source_id, record.position, document)
            case records.SchemaLabel():
                edge = properties.of_record(record)
                ends = {"schema": edge.pop("schema"), "sentence": self.sentences[edge.pop("sentence")]}
                edge["id"] = self._write.new_id()
                self._queue("schema_labels", ends | {"language": edge.pop("language", None), "properties": edge})
            case records.SemType():
                self._queue("semtypes", {"properties": self._item(record)})
                # A supertype may come later, so no batch ends between a type and these.
                self._rows["supertypes"] += [
                    {"start": self._key(record.key), "end": self._key(key)} for key in record.supertypes
                ]
            case records.Frame():
                self._queue("frames", self._entry(record, language=self._language))
            case records.FE():
                self._queue("fes", self._entry(record) | {"frame": self._frames[record.frame]})
            case records.LU():
                row = self._entry(record, language=self._language)
                self._queue("lus", row | {"frame": self._frames[record.frame]})
            case records.FrameRelation():
                row = self._edge(record, self._frames)
                if record.type not in records.FRAME_RELATIONS:
                    row["type"], row["properties"]["type"] = "RELATED_TO", record.type
                self._queue("frame_relations", row)
            case records.FERelation():
                self.counts["FE relations" if record.type == "BINDS_TO" else "requires and excludes"] += 1
                row = self._edge(record, self._fes)
                # NLTK shows only one of the FEs that an FE requires or excludes, so an export keeps their order.
                if record.type != "BINDS_TO":
                    self._positions[record.start, record.type] += 1
                    row["properties"]["position"] = self._positions[record.start, record.type]
                self._queue("fe_relations", row)
            case records.UsingClass():
                self.has_using_classes = True
                self._queue("using_classes", [self._frames[record.start], self._frames[record.end], record.value])
            case records.Paraphrase():
                self.paraphrases.append(record)
            case records.Run():
                self._runs[record.key] = record
                self._queue("runs", _renamed(record.properties, self._resource) | {"id": self._write.new_id()})
            case records.Edge():
                run = _renamed(self._runs[record.run].properties, self._resource) if record.run else {}
                pending = {
                    "type": record.type,
                    "to": re.sub(rf"^{re.escape(records.SELF)}(?=:)", self._resource, record.to),
                    "runCommand": run.get("command"),
                    "runResources": run.get("resources"),
                }
                start = self.ids[record.label][record.start]
                self._queue("edges", {"start": start, "pending": pending, "properties": record.properties})
            case records.Addition():
                self.complete(self.ids[record.label][record.item], record.label, record.properties)
            case records.SourceLink():
                self.linked_resources.add(record.to_resource)
                self._queue("source_links", {"frame": self._frames[record.frame], "properties": self._item(record)})
            case records.Document():
                self._queue("documents", {"properties": self._item(record)})
        if self._size >= BATCH_ROWS and not isinstance(record, records.SemType):
            self._flush()

    def _add_annotation(self, annotation: records.Annotation) -> None:
        fes, sentences = self._batch_fes, self.sentences
        fills, roles = [], []
        for fill in annotation.fills:
            stored = properties.of_fill(fill, None if fill.sentence is None else sentences[fill.sentence])
            fills.append([fes.setdefault(fill.fe, len(fes)), *map(stored.get, properties.OF_FILL)])
            roles.append((self._fes[fill.fe], stored))
        self.counts["roles"] += len(fills)
        id_ = self._write.new_id()
        if entry := extras.entry(id_, annotation):
            self._extras.append(entry)
        starts, ends = properties.bounds(annotation.spans)
        sentence, lu = sentences[annotation.sentence], self._lus[annotation.lu]
        self._baseline.add_annotation(id_, sentence, annotation.source_id, lu, starts, ends, annotation.status, roles)
        row = [
            id_,
            annotation.target,
            starts,
            ends,
            annotation.status,
            annotation.source_id,
            sentence,
            self._batch_lus.setdefault(annotation.lu, len(self._batch_lus)),
            fills,
        ]
        self._queue("annotations", row)

    def _key(self, key: str) -> str:
        if len(key) > MAX_KEY_LENGTH:
            raise SourceError(f'The name "{key[:60]}…" is longer than the limit of {MAX_KEY_LENGTH:,} characters.')
        return f"{self._resource}:{key}"

    def _item(self, record: Any) -> Row:
        stored: Row = properties.of_record(record) | {"id": self._write.new_id(), "resource": self._resource}
        if "key" in stored:
            stored["key"] = self._key(stored["key"])
            self.ids[type(record).__name__][record.key] = stored["id"]
            self._baseline.add_item(record, stored["id"])
        return stored

    def _entry(self, record: records.Frame | records.FE | records.LU, **more: str) -> Row:
        stored: Row = self._item(record) | more | {"words": properties.search_words(record.name)}
        return {"properties": stored, "semtypes": [self._key(key) for key in record.semtypes]}

    @staticmethod
    def _edge(record: records.FrameRelation | records.FERelation, ids: dict[str, int]) -> Row:
        stored = properties.of_record(record)
        return {"start": ids[record.start], "type": stored.pop("type"), "end": ids[record.end], "properties": stored}

    def _queue(self, query: str, row: Any) -> None:
        self._rows[query].append(row)
        self._size += 1

    def _start_batch(self) -> None:
        self._rows: dict[str, list[Any]] = {query: [] for query in _QUERIES}
        self._batch_lus: dict[str, int] = {}
        self._batch_fes: dict[str, int] = {}
        self._extras: list[list[Any]] = []
        self._baseline = baseline.Baseline()
        self._size = 0

    def _flush(self) -> None:
        batch = {query: rows for query, rows in self._rows.items() if rows}
        shared = {"resource": self._resource, "language": self._language}
        ids = {"lus": [self._lus[key] for key in self._batch_lus], "fes": [self._fes[key] for key in self._batch_fes]}
        self.counts.update({name: len(rows) for query, rows in batch.items() if (name := _QUERIES[query])})
        leftovers, said = self._extras, self._baseline if self._is_source else None
        part = self._write.new_id() if said else None
        self._start_batch()

        def send() -> None:
            if leftovers:
                self._write.run("import/extras", data=extras.packed(leftovers), **shared)
            if said:
                self._write.run("import/baseline", id=part, data=said.packed(), mixed=None, **shared)
            for query, rows in batch.items():
                self._write.run(f"import/{query}", rows=rows, **shared, **(ids if query == "annotations" else {}))
                # The driver holds on to a query's parameters until the transaction ends.
                rows.clear()

        self._wait()
        self._sent = self._sender.submit(send)

    def _wait(self) -> None:
        if self._sent:
            self._sent.result()


def _renamed(run: records.Properties, resource: str) -> Row:
    return properties.run_renamed(run, records.SELF, resource)
