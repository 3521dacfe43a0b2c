"""Merge a release's frames, FEs, LUs, semantic types and documents with the team's."""

from collections import defaultdict

from framelex.lexicon import properties
from framelex.lexicon.editing import adding, deleting, finding, naming
from framelex.lexicon.editing.draft import Node
from framelex.lexicon.editing.guards import RELATIONS
from framelex.lexicon.editing.patch import COMPUTED, DERIVED, is_computed
from framelex.lexicon.releases import matching
from framelex.lexicon.releases.baseline import FIELDS, Item, ItemRecord, digest
from framelex.lexicon.releases.merge import DELETED, Merge
from framelex.records import FE_RELATIONS

_NOT_THE_TEAMS = {*COMPUTED, *DERIVED, "language", "sourceId", "retired"}


class Items:
    def __init__(self, merge: Merge) -> None:
        self._merge, self._draft = merge, merge.draft
        self._old = {item.id: item for item in merge.old.items}
        self._old_frames = {item.key: item.id for item in merge.old.items if item.label == "Frame"}
        self._was_retired = set(merge.old.retired)
        self._nodes = self._load()
        self._teams = {self._place(node): node for node in self._nodes if node["id"] not in self._old}
        self._moved: dict[Node, Node] = {}
        """The LUs that the source has moved, each with the frame that it was in."""

    def take(self) -> None:
        entries = self._merge.release.entries()
        matches = matching.match(self._merge.old.items, entries)
        for record, entry in zip(self._merge.release.records(), entries, strict=True):
            if id_ := self._take(record, entry, matches.get((entry.label, entry.key))):
                self._merge.ids[entry.label][entry.key] = id_
                self._merge.new.items.append(entry._replace(id=id_))

    def finish(self) -> None:
        """Once the corpus is merged, it is known what is still in use."""
        self._draft.expand(self._moved, "OF")
        for lu, frame in self._moved.items():
            self._bring_annotations(lu, frame)
        current = {item.id for item in self._merge.new.items}
        self._retire([node for node in self._nodes if node["id"] in self._old and node["id"] not in current])
        self._give_keys(current)

    def _load(self) -> list[Node]:
        draft, name = self._draft, self._merge.resource["key"]
        frames = self._merge.resource.ends("DEFINES")
        draft.expand(frames, "DEFINES", "HAS_FE", "EVOKES", "HAS_SEMTYPE", "HAS_SOURCE_LINK", *RELATIONS)
        members = [member for frame in frames for member in (*frame.ends("HAS_FE"), *frame.starts("EVOKES"))]
        draft.expand(members, "HAS_FE", "EVOKES", "HAS_SEMTYPE", *FE_RELATIONS)
        others = draft.load("edit/of_resource", resource=name, labels=["SemType", "Document"])
        draft.expand((node for node in others if node.label == "SemType"), "SUBTYPE_OF")
        draft.fetch(self._old)
        return [*frames, *members, *others]

    @staticmethod
    def _place(node: Node) -> tuple[str, Node | None, str]:
        return node.label, node.frame if node.label in ("FE", "LU") else None, node["name"]

    def _take(self, record: ItemRecord, entry: Item, old: Item | None) -> int | None:
        merge, label, said = self._merge, entry.label, properties.of_record(record)
        key = f"{merge.resource['key']}:{entry.key}"
        frame = merge.node("Frame", entry.frame) if entry.frame else None
        node = self._draft.get(old.id) if old else self._teams.pop((label, frame, entry.name), None)
        if old and not node:
            if old.digests != entry.digests:
                merge.conflict(key, "item", DELETED, "changed")
            return old.id
        if not node and entry.frame and not frame:
            merge.conflict(key, "frame", DELETED, "added")
            return None
        if not node:
            language = merge.resource["language"] if label in ("Frame", "LU") else None
            node = self._draft.create(label, key=key, resource=merge.resource["key"], language=language)
            adding.attach(node, frame or merge.resource)
            self._nodes.append(node)
        before = old.digests if old else [digest(None)] * len(entry.digests)
        for name, was, now in zip(FIELDS[label], before, entry.digests, strict=True):
            if now != was and digest(node[name]) in (was, now):
                node.set(**{name: said.get(name)})
            elif now != was:
                merge.conflict(node, name, node[name], said.get(name))
        node.set(sourceId=entry.source_id, extra=said.get("extra"))
        if old and old.id in self._was_retired:
            node.set(retired=None)
        if old and old.frame and entry.frame and self._old_frames.get(old.frame) != merge.ids["Frame"].get(entry.frame):
            self._move(node, self._old_frames.get(old.frame), frame, entry.frame)
        # An item that was made in Browser has no ID yet.
        node.set(id=node["id"] or self._draft.writing.new_id())
        return int(node["id"])

    def _move(self, lu: Node, was: int | None, frame: Node | None, name: str) -> None:
        if lu.frame and lu.frame["id"] == was and frame:
            self._moved[lu] = lu.frame
            adding.attach(lu, frame)
        elif lu.frame is not frame:
            self._merge.conflict(lu, "frame", lu.frame, name)

    def _bring_annotations(self, lu: Node, old_frame: Node) -> None:
        """The team's annotations get the new frame's roles, or else stay behind with a retired copy of the LU."""
        draft, fes, copy = self._draft, finding.frame_of(lu).ends("HAS_FE"), None
        draft.expand(lu.starts("OF"), "OF", "FILLS")
        for annotation in lu.starts("OF"):
            roles = {f: finding.namesake(fes, f.end["name"]) for f in annotation.out("FILLS") if f.end not in fes}
            if all(roles.values()):
                for fill, fe in roles.items():
                    draft.redraw(fill, end=fe)
                continue
            if not copy:
                kept = {name: lu[name] for name in (*FIELDS["LU"], "resource", "language")}
                copy = draft.create("LU", retired=True, **kept)
                adding.attach(copy, old_frame)
                self._nodes.append(copy)
                self._merge.retired.append(copy)
            draft.redraw(annotation.out("OF")[0], end=copy)

    def _retire(self, vanished: list[Node]) -> None:
        self._draft.expand(vanished)
        gone, stated = set(vanished), set(self._merge.old.statements)
        unused: set[Node] = set()
        for node in sorted(vanished, key=lambda node: ("LU", "FE", "Frame", "SemType", "Document").index(node.label)):
            edges = [
                edge
                for edge in node.edges()
                if edge.type == "ALIGNS_WITH" or not is_computed(edge.type, edge.properties)
                if edge.other(node) not in unused and edge.other(node) not in (node.frame, self._merge.resource)
                if edge.start is not node or (node["id"], edge.type, edge.end["id"], None) not in stated
            ]
            if not (edges or self._merge.is_mixed or self._is_edited(node)):
                unused.add(node)
        # A frame that stays keeps all its roles.
        unused -= {node for node in unused if node.label == "FE" and node.frame in gone and node.frame not in unused}
        for node in vanished:
            if node not in unused:
                self._merge.new.items.append(self._old[node["id"]])
                self._merge.new.retired.append(node["id"])
            if node not in unused and node.label in finding.ENTRIES and not node["retired"]:
                node.set(retired=True)
                self._merge.retired.append(node)
        deleting.remove(node for node in vanished if node in unused)

    def _is_edited(self, node: Node) -> bool:
        old, fields = self._old[node["id"]], FIELDS[node.label]
        is_moved = bool(old.frame and node.frame and node.frame["id"] != self._old_frames.get(old.frame))
        has_more = bool(node.properties.keys() - _NOT_THE_TEAMS - set(fields))
        return is_moved or has_more or [digest(node[name]) for name in fields] != old.digests

    def _give_keys(self, current: set[int]) -> None:
        """Of several items that have come to have one key, the release's keeps it."""
        nodes = [node for node in self._nodes if not node.deleted]
        renamed = [
            node for node in nodes if node.element and (node in self._moved or node["name"] != node.stored.get("name"))
        ]
        self._draft.expand(renamed, "ALIGNS_WITH", "FROM", "TO", "VIA", "ON")
        for node in renamed:
            naming.pin_links(node)
            if (
                node.label == "FE"
                and node.frame
                and not finding.namesake(node.frame.ends("HAS_FE"), node.stored["name"])
            ):
                naming.reincorporate(node, node.stored["name"], node["name"])
        changed = set(renamed)
        for label in FIELDS:
            holders: dict[str, list[Node]] = defaultdict(list)
            for node in (node for node in nodes if node.label == label):
                if node in changed or not node.element:
                    naming.follow(node)
                holders[node["key"]].append(node)
            for key, rivals in [(key, rivals) for key, rivals in holders.items() if len(rivals) > 1]:
                for node in sorted(rivals, key=lambda node: (node["id"] not in current, node["id"] or 0))[1:]:
                    stem = key[: key.rindex(node["name"]) + len(node["name"])]
                    free = next(f"{stem}~{n}" for n in range(2, len(nodes) + 2) if f"{stem}~{n}" not in holders)
                    holders[free].append(node)
                    naming.set_key(node, free)
                    if not node["retired"]:
                        self._merge.conflict(node, "name", node["name"], "the name of another item")
