"""Rows of frames, FEs, LUs, relations and links."""

from collections import Counter
from collections.abc import Iterator

from framelex.errors import did_you_mean, nearest
from framelex.loaders.catalogue import Catalogue
from framelex.loaders.corpus_builder import framenet_pos
from framelex.loaders.framenet import relations
from framelex.loaders.tables.columns import fold
from framelex.loaders.tables.rows import Row
from framelex.records import FE, FRAME_STATUSES, LINK_KINDS, LU, FERelation, Frame, FrameRelation, Remark, SourceLink
from framelex.spelling import core_type, split_lu_name

_RELATIONS = {
    fold(name): (type_.edge, name is not type_.backward)
    for type_ in relations.TYPES
    for name in (type_.edge, type_.name, type_.forward, type_.backward)
    if name
} | {"inherits": ("INHERITS_FROM", True)}
_LINK_KINDS = {kind: kind for kind in LINK_KINDS} | {
    "": "same",
    "sameas": "same",
    "exact": "same",
    "equivalent": "same",
}
_LINK_KINDS |= {"close": "modified", "closeto": "modified", "mergedfrom": "merged", "splitof": "split"}
_CORE = {"yes": "Core", "true": "Core", "1": "Core", "no": "Peripheral", "false": "Peripheral", "0": "Peripheral"}


class LexiconRows:
    """Rows add to what earlier rows have said, so the catalogue is drained only after the last."""

    def __init__(self, catalogue: Catalogue) -> None:
        self.catalogue = catalogue
        self._edges: set[tuple[object, ...]] = set()
        self._stated: set[str] = set()
        self._repeats: Counter[str] = Counter()

    def read(self, row: Row) -> None:
        match row.table.kind:
            case "frames":
                self._frame_row(row)
            case "FEs":
                self._fe_row(row)
            case "LUs":
                _, frame_name, name = row.item("frame", "lu")
                if frame := self.frame(row, frame_name):
                    self._lu_row(row, frame, name)
            case "relations":
                self._relation_row(row)
            case "links":
                self._link_row(row)

    def remarks(self) -> Iterator[Remark]:
        spellings: dict[str, str] = {}
        for name in self.catalogue.frames:
            if (first := spellings.setdefault(fold(name) or name, name)) != name:
                why = "it differs from another only in case or punctuation, and both are kept"
                yield Remark("frame name", why, f"{name} and {first}", left_out=False)
        for place, count in self._repeats.items():
            yield Remark("row", "it repeats an earlier row's item, which is stored once", place, count, left_out=False)

    def repeated(self, row: Row) -> None:
        self._repeats[row.table.sheet.name] += 1

    def frame(self, row: Row, name: str) -> Frame | None:
        if not name:
            self.catalogue.add(Remark("row", "it names no frame", row.place))
            return None
        frame = self.catalogue.frame(name)
        self._define(row, frame, "frame_definition")
        return frame

    def lu(self, row: Row, frame: Frame, written: str) -> LU:
        """The LU that a cell names, together with the row's part of speech."""
        tag = row.name("pos").rstrip(".").lower()
        lemma, suffix = split_lu_name(written)
        pos: str | None = tag if tag == suffix else framenet_pos(tag) or tag
        name = written
        if not (suffix and (suffix == tag or len(suffix) < 3 or framenet_pos(suffix))):
            # A dot that is part of the word, as in "amazon.com".
            name = f"{written}.{pos}" if pos else written
            lemma = split_lu_name(f"{written}.x")[0]
        elif not pos or framenet_pos(suffix) == pos:
            pos = suffix
        lu = self.catalogue.lu(frame, name, lemma=row.name("lemma") or lemma, pos=pos or None)
        self._define(row, lu, "definition")
        return lu

    def _define(self, row: Row, item: Frame | FE | LU, role: str) -> None:
        if role not in row.table.columns or not (definition := row.prose(role)):
            return
        if item.definition not in (None, definition):
            self.catalogue.add(Remark("definition", "an earlier row gives another", f"{row.place} ({item.key})"))
            return
        item.definition = definition
        if isinstance(item, Frame) and item.status == "borrowed" and item.key not in self._stated:
            item.status = "defined"

    def _frame_row(self, row: Row) -> None:
        name = row.item("frame", "fe")[1]
        if name in self.catalogue.frames:
            self.repeated(row)
        if frame := self.frame(row, name):
            self._define(row, frame, "definition")
            frame.source_id = frame.source_id or row.id("id")
            if (status := row.name("status").lower()) in FRAME_STATUSES:
                frame.status = status
                self._stated.add(frame.key)
            elif status:
                frame.extra = {"status": row.name("status")}

    def _fe_row(self, row: Row) -> None:
        _, frame_name, name = row.item("frame", "fe")
        if (frame := self.frame(row, frame_name)) and name:
            if (frame.key, name) in self.catalogue.fes:
                self.repeated(row)
            fe, written = self.catalogue.fe(frame, name), row.name("core_type")
            fe.core_type = fe.core_type or _CORE.get(written.lower()) or core_type(written)
            fe.source_id = fe.source_id or row.id("id")
            self._define(row, fe, "definition")

    def _lu_row(self, row: Row, frame: Frame, name: str) -> None:
        if not name:
            self.catalogue.add(Remark("row", "it names no LU, so only its frame is kept", row.place, left_out=False))
            return
        before = len(self.catalogue.lus)
        lu = self.lu(row, frame, name)
        if len(self.catalogue.lus) == before:
            self.repeated(row)
        lu.status = lu.status or row.name("status") or None
        lu.source_id = lu.source_id or row.id("id")
        lu.incorporated_fe = lu.incorporated_fe or row.name("incorporated_fe") or None

    def _relation_row(self, row: Row) -> None:
        ends = [row.item("frame", "fe")[1:], row.item("to_frame", "to_fe")[1:]]
        wording = row.name("relation")
        constraint = wording.upper() if wording.upper() in ("REQUIRES", "EXCLUDES") else None
        if constraint and not ends[1][0]:
            ends[1] = ends[0][0], ends[1][1]
        if not (ends[0][0] and ends[1][0]):
            self.catalogue.add(Remark("row", "it does not name two frames", row.place))
            return
        if not wording:
            raise row.error(
                "nothing says how the two frames are related. Add a column relation, or for a link to another "
                "resource a column to_resource."
            )
        if bool(ends[0][1]) != bool(ends[1][1]):
            raise row.error("a relation between FEs needs both fe and to_fe.")
        wording = row.name("binding_of") or wording
        type_, forward = _RELATIONS.get(fold(wording), (wording, True))
        if self._runs_from_super(row, type_):
            forward = not forward
        (frame_name, fe_name), (to_name, to_fe_name) = ends if forward else ends[::-1]
        frame, to_frame, id_ = (
            self.catalogue.frame(frame_name),
            self.catalogue.frame(to_name),
            row.id("id"),
        )
        if not fe_name:
            self._add(row, FrameRelation(frame.key, type_, to_frame.key, id_))
            return
        start, end = self.catalogue.fe(frame, fe_name).key, self.catalogue.fe(to_frame, to_fe_name).key
        if constraint:
            self._add(row, FERelation(start, constraint, end, None, id_))
        elif type_.upper() == "BINDS_TO":
            self._add(row, FERelation(start, "BINDS_TO", end, None, id_))
        else:
            if ("FrameRelation", frame.key, type_, to_frame.key) not in self._edges:
                self._add(row, FrameRelation(frame.key, type_, to_frame.key))
            self._add(row, FERelation(start, "BINDS_TO", end, type_, id_))

    @staticmethod
    def _runs_from_super(row: Row, type_: str) -> bool:
        """Under Berkeley's headings, the earlier frame of Precedes is the super frame."""
        known, index = relations.BY_EDGE.get(type_), row.table.columns.get("to_frame")
        heading = fold(row.table.headings[index]) if index is not None else ""
        return bool(known and known.starts_at_super) and heading.startswith("super")

    def _link_row(self, row: Row) -> None:
        member_role = "lu" if row.text("lu") or row.text("to_lu") else "fe"
        _, frame_name, member = row.item("frame", member_role)
        resource, to_frame, to_member = row.item("to_frame", f"to_{member_role}")
        resource = resource or row.name("to_resource")
        if not (frame_name and to_frame):
            self.catalogue.add(Remark("row", "it does not name two frames", row.place))
            return
        if not resource:
            raise row.error(
                f'which resource has "{to_frame}"? Write a key such as fn17:{to_frame}, or add to_resource.'
            )
        if bool(member) != bool(to_member):
            raise row.error("a link joins two frames, two FEs or two LUs, but only one end names an FE or an LU.")
        written = row.name("kind")
        if not (kind := _LINK_KINDS.get(fold(written).removeprefix("is"))):
            advice = did_you_mean(nearest(written, LINK_KINDS), f"Use {', '.join(LINK_KINDS)}.")
            raise row.error(f'"{written}" is no kind of link.{advice}')
        frame = self.catalogue.frame(frame_name)
        if member and (frame.key, member) not in self.catalogue.fes and (frame.key, member) not in self.catalogue.lus:
            is_lu = member_role == "lu" or (not row.text("fe") and split_lu_name(member)[1])
            (self.catalogue.lu if is_lu else self.catalogue.fe)(frame, member)
        self._add(row, SourceLink(frame.key, kind, resource, to_frame, member or None, to_member or None))

    def _add(self, row: Row, edge: FrameRelation | FERelation | SourceLink) -> None:
        identity = (type(edge).__name__, *(getattr(edge, name) for name in edge.__slots__ if name != "source_id"))
        if identity in self._edges:
            self.repeated(row)
        else:
            self._edges.add(identity)
            self.catalogue.add(edge)
