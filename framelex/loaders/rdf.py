"""Write Turtle or N-Triples in the OntoLex-Lemon, PreMOn and NIF vocabularies, one subject at a time."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import count
from pathlib import Path
from urllib.parse import quote

from framelex.content import Content, Losses
from framelex.records import FE, LU, Annotation, Frame, SemType, Sentence, SourceId, Span

PREFIXES = {
    "rdf": "http://www.w3.org/1999/02/22-rdf-syntax-ns#",
    "rdfs": "http://www.w3.org/2000/01/rdf-schema#",
    "xsd": "http://www.w3.org/2001/XMLSchema#",
    "dct": "http://purl.org/dc/terms/",
    "skos": "http://www.w3.org/2004/02/skos/core#",
    "ontolex": "http://www.w3.org/ns/lemon/ontolex#",
    "lime": "http://www.w3.org/ns/lemon/lime#",
    "lexinfo": "http://www.lexinfo.net/ontology/2.0/lexinfo#",
    "nif": "http://persistence.uni-leipzig.org/nlp2rdf/ontologies/nif-core#",
    "pmo": "http://premon.fbk.eu/ontology/core#",
    "pmofn": "http://premon.fbk.eu/ontology/fn#",
    "framelex": "urn:framelex:vocabulary#",
}
_RELATIONS = {
    "INHERITS_FROM": "inheritsFrom",
    "USES": "uses",
    "SUBFRAME_OF": "subframeOf",
    "PERSPECTIVE_ON": "perspectiveOn",
    "PRECEDES": "precedes",
    "CAUSATIVE_OF": "isCausativeOf",
    "INCHOATIVE_OF": "isInchoativeOf",
    "SEE_ALSO": "seeAlso",
    "REFRAMED_FROM": "reFrameMapping",
}
_CONSTRAINTS = {"REQUIRES": "pmofn:requiresFrameElement", "EXCLUDES": "pmofn:excludesFrameElement"}
_CORE_TYPES = {
    "Core": "pmofn:CoreFrameElement",
    "Core-Unexpressed": "pmofn:CoreUnexpressedFrameElement",
    "Peripheral": "pmofn:PeripheralFrameElement",
    "Extra-Thematic": "pmofn:ExtraThematicFrameElement",
}
_PARTS_OF_SPEECH = {
    "a": "adjective",
    "adv": "adverb",
    "art": "determiner",
    "c": "conjunction",
    "intj": "interjection",
    "n": "noun",
    "num": "cardinalNumeral",
    "prep": "preposition",
    "pron": "pronoun",
    "scon": "subordinatingConjunction",
    "v": "verb",
}
_MAPPINGS = {"frame": "pmo:SemanticClassMapping", "fe": "pmo:SemanticRoleMapping", "lu": "pmo:ConceptualizationMapping"}
_SPECIAL = re.compile('["\\\\\x00-\x1f\x7f\x85\u2028\u2029\ud800-\udfff]')
_NUMBER = "xsd:nonNegativeInteger"
_ESCAPES = {'"': '\\"', "\\": "\\\\", "\n": "\\n"}

Facts = list[tuple[str, str | None]]
"""Predicates and objects, as Turtle writes them. One without an object is passed over."""
Subjects = Iterator[tuple[str, Facts]]


def write(content: Content, path: Path) -> Losses:
    graph = _Graph(content)
    with path.open("w", encoding="utf-8", errors="replace", newline="\n") as stream:
        if path.suffix.lower() == ".nt":
            for subject, facts in graph.subjects():
                stream.write("".join([f"{subject} {_name(key)} {_full(value)} .\n" for key, value in facts if value]))
        else:
            stream.writelines(f"@prefix {prefix}: <{namespace}> .\n" for prefix, namespace in PREFIXES.items())
            for subject, facts in graph.subjects():
                if said := " ;\n  ".join([f"{key} {value}" for key, value in facts if value]):
                    stream.write(f"\n{subject} {said} .\n")
    return +Counter({"LUs' lexemes": sum(len(lu.lexemes) for lu in content.lus.values())})


@lru_cache(maxsize=4096)
def _name(short: str) -> str:
    prefix, _, local = ("rdf:type" if short == "a" else short).partition(":")
    return f"<{PREFIXES[prefix]}{local}>" if prefix in PREFIXES else short


def _full(term: str) -> str:
    if term.endswith(_NUMBER):
        return term.removesuffix(_NUMBER) + _name(_NUMBER)
    return term if term[0] in '"<' else _name(term)


def _escape(match: re.Match[str]) -> str:
    code = ord(match[0])
    return _ESCAPES.get(match[0]) or f"\\u{0xFFFD if 0xD800 <= code <= 0xDFFF else code:04X}"


def _text(value: SourceId, language: str = "") -> str | None:
    return None if value is None else f'"{_SPECIAL.sub(_escape, str(value))}"{language}'


def _number(value: int | None) -> str | None:
    return None if value is None else f'"{value}"^^{_NUMBER}'


@lru_cache(maxsize=100_000)
def _iri(resource: str, kind: str, key: str) -> str:
    return f"<urn:framelex:{quote(resource, safe='')}:{kind}:{quote(key, errors='replace')}>"


class _Graph:
    def __init__(self, content: Content) -> None:
        self.content = content
        self.base = f"urn:framelex:{quote(content.name, safe='')}"
        self.language = f"@{content.about.language}" if content.about.language else ""

    def iri(self, kind: str, key: str) -> str:
        return _iri(self.content.name, kind, key)

    def subjects(self) -> Subjects:
        about = self.content.about
        stated = {"dct:title": about.title or self.content.name, "lime:language": about.language}
        stated |= {"dct:rights": about.licence, "framelex:release": about.release, "framelex:basedOn": about.based_on}
        yield f"<{self.base}>", [("a", "lime:Lexicon"), *((key, _text(value)) for key, value in stated.items())]
        for part in (self._frames, self._lus, self._relations, self._links, self._corpus):
            yield from part()

    def _item(self, item: SemType | Frame | FE | LU, type_: str) -> Facts:
        # Definitions get no language tag: many FrameNets define in English.
        facts: Facts = [("a", type_), ("rdfs:label", _text(item.name)), ("skos:definition", _text(item.definition))]
        facts.append(("dct:identifier", _text(item.source_id)))
        if isinstance(item, SemType):
            return facts + [("pmofn:subTypeOf", self.iri("semtype", key)) for key in item.supertypes]
        return facts + [("pmo:semType", self.iri("semtype", key)) for key in item.semtypes]

    def _frames(self) -> Subjects:
        for semtype in self.content.semtypes.values():
            yield self.iri("semtype", semtype.key), self._item(semtype, "pmofn:SemType")
        fes: dict[str, list[FE]] = defaultdict(list)
        for fe in self.content.fes.values():
            fes[fe.frame].append(fe)
        for key, frame in self.content.frames.items():
            sets: dict[str, Facts] = defaultdict(lambda: [("a", "pmofn:FECoreSet")])
            for fe in fes[key]:
                for number in fe.core_sets:
                    sets[self.iri("coreset", f"{key}/{number}")].append(("pmo:item", self.iri("fe", fe.key)))
            facts = self._item(frame, "pmofn:Frame")
            facts += [("a", "ontolex:LexicalConcept"), ("framelex:status", _text(frame.status))]
            facts += [("pmo:semRole", self.iri("fe", fe.key)) for fe in fes[key]]
            yield self.iri("frame", key), facts + [("pmofn:feCoreSet", name) for name in sets]
            yield from sets.items()
            for fe in fes[key]:
                known = _CORE_TYPES.get(fe.core_type or "")
                core = ("a", known) if known else ("framelex:coreType", _text(fe.core_type))
                yield self.iri("fe", fe.key), [*self._item(fe, "pmofn:FrameElement"), core]

    def _lus(self) -> Subjects:
        entries: dict[tuple[str, str], list[str]] = defaultdict(list)
        for lu in self.content.lus.values():
            entries[lu.lemma, lu.pos or ""].append(lu.frame)
            incorporated = f"{lu.frame}/{lu.incorporated_fe}"
            facts = self._item(lu, "pmofn:LexicalUnit")
            facts.append(("pmo:evokedConcept", self.iri("frame", lu.frame)))
            facts.append(("pmo:evokingEntry", self.iri("entry", f"{lu.lemma}.{lu.pos or ''}")))
            facts.append(("pmofn:status", lu.status and self.iri("status", lu.status)))
            if incorporated in self.content.fes:
                facts.append(("pmofn:incorporatedFrameElement", self.iri("fe", incorporated)))
            yield self.iri("lu", lu.key), facts
        for status in sorted({lu.status for lu in self.content.lus.values() if lu.status}):
            yield self.iri("status", status), [("a", "pmofn:LUStatus"), ("rdfs:label", _text(status))]
        for (lemma, pos), frames in entries.items():
            entry, form = self.iri("entry", f"{lemma}.{pos}"), self.iri("form", f"{lemma}.{pos}")
            facts = [("a", "ontolex:LexicalEntry"), ("ontolex:canonicalForm", form)]
            facts.append(("lexinfo:partOfSpeech", f"lexinfo:{tag}" if (tag := _PARTS_OF_SPEECH.get(pos)) else None))
            yield entry, facts + [("ontolex:evokes", self.iri("frame", key)) for key in dict.fromkeys(frames)]
            yield form, [("a", "ontolex:Form"), ("ontolex:writtenRep", _text(lemma, self.language))]
            yield f"<{self.base}>", [("lime:entry", entry)]

    def _relations(self) -> Subjects:
        own: dict[str, Facts] = {}

        def predicate(type_: str, suffix: str, parent: str) -> str:
            if type_ in _RELATIONS:
                return f"pmofn:{_RELATIONS[type_]}{suffix}"
            name = self.iri("relation", type_ + suffix)
            own[name] = [("rdfs:subPropertyOf", parent), ("rdfs:label", _text(type_))]
            return name

        for edge in self.content.frame_relations:
            key = predicate(edge.type, "", "pmofn:frameRelation")
            yield self.iri("frame", edge.start), [(key, self.iri("frame", edge.end))]
        for bond in self.content.fe_relations:
            key = _CONSTRAINTS.get(bond.type) or predicate(bond.relation or bond.type, "FER", "pmo:roleRel")
            yield self.iri("fe", bond.start), [(key, self.iri("fe", bond.end))]
        yield from own.items()

    def _links(self) -> Subjects:
        for number, link in enumerate(self.content.source_links, 1):
            kind, start, end = "frame", link.frame, link.to_frame
            if link.member:
                start, end = f"{start}/{link.member}", f"{end}/{link.to_member}"
                kind = "lu" if start in self.content.lus else "fe"
            here, there = self.iri(kind, start), _iri(link.to_resource, kind, end)
            facts: Facts = [("a", _MAPPINGS[kind]), ("pmo:item", here), ("pmo:item", there)]
            yield f"<{self.base}:link:{number}>", [*facts, ("framelex:from", here), ("framelex:kind", _text(link.kind))]

    def _corpus(self) -> Subjects:
        numbers = count(1)
        for document, sentences in self.content.passages():
            whole = self.iri("document", document.key) if document else None
            if document and whole:
                stated = {"rdfs:label": document.name, "framelex:split": document.split}
                yield whole, [("a", "framelex:Document"), *((key, _text(value)) for key, value in stated.items())]
            texts = {sentence.key: sentence.text for sentence, _ in sentences}
            for sentence, annotations in sentences:
                facts = [("a", "pmo:Example"), ("a", "nif:Context"), ("nif:isString", _text(sentence.text))]
                facts += [("dct:identifier", _text(sentence.source_id)), ("dct:isPartOf", whole)]
                yield self._example(sentence.key), [*facts, ("framelex:position", _number(sentence.position))]
                for annotation in annotations:
                    yield from self._annotation(f"{self.base}:set:{next(numbers)}", annotation, sentence, texts)

    def _example(self, sentence: int) -> str:
        return f"<{self.base}:sentence:{sentence}>"

    def _annotation(self, name: str, annotation: Annotation, sentence: Sentence, texts: dict[int, str]) -> Subjects:
        items = [f"<{name}:{number}>" for number in range(len(annotation.fills) + 1)]
        facts = [("a", "pmo:AnnotationSet"), ("dct:identifier", _text(annotation.source_id))]
        facts += [("framelex:status", _text(annotation.status)), *(("pmo:item", item) for item in items)]
        yield f"<{name}>", facts
        yield self._example(sentence.key), [("nif:annotation", item) for item in items]
        values = self.iri("frame", self.content.lus[annotation.lu].frame), self.iri("lu", annotation.lu)
        yield items[0], [("a", "nif:Annotation"), *(("pmo:valueObj", value) for value in values)]
        yield from self._markables(items[0], sentence.key, annotation.spans, texts)
        for item, fill in zip(items[1:], annotation.fills, strict=True):
            facts = [("a", "nif:Annotation"), ("pmo:valueObj", self.iri("fe", fill.fe))]
            facts.append(("a", None if fill.spans else "pmo:ImplicitAnnotation"))
            facts.append(("framelex:nullInstantiation", _text(fill.null_instantiation)))
            for key, labels in (("framelex:gf", fill.gfs), ("framelex:pt", fill.pts)):
                facts += [(key, _text(label)) for label in dict.fromkeys(labels or ()) if label]
            yield item, facts
            yield from self._markables(item, fill.sentence or sentence.key, fill.spans, texts)

    def _markables(self, item: str, sentence: int, spans: Iterable[Span], texts: dict[int, str]) -> Subjects:
        for start, end in spans:
            facts: Facts = [("a", "pmo:Markable"), ("nif:annotation", item)]
            facts.append(("nif:referenceContext", self._example(sentence)))
            facts += [("nif:beginIndex", _number(start)), ("nif:endIndex", _number(end))]
            facts.append(("nif:anchorOf", _text(texts[sentence][start:end]) if sentence in texts else None))
            yield f"<{self.base}:sentence:{sentence}#char={start},{end}>", facts
