"""Read SALSA/TIGER XML: one file, or a file for each lemma, where a sentence may be in several."""

import re
from collections.abc import Iterator
from typing import Any

from framelex.errors import SourceError, place
from framelex.loaders.corpus_builder import CorpusBuilder, Role, framenet_pos, is_frame
from framelex.loaders.files import File
from framelex.loaders.formats import Options
from framelex.loaders.salsa.graph import Graph, read_graph
from framelex.loaders.salsa.neighbours import Identity, Neighbours, find_neighbours
from framelex.loaders.tokens import merge_spans
from framelex.loaders.xml import Element, source_id, tag
from framelex.loaders.xml_stream import elements, root_tag
from framelex.records import Extra, Frame, Record, Sentence, Span, clean_name, words

NULL_FLAG = re.compile(r"[A-Z]NI|INC")
_TIGER = re.compile(r"<(?:\w+:)?(?:graph|terminals|frames|body|edgelabel|feature)[\s>/]")
_NO_LEMMA = (None, "<unknown>", "unknown")


def recognises(file: File) -> bool:
    return root_tag(file) == "corpus" and bool(_TIGER.search(file.head()))


def read(files: list[File], options: Options) -> Iterator[Record]:
    reader = _Reader(CorpusBuilder(options.language), find_neighbours(files))
    for file in files:
        is_tiger = False
        for element in elements(file, "corpus", "s", "head", "body"):
            is_tiger = True
            if tag(element) == "head":
                reader.read_head(element)
            elif tag(element) == "s":
                reader.read_sentence(file, element)
            yield from reader.builder.drain()
        if not is_tiger:
            raise SourceError("not SALSA/TIGER XML: <corpus> has no <body>.", file=file.place, line=1)


class _Reader:
    def __init__(self, builder: CorpusBuilder, neighbours: Neighbours) -> None:
        self.builder = builder
        self.neighbours = neighbours
        self._in_documents: dict[Identity, Sentence] = {}
        self._first_file: dict[tuple[int, str, tuple[Span, ...], int], str] = {}
        for group in neighbours.groups:
            document = builder.document(f"{group[0].id}-{group[-1].id}")
            for graph in group:
                sentence = builder.new_sentence(graph.text, source_id(graph.id), document, graph.extra)
                self._in_documents[graph.id, graph.text] = sentence

    def read_head(self, head: Element) -> None:
        for element in head.iterfind("{*}frames/{*}frame"):
            if frame := self._frame(element):
                for child in element.iterchildren("{*}element"):
                    if name := clean_name(child.get("name", "")):
                        self.builder.catalogue.fe(frame, name)

    def _frame(self, element: Element) -> Frame | None:
        name, catalogue = clean_name(element.get("name", "")), self.builder.catalogue
        if not name or not is_frame(name):
            return None
        status = "defined" if name.lower().endswith("-salsa") else "borrowed"
        return catalogue.frames.get(name) or catalogue.add_frame(name, status=status)

    def read_sentence(self, file: File, element: Element) -> None:
        graph = read_graph(file, element)
        if not graph.tokens:
            self.builder.remark("sentence", "it has no words", place(file.name, element.sourceline))
            return
        sentence = self._in_documents.get((graph.id, graph.text)) or self.builder.sentence(
            graph.text, source_id(graph.id), extra=graph.extra
        )
        blocks = {
            item.get("idref"): number
            for number, block in enumerate(element.iter("{*}uspblock"), 1)
            for item in block.iterchildren("{*}uspitem")
        }
        for frame in element.iter("{*}frame"):
            self._read_frame(file, frame, graph, sentence, blocks)

    def _read_frame(
        self, file: File, element: Element, graph: Graph, sentence: Sentence, blocks: dict[str | None, int]
    ) -> None:
        where, name = place(file.name, element.sourceline), element.get("name", "")
        target = element.find("{*}target")
        nodes = [] if target is None else _nodes(target)
        if not all(node in graph.nodes for node in nodes):
            self.builder.remark("annotation", "its target is not in its sentence", where)
            return
        spans = merge_spans(graph.text, [span for node in nodes for span in graph.nodes[node]])
        roles = [role for fe in element.iterchildren("{*}fe") for role in self._roles(file, fe, graph, blocks)]
        identity = sentence.key, name, tuple(spans), hash(tuple((role.name, *role.spans) for role in roles))
        if self._first_file.setdefault(identity, file.name) != file.name:
            self.builder.remark("annotation", "repeated in the source, and stored once", where, left_out=False)
            return
        lu = self._lu(target, graph, spans) if target is not None and spans and self._frame(element) else None
        fields = {"source_id": source_id(element.get("id")), "extra": _notes(element, blocks)}
        self.builder.annotate(sentence, name, lu, spans, roles, place=where, **fields)

    def _lu(self, target: Element, graph: Graph, spans: list[Span]) -> str:
        tokens = [token for token in graph.tokens if any(a < token.end and token.start < b for a, b in spans)]
        lemma = target.get("lemma", "").strip()
        if not lemma:
            is_whole = merge_spans(graph.text, [token[:2] for token in tokens]) == spans
            if is_whole and all(token.lemma not in _NO_LEMMA for token in tokens):
                # A split verb's particle comes last in the sentence and first in the lemma.
                particles = "".join(token.lemma or "" for token in tokens if token.pos == "PTKVZ")
                lemma = particles + " ".join(token.lemma or "" for token in tokens if token.pos != "PTKVZ")
            else:
                lemma = self.builder.lemma(words(graph.text, spans))
        found = [framenet_pos(token.pos) for token in tokens if token.pos]
        pos = next((pos for pos in ("v", "n", *found) if pos and pos in found), None)
        if (written := target.get("pos")) is not None:
            pos = framenet_pos(written) or (written.lower() if written.isalpha() else None)
        return lemma if not pos or ("pos" not in target.attrib and lemma.endswith(f".{pos}")) else f"{lemma}.{pos}"

    def _roles(self, file: File, element: Element, graph: Graph, blocks: dict[str | None, int]) -> Iterator[Role]:
        """A role for each sentence that the FE lies in."""
        name, nodes = element.get("name", ""), _nodes(element)
        if not nodes:
            flags = [flag.get("name", "") for flag in element.iterchildren("{*}flag")]
            yield Role(name, [], next(filter(NULL_FLAG.fullmatch, flags), None), extra=_notes(element, blocks))
        homes: dict[Identity, tuple[Graph, list[Span]]] = {}
        for node in nodes:
            home = graph if node in graph.nodes else self.neighbours.owner(file, node)
            if home and home.nodes[node]:
                homes.setdefault((home.id, home.text), (home, []))[1].extend(home.nodes[node])
            else:
                where = f"{place(file.name, element.sourceline)} ({node})"
                self.builder.remark("role span", "its node is in none of the sentences", where)
        for identity, (home, pieces) in homes.items():
            spans = merge_spans(home.text, pieces)
            phrases = {span for node in nodes for span in home.nodes.get(node, ())}
            pts = [home.categories.get(span, "") if span in phrases else "" for span in spans]
            elsewhere = None if home is graph else self._in_documents[identity]
            yield Role(name, spans, sentence=elsewhere, pts=pts, extra=_notes(element, blocks))


def _nodes(element: Element) -> list[str]:
    return [node.get("idref", "") for node in element.iterchildren("{*}fenode")]


def _notes(element: Element, blocks: dict[str | None, int]) -> Extra:
    """Flags, and the number of the underspecified block that a frame or FE is in: 0 if it is only marked as such."""
    notes: dict[str, Any] = {}
    flags = [[flag.get("name", ""), (flag.text or "").strip()] for flag in element.iterchildren("{*}flag")]
    if flags := [flag for flag in flags if not (NULL_FLAG.fullmatch(flag[0]) and tag(element) == "fe")]:
        notes["flags"] = flags
    if element.get("id", "") in blocks or element.get("usp") in ("yes", "true"):
        notes["usp"] = blocks.get(element.get("id"), 0)
    return notes or None
