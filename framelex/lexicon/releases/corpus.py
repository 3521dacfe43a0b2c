"""Merge a release's sentences and annotations with the team's. Only those that the source has changed are read."""

from collections import defaultdict
from typing import Any

from framelex import progress
from framelex.cypher import Row
from framelex.lexicon import extras, properties
from framelex.lexicon.editing import annotating, finding
from framelex.lexicon.editing.draft import Node
from framelex.lexicon.editing.patch import is_computed
from framelex.lexicon.releases.baseline import annotation_digest, digest
from framelex.lexicon.releases.merge import DELETED, DROPPED, Merge
from framelex.records import Annotation, Sentence

Entry = list[Any]
"""One of a baseline's."""


class Corpus:
    def __init__(self, merge: Merge) -> None:
        self._merge, self._draft = merge, merge.draft
        self._by_text: dict[int, list[Entry]] = defaultdict(list)
        self._by_sentence: dict[int, list[Entry]] = defaultdict(list)
        for entry in merge.old.sentences:
            self._by_text[entry[1]].append(entry)
        for entry in merge.old.annotations:
            self._by_sentence[entry[1]].append(entry)
        self._sentences: dict[int, Entry] = {}
        self._changed_sentences: list[tuple[Sentence, Entry, Entry | None]] = []
        self._changed: list[tuple[Annotation, Entry, Entry | None]] = []
        self._extras: list[extras.Entry] = []
        self._teams: set[Node] = set()
        """The team's own annotations of the sentences that are read."""

    def take(self) -> None:
        with progress.bar("Comparing", self._merge.release.annotations.total(), " annotations") as bar:
            for record in self._merge.release.corpus():
                if isinstance(record, Sentence):
                    self._compare_sentence(record)
                else:
                    self._compare(record)
                    bar.update()
        is_kept = self._merge.is_mixed
        annotations = [] if is_kept else [entry for entries in self._by_sentence.values() for entry in entries]
        sentences = [] if is_kept else [entry for entries in self._by_text.values() for entry in entries]
        self._read(annotations, sentences)
        for change in self._changed_sentences:
            self._take_sentence(*change)
        self._drop_annotations(annotations)
        for annotation in self._changed:
            self._take(*annotation)
        self._drop_sentences(sentences)
        if self._extras:
            extras.replace(self._draft, self._merge.resource["key"], self._extras)

    def _compare_sentence(self, sentence: Sentence) -> None:
        document = self._merge.ids["Document"].get(sentence.document or "")
        new = self._merge.new
        new.add_sentence(0, sentence.text, sentence.source_id, sentence.position, document)
        entry = self._sentences[sentence.key] = new.sentences[-1]
        alike = self._by_text.get(entry[1], [])
        old = min(alike, key=lambda one: (one[2] != entry[2], one[3:] != entry[3:], one[3] != entry[3]), default=None)
        if old:
            alike.remove(old)
        entry[0] = old[0] if old else self._draft.writing.new_id()
        if entry != old:
            self._changed_sentences.append((sentence, entry, old))

    def _compare(self, annotation: Annotation) -> None:
        ids, new, sentence = self._merge.ids, self._merge.new, self._sentences[annotation.sentence][0]
        if not (lu := ids["LU"].get(annotation.lu)):
            return
        fills = [(ids["FE"].get(fe, 0), stored) for fe, stored in self._fills(annotation)]
        starts, ends = properties.bounds(annotation.spans)
        new.add_annotation(0, sentence, annotation.source_id, lu, starts, ends, annotation.status, fills)
        entry, others = new.annotations[-1], self._by_sentence.get(sentence, [])
        alike = [one for one in others if one[3:5] == entry[3:5] or (one[2] == entry[2] and one[2] is not None)]
        if old := min(alike, key=lambda one: (one[2] != entry[2], one[5] != entry[5]), default=None):
            others.remove(old)
        entry[0] = old[0] if old else self._draft.writing.new_id()
        if not old or old[5] != entry[5]:
            self._changed.append((annotation, entry, old))

    def _fills(self, annotation: Annotation) -> list[tuple[str, Row]]:
        return [
            (fill.fe, properties.of_fill(fill, None if fill.sentence is None else self._sentences[fill.sentence][0]))
            for fill in annotation.fills
        ]

    def _read(self, annotations: list[Entry], sentences: list[Entry]) -> None:
        draft = self._draft
        ids = {entry[0] for entry in (*annotations, *sentences)} | {entry[1] for _, entry, _ in self._changed}
        ids |= {old[0] for _, _, old in (*self._changed, *self._changed_sentences) if old}
        ids -= {entry[0] for _, entry, old in self._changed_sentences if not old}
        draft.fetch(ids)
        nodes = [node for id_ in ids if (node := draft.get(id_))]
        draft.expand(nodes)
        known = {entry[0] for entry in self._merge.old.annotations}
        inside = (other for node in nodes if node.label == "Sentence" for other in node.starts("IN"))
        self._teams = {node for node in inside if node.label == "Annotation" and node["id"] not in known}
        draft.expand(self._teams, "OF")

    def _take_sentence(self, sentence: Sentence, entry: Entry, old: Entry | None) -> None:
        draft, resource = self._draft, self._merge.resource
        document = draft.get(entry[3]) if entry[3] else None
        if old:
            node = draft.get(entry[0])
        elif entry[3] and not document:
            return
        else:
            node = draft.create("Sentence", id=entry[0], resource=resource["key"], language=resource["language"])
            node.set(text=sentence.text)
            self._extras += filter(None, [extras.entry(entry[0], sentence)])
        if node:
            node.set(sourceId=sentence.source_id, position=sentence.position)
        if node and entry[3] != (old and old[3]):
            draft.disconnect(*node.out("IN"))
            if document:
                draft.connect(node, "IN", document)

    def _take(self, annotation: Annotation, entry: Entry, old: Entry | None) -> None:
        merge, draft = self._merge, self._draft
        sentence, lu = draft.get(entry[1]), merge.node("LU", annotation.lu)
        node = draft.get(entry[0]) if old else None
        name = node or f'an annotation of {merge.resource["key"]}:{annotation.lu} "{annotation.target}"'
        done = "changed" if old else "added"
        if not sentence or not lu or (old and not node):
            merge.conflict(name, "annotation", DELETED, done)
        elif digest(sentence["text"]) != self._sentences[annotation.sentence][1]:
            merge.conflict(name, "sentence", sentence["text"], done)
        elif node and old and _digest(node) != old[5]:
            if _digest(node) != entry[5]:
                merge.conflict(name, "annotation", annotating.typed(node), done)
        elif twin := self._twin(sentence, lu, annotation) if not old else None:
            entry[0] = twin["id"] or entry[0]
            if _digest(twin, annotation.status) != entry[5]:
                merge.conflict(twin, "annotation", annotating.typed(twin), done)
        elif (fills := self._roles(annotation, lu)) is None:
            merge.conflict(name, "annotation", f"moved its LU to {lu.frame}, which lacks a role", done)
        else:
            node = node or draft.create("Annotation", id=entry[0], resource=lu["resource"])
            self._write(node, annotation, fills)
            for type_, end in (("OF", lu), ("IN", sentence)):
                if node.ends(type_) != [end]:
                    draft.disconnect(*node.out(type_))
                    draft.connect(node, type_, end)

    def _twin(self, sentence: Node, lu: Node, annotation: Annotation) -> Node | None:
        """The team's own annotation of the same words."""
        own = (node for node in sentence.starts("IN") if node in self._teams)
        return next((n for n in own if n.ends("OF") == [lu] and annotating.spans_of(n) == annotation.spans), None)

    def _roles(self, annotation: Annotation, lu: Node) -> list[tuple[Node, Row]] | None:
        """A role that the team has deleted is left out. None if the LU is in a frame that lacks one."""
        roles = []
        for key, stored in self._fills(annotation):
            fe = self._merge.node("FE", key)
            if not fe or fe.frame is not lu.frame:
                name = fe["name"] if fe else self._merge.release.items["FE"][key].name
                namesake = finding.namesake(finding.frame_of(lu).ends("HAS_FE"), name)
                if fe and not namesake:
                    return None
                fe = namesake
            if fe:
                roles.append((fe, {name: value for name, value in stored.items() if value is not None}))
        return roles

    def _write(self, node: Node, annotation: Annotation, fills: list[tuple[Node, Row]]) -> None:
        starts, ends = properties.bounds(annotation.spans)
        node.set(target=annotation.target, starts=starts, ends=ends)
        node.set(status=annotation.status, sourceId=annotation.source_id)
        for edge in node.out("FILLS"):
            if (edge.end, edge.properties) in fills:
                fills.remove((edge.end, edge.properties))
            else:
                self._draft.disconnect(edge)
        for fe, stored in fills:
            self._draft.connect(node, "FILLS", fe, stored)
        self._extras.append(extras.entry(node["id"], annotation) or [node["id"], None, None])

    def _drop_annotations(self, entries: list[Entry]) -> None:
        nodes = [(node, entry) for entry in entries if (node := self._draft.get(entry[0]))]
        for node, entry in nodes:
            if _digest(node) != entry[5]:
                self._merge.conflict(node, "annotation", annotating.typed(node), DROPPED)
        self._draft.delete([node for node, entry in nodes if _digest(node) == entry[5]])

    def _drop_sentences(self, entries: list[Entry]) -> None:
        nodes = [node for entry in entries if (node := self._draft.get(entry[0])) and digest(node["text"]) == entry[1]]
        self._draft.delete(
            node
            for node in nodes
            if all(is_computed(edge.type, edge.properties) or edge.end.label == "Document" for edge in node.edges())
        )


def _digest(annotation: Node, status: str | None = None) -> int:
    lu = next((lu["id"] for lu in annotation.ends("OF")), 0)
    fills = [(fill.end["id"], fill.properties) for fill in annotation.out("FILLS")]
    return annotation_digest(lu, annotation["starts"], annotation["ends"], status or annotation["status"], fills)
