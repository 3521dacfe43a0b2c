"""Write the lexicon of a release: frame/, the heads of the files in lu/, the relations, the types and the indexes."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping
from typing import Any

from framelex.content import Content, Losses
from framelex.loaders.framenet import relations, schema
from framelex.loaders.framenet.frames import plain_text
from framelex.loaders.framenet.naming import Ids, Naming, Written
from framelex.loaders.framenet.schema import NO_DATE, allowed, element, listed
from framelex.records import CORE_TYPES, FE, LU, FERelation, Frame, SemType, clean_name

_COLOURS = {"fgColor": "FFFFFF", "bgColor": "000080"}
_UNLISTED = "Problem"
"""An LU of this status is in its frame's file, but not in the index."""


class LexiconXml:
    def __init__(self, content: Content, naming: Naming, annotated: Mapping[str, int], losses: Losses) -> None:
        self.content, self.naming, self.annotated, self.losses = content, naming, annotated, losses
        self._fes: dict[str, list[FE]] = defaultdict(list)
        self._lus: dict[str, list[LU]] = defaultdict(list)
        self._constraints: dict[tuple[str, str], list[str]] = defaultdict(list)
        self._bindings: dict[tuple[str, str | None, str], list[FERelation]] = defaultdict(list)
        self._stated: dict[str, dict[str, list[Written]]] = defaultdict(lambda: defaultdict(list))
        self._headers: dict[str, str] = {}
        for fe in content.fes.values():
            self._fes[fe.frame].append(fe)
        for lu in content.lus.values():
            self._lus[lu.frame].append(lu)
        for edge in content.fe_relations:
            start, end = content.fes[edge.start].frame, content.fes[edge.end].frame
            if edge.type == "BINDS_TO":
                self._bindings[start, edge.relation, end].append(edge)
            elif start == end:
                self._constraints[edge.start, edge.type].append(edge.end)
            else:
                losses["FE relations that fit no frame relation"] += 1
        self._state_relations()

    def files(self) -> Iterator[tuple[str, bytes]]:
        """All but those of lu/."""
        for key, frame in self.content.frames.items():
            yield f"frame/{self.naming.frames[key].name}.xml", self._frame(frame)
        entries = [element("frame", _named(written)) for written in self.naming.frames.values()]
        yield "frameIndex.xml", schema.file("frameIndex", {}, "".join(entries))
        yield "luIndex.xml", self._lu_index()
        yield "frRelation.xml", schema.file("frameRelations", {"XMLCreated": NO_DATE}, "".join(self._relations()))
        yield "semTypes.xml", schema.file("semTypes", {}, "".join(map(self._semtype, self.content.semtypes.values())))

    def unit_opening(self, lu: LU, corpora: str) -> str:
        frame = self.naming.frames[lu.frame]
        if lu.frame not in self._headers:
            self._headers[lu.frame] = element("frame", {}, "".join(map(self._header_fe, self._fes[lu.frame])))
        values = {"frame": frame.name, "frameID": frame.id, "totalAnnotated": self._counts(lu)["annotated"]}
        header = element("header", {}, corpora + self._headers[lu.frame])
        children = header + _definition(lu) + self._lexemes(lu) + self._semtypes(lu)
        return schema.opening("lexUnit", self._lu_attributes(lu) | values) + children

    @staticmethod
    def is_listed(lu: LU) -> bool:
        return lu.status != _UNLISTED

    def _state_relations(self) -> None:
        frames = self.naming.frames
        for edge in self.content.frame_relations:
            known = relations.BY_EDGE.get(edge.type)
            forward, backward = (known.forward, known.backward) if known else (edge.type, "")
            for wording, here, there in ((forward, edge.start, edge.end), (backward, edge.end, edge.start)):
                if wording:
                    self._stated[here][wording].append(frames[there])
        for link in self.content.source_links:
            phrase = relations.link_wording(link.kind, link.to_resource)
            if phrase and not link.member and schema.is_name(link.to_frame):
                self._stated[link.frame][phrase].append(Written(0, link.to_frame))
            else:
                self.losses["links to other resources"] += 1

    def _frame(self, frame: Frame) -> bytes:
        parts = [_definition(frame), self._semtypes(frame), *map(self._fe, self._fes[frame.key])]
        parts += self._core_sets(frame)
        wordings = [wording for type_ in relations.TYPES for wording in (type_.forward, type_.backward) if wording]
        for wording in dict.fromkeys([*wordings, *self._stated[frame.key]]):
            others = [
                f'<relatedFrame ID="{other.id}">{schema.content(other.name)}</relatedFrame>\n'
                for other in self._stated[frame.key].get(wording, [])
            ]
            parts.append(element("frameRelation", {"type": wording}, "".join(others)))
        parts += map(self._lu, self._lus[frame.key])
        values = {"cDate": NO_DATE, **allowed(frame.extra, "cBy", "cDate"), **_named(self.naming.frames[frame.key])}
        return schema.file("frame", values, "".join(parts))

    def _fe_attributes(self, fe: FE) -> dict[str, object]:
        kept = allowed(fe.extra, "bgColor", "fgColor", "cBy", "cDate", "abbrev")
        core_type = fe.core_type if fe.core_type in CORE_TYPES else "Peripheral"
        values = {**_COLOURS, "cBy": "", "cDate": NO_DATE, "abbrev": "", **kept, "coreType": core_type}
        return {**values, **_named(self.naming.fes[fe.key])}

    def _fe(self, fe: FE) -> str:
        constraints = [
            element(tag, _named(self.naming.fes[other]))
            for tag, type_ in (("requiresFE", "REQUIRES"), ("excludesFE", "EXCLUDES"))
            for other in self._constraints.get((fe.key, type_), [])
        ]
        return element("FE", self._fe_attributes(fe), _definition(fe) + self._semtypes(fe) + "".join(constraints))

    def _header_fe(self, fe: FE) -> str:
        values = self._fe_attributes(fe)
        shown = {name: values[name] for name in ("fgColor", "bgColor", "abbrev", "name")}
        return element("FE", {**shown, "type": values["coreType"]})

    def _core_sets(self, frame: Frame) -> Iterator[str]:
        sets: dict[int, list[FE]] = defaultdict(list)
        for fe in self._fes[frame.key]:
            for number in fe.core_sets:
                sets[number].append(fe)
        orders = dict(enumerate(listed(frame.extra, "FEcoreSet"), 1))
        for number, members in sorted(sets.items()):
            if isinstance(order := orders.get(number), list):
                places = {str(name): place for place, name in enumerate(order)}
                members.sort(key=lambda fe, places=places: places.get(fe.name, 0))  # type: ignore[misc]
            if len(members) > 1:
                references = [element("memberFE", _named(self.naming.fes[fe.key])) for fe in members]
                yield element("FEcoreSet", {}, "".join(references))

    def _lu_attributes(self, lu: LU) -> dict[str, object]:
        values = {"status": lu.status or "Created", "POS": _pos(lu), "incorporatedFE": lu.incorporated_fe}
        return {**values, **_named(self.naming.lus[lu.key])}

    def _lu(self, lu: LU) -> str:
        values = {"lemmaID": 0, "cBy": "", "cDate": NO_DATE, **allowed(lu.extra, "lemmaID", "cBy", "cDate")}
        children = _definition(lu) + element("sentenceCount", self._counts(lu)) + self._lexemes(lu) + self._semtypes(lu)
        return element("lexUnit", self._lu_attributes(lu) | values, children)

    def _counts(self, lu: LU) -> dict[str, object]:
        """The source's own, which count sentences that it does not publish."""
        annotated = self.annotated.get(lu.key, 0)
        stated = allowed(next(iter(listed(lu.extra, "sentenceCount")), None), "annotated", "total")
        return {**stated} if len(stated) == 2 else {"annotated": annotated, "total": annotated}

    def _lexemes(self, lu: LU) -> str:
        names = lu.lexemes or lu.lemma.split() or [lu.name]
        kept = [allowed(one, "order", "headword", "breakBefore", "POS", "name") for one in listed(lu.extra, "lexeme")]
        if [clean_name(one.get("name", "")) for one in kept] != names:
            kept = [{"name": name} for name in names]
        return "".join([element("lexeme", {"order": at, "POS": _pos(lu), **one}) for at, one in enumerate(kept, 1)])

    def _semtypes(self, item: Frame | FE | LU) -> str:
        return "".join([element("semType", _named(self.naming.semtypes[key])) for key in item.semtypes])

    def _semtype(self, semtype: SemType) -> str:
        written = self.naming.semtypes[semtype.key]
        parents = [self.naming.semtypes[key] for key in semtype.supertypes]
        children = [element("superType", {"supID": one.id, "superTypeName": one.name}) for one in parents]
        values = {"abbrev": written.name, **allowed(semtype.extra, "abbrev"), **_named(written)}
        return element("semType", values, _definition(semtype) + "".join(children))

    def _lu_index(self) -> bytes:
        lus = list(filter(self.is_listed, self.content.lus.values())) or self.content.lus.values()
        statuses = Counter(lu.status or "Created" for lu in lus)
        legend = [element("statusType", {"description": "", "name": status}) for status in statuses]
        entries = [element("legend", {}, "".join(legend))]
        for lu in lus:
            frame, annotated = self.naming.frames[lu.frame], self.annotated.get(lu.key, 0)
            values = {"numAnnotInstances": annotated, "hasAnnotation": "true" if annotated else "false"}
            values |= {"frameID": frame.id, "frameName": frame.name, "status": lu.status or "Created"}
            entries.append(element("lu", values | _named(self.naming.lus[lu.key])))
        return schema.file("luIndex", {}, "".join(entries))

    def _relations(self) -> Iterator[str]:
        groups: dict[str, list[str]] = {type_.edge: [] for type_ in sorted(relations.TYPES, key=lambda one: one.name)}
        relation_ids, binding_ids = Ids(self.naming.made), Ids(self.naming.made)
        for edge in self.content.frame_relations:
            if edge.start == edge.end:
                # NLTK refuses the whole file for one of these.
                self.losses["relations of a frame to itself"] += 1
                continue
            known = relations.BY_EDGE.get(edge.type)
            flipped = bool(known and known.starts_at_super)
            bindings = [
                element("FERelation", _ends(self.naming.fes, one, "FE", flipped) | {"ID": binding_ids(one.source_id)})
                for one in self._bindings.pop((edge.start, edge.type, edge.end), [])
            ]
            values = _ends(self.naming.frames, edge, "Frame", flipped) | {"ID": relation_ids(edge.source_id)}
            groups.setdefault(edge.type, []).append(element("frameRelation", values, "".join(bindings)))
        self.losses["FE relations that fit no frame relation"] += sum(map(len, self._bindings.values()))
        for name, members in groups.items():
            type_ = relations.BY_EDGE.get(name) or relations.RelationType(
                name, name, "", "", next(self.naming.made), "Start", "End"
            )
            values = {"subFrameName": type_.sub_role, "superFrameName": type_.super_role}
            yield element("frameRelationType", values | {"name": type_.name, "ID": type_.id}, "".join(members))


def _named(written: Written) -> dict[str, Any]:
    return {"name": written.name, "ID": written.id}


def _ends(names: dict[str, Written], edge: Any, what: str, flipped: bool) -> dict[str, object]:
    sub, sup = (names[edge.start], names[edge.end])[:: -1 if flipped else 1]
    return {"subID": sub.id, "supID": sup.id, f"sub{what}Name": sub.name, f"super{what}Name": sup.name}


def _pos(lu: LU) -> str:
    stated = allowed(lu.extra, "POS").get("POS")
    if stated and lu.name.lower().endswith(f".{lu.pos}"):
        return stated
    return schema.part_of_speech(lu.pos) or "IDIO"


def _definition(item: SemType | Frame | FE | LU) -> str:
    """With its markup, unless someone has edited the plain text since."""
    text = item.definition or ""
    marked = allowed(item.extra, "definition").get("definition")
    return f"<definition>{schema.content(marked if marked and plain_text(marked) == text else text)}</definition>\n"
