"""Read the lexicon of a release: semTypes.xml, frame/ and frRelation.xml."""

import html
import re
from collections.abc import Iterable, Iterator
from typing import Any

from framelex.loaders.catalogue import Catalogue
from framelex.loaders.files import File
from framelex.loaders.framenet import relations
from framelex.loaders.xml import Element, Xml, other_attributes, source_id, text_of
from framelex.records import FE, LU, FERelation, Frame, FrameRelation, Record, Remark, SourceId, SourceLink, clean_name
from framelex.spelling import core_type

_EXAMPLE_TAG = re.compile(r"</?ex>")
_MARKUP = re.compile(
    r"""<!--.*?(?:-->|$)|</?[A-Za-z][\w-]*(?:\s+[\w-]+\s*=\s*(?:"[^"<]*"|'[^'<]*'))*\s*/?>""", re.DOTALL
)
_ENTITY = re.compile(r"&#?\w{1,8};")


def plain_text(definition: str) -> str:
    """A definition without Berkeley's markup, with each example on a line of its own."""
    if "<" in definition:
        definition = _MARKUP.sub("", _EXAMPLE_TAG.sub("\n", definition))
        definition = _ENTITY.sub(lambda entity: html.unescape(entity[0]), definition)
    return "\n".join(" ".join(line.split()) for line in definition.splitlines() if line.strip())


class LexiconReader:
    def __init__(self) -> None:
        self.catalogue = Catalogue()
        # Neither names nor IDs are unique, so a reference is looked up by both before it is by name alone.
        self._frames: dict[tuple[str, SourceId], Frame] = {}
        self._fes: dict[tuple[str, str, SourceId], FE] = {}
        self._lus: dict[tuple[str, str, SourceId], LU] = {}
        self._stated: list[tuple[Frame, str, str, str]] = []

    def read(self, semtypes: list[File], frames: Iterable[File], relation_files: list[File]) -> Iterator[Record]:
        for file in semtypes:
            self._read_semtypes(Xml(file, "semTypes"))
        for file in frames:
            self._read_frame(Xml(file, "frame"))
        listed = {key for file in relation_files for key in self._read_relations(Xml(file, "frameRelations"))}
        self._add_stated_relations(listed)
        return self.catalogue.drain()

    def frame(self, name: str, id_: str | None) -> Frame | None:
        return self._frames.get((name, source_id(id_))) or self.catalogue.frames.get(name)

    def fe(self, frame: str, name: str, id_: str | None) -> FE | None:
        return self._fes.get((frame, name, source_id(id_))) or self.catalogue.fes.get((frame, clean_name(name)))

    def listed_lu(self, frame: str, name: str, id_: str | None) -> LU | None:
        """The LU that a frame of this name lists with this name and ID."""
        return self._lus.get((frame, name, source_id(id_)))

    def _read_semtypes(self, xml: Xml) -> None:
        elements = xml.root.findall("{*}semType")
        added = [self.catalogue.add_semtype(xml.name(element), **_fields(element)) for element in elements]
        for semtype, element in zip(added, elements, strict=True):
            for parent in element.iterfind("{*}superType"):
                semtype.supertypes.append(self._semtype(xml.name(parent, "superTypeName"), parent.get("supID")))

    def _semtype(self, name: str, id_: str | None) -> str:
        return (self.catalogue.semtypes.get(name) or self.catalogue.add_semtype(name, source_id=source_id(id_))).key

    def _typed_fields(self, xml: Xml, element: Element, *read: str) -> dict[str, Any]:
        keys = [self._semtype(xml.name(type_), type_.get("ID")) for type_ in element.iterchildren("{*}semType")]
        return _fields(element, *read) | {"semtypes": list(dict.fromkeys(keys))}

    def _read_frame(self, xml: Xml) -> None:
        root = xml.root
        frame = self.catalogue.add_frame(xml.name(root), **self._typed_fields(xml, root))
        self._frames.setdefault((frame.name, frame.source_id), frame)
        self._read_fes(xml, frame)
        for element in root.iterchildren("{*}lexUnit"):
            self._read_lu(xml, frame, element)
        for relation in root.iterchildren("{*}frameRelation"):
            for other in relation.iterchildren("{*}relatedFrame"):
                if name := clean_name(text_of(other)):
                    self._stated.append((frame, xml.name(relation, "type"), name, xml.place(other)))

    def _read_fes(self, xml: Xml, frame: Frame) -> None:
        def named(reference: Element, what: str) -> FE | None:
            fe = self.fe(frame.key, xml.name(reference), reference.get("ID"))
            if not fe:
                where = f"{xml.place(reference)} ({reference.get('name')})"
                self.catalogue.add(Remark(what, "the frame has no such FE", where))
            return fe

        added = []
        for element in xml.root.iterchildren("{*}FE"):
            fields = self._typed_fields(xml, element, "coreType")
            fe = self.catalogue.add_fe(frame, xml.name(element), core_type=core_type(element.get("coreType")), **fields)
            self._fes.setdefault((frame.key, fe.name, fe.source_id), fe)
            added.append((fe, element))
        for fe, element in added:
            for tag, type_ in (("{*}requiresFE", "REQUIRES"), ("{*}excludesFE", "EXCLUDES")):
                for reference in element.iterchildren(tag):
                    if other := named(reference, f"{type_.lower()} relation"):
                        self.catalogue.add(FERelation(fe.key, type_, other.key))
        core_sets = (core_set for core_set in xml.root.iterchildren("{*}FEcoreSet") if len(core_set))
        for number, core_set in enumerate(core_sets, 1):
            members = [named(reference, "core set member") for reference in core_set.iterchildren("{*}memberFE")]
            for member in filter(None, members):
                member.core_sets.append(number)
            frame.extra = frame.extra or {}
            frame.extra.setdefault("FEcoreSet", []).append([member.name for member in members if member])

    def _read_lu(self, xml: Xml, frame: Frame, element: Element) -> None:
        fields = self._typed_fields(xml, element, "status", "incorporatedFE")
        lexemes = element.findall("{*}lexeme")
        for tag in ("lexeme", "sentenceCount", "otherlexUnit"):
            if children := [other_attributes(child) for child in element.iterchildren("{*}" + tag)]:
                fields["extra"] = {**(fields["extra"] or {}), tag: children}
        lu = self.catalogue.add_lu(
            frame,
            xml.name(element),
            status=element.get("status"),
            lexemes=[clean_name(lexeme.get("name", "")) for lexeme in lexemes],
            incorporated_fe=element.get("incorporatedFE"),
            **fields,
        )
        lu.pos = lu.pos or element.get("POS", "").strip().lower() or None
        self._lus.setdefault((frame.name, lu.name, lu.source_id), lu)

    def _read_relations(self, xml: Xml) -> Iterator[tuple[str, str, str]]:
        for group in xml.root.iterchildren("{*}frameRelationType"):
            known = relations.BY_NAME.get(xml.name(group).lower())
            type_ = known.edge if known else xml.name(group)
            order = -1 if known and known.starts_at_super else 1
            for element in group.iterchildren("{*}frameRelation"):
                sub = self.frame(xml.name(element, "subFrameName"), element.get("subID"))
                sup = self.frame(xml.name(element, "superFrameName"), element.get("supID"))
                bindings = element.findall("{*}FERelation")
                if not (sub and sup):
                    why, where = "one of its frames is not in the resource", xml.place(element)
                    self.catalogue.add(Remark("frame relation", why, where))
                    self.catalogue.add(Remark("FE relation", why, where, len(bindings)))
                    continue
                start, end = (sub.key, sup.key)[::order]
                self.catalogue.add(FrameRelation(start, type_, end, source_id(element.get("ID"))))
                yield start, type_, end
                for binding in bindings:
                    sub_fe = self.fe(sub.key, xml.name(binding, "subFEName"), binding.get("subID"))
                    sup_fe = self.fe(sup.key, xml.name(binding, "superFEName"), binding.get("supID"))
                    if sub_fe and sup_fe:
                        start, end = (sub_fe.key, sup_fe.key)[::order]
                        self.catalogue.add(FERelation(start, "BINDS_TO", end, type_, source_id(binding.get("ID"))))
                    else:
                        self.catalogue.add(Remark("FE relation", "the frame has no such FE", xml.place(binding)))

    def _add_stated_relations(self, listed: set[tuple[str, str, str]]) -> None:
        """Add what the frames' own files state beyond frRelation.xml, which decides the direction where it has one."""
        seen = listed | {(end, type_, start) for start, type_, end in listed}
        for frame, wording, name, where in self._stated:
            if link := relations.link_type(wording):
                self.catalogue.add(SourceLink(frame.key, *link, name))
            elif other := self.catalogue.frames.get(name):
                type_, forward = relations.edge_type(wording)
                relation = (frame.key, type_, other.key) if forward else (other.key, type_, frame.key)
                if relation not in seen:
                    seen.add(relation)
                    self.catalogue.add(FrameRelation(*relation))
            else:
                frame.extra = frame.extra or {}
                frame.extra.setdefault("frameRelation", []).append([wording, name])
                why = "one of its frames is not in the resource"
                self.catalogue.add(Remark("frame relation", why, f"{where} ({name})"))


def _fields(element: Element, *read: str) -> dict[str, Any]:
    """What frames, FEs, LUs and semantic types have in common."""
    extra: dict[str, Any] = other_attributes(element, "name", "ID", *read)
    written = text_of(element.find("{*}definition"))
    definition = plain_text(written)
    if written != definition:
        extra["definition"] = written
    return {"definition": definition or None, "source_id": source_id(element.get("ID")), "extra": extra or None}
