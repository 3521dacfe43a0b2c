"""The words and phrases of a TIGER sentence, and the text that each node covers.

A sentence's extra["phrases"] keeps the tree as rows [category, [[label, child], ...]]. A child is an index into the
tokens followed by the phrases.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from framelex.errors import SourceError
from framelex.loaders.files import File
from framelex.loaders.tokens import Token, join_forms, merge_spans
from framelex.loaders.xml import Element
from framelex.records import Span

NO_VALUE = "--"
MAX_DEPTH = 200
Phrases = list[list[Any]]


@dataclass(slots=True)
class Graph:
    id: str
    text: str
    tokens: list[Token]
    nodes: dict[str, list[Span]]
    categories: dict[Span, str]
    extra: dict[str, Any]


def read_graph(file: File, element: Element) -> Graph:
    def error(at: Element, cause: str) -> SourceError:
        return SourceError(cause, file=file.place, line=at.sourceline)

    terminals, nonterminals = list(element.iter("{*}t")), list(element.iter("{*}nt"))
    for terminal in terminals:
        if not terminal.get("word"):
            raise error(terminal, "<t> has no word.")
    text, spans = join_forms((t.get("word", ""), t.get("spaceafter") != "no") for t in terminals)
    tokens = [Token(*span, _value(t, "lemma"), _value(t, "pos")) for t, span in zip(terminals, spans, strict=True)]
    indexes = {node.get("id", ""): index for index, node in enumerate(terminals + nonterminals)}
    phrases: Phrases = []
    for nonterminal in nonterminals:
        edges = []
        for edge in nonterminal.iterchildren("{*}edge"):
            if (child := indexes.get(edge.get("idref", ""))) is None:
                raise error(edge, f'the edge leads to "{edge.get("idref")}", which is no node of its sentence.')
            edges.append([edge.get("label", NO_VALUE), child])
        phrases.append([nonterminal.get("cat", NO_VALUE), edges])
    covers = node_spans(text, tokens, phrases)
    if covers is None:
        raise error(element, f"the sentence's phrases contain themselves, or are nested more than {MAX_DEPTH} deep.")
    nodes = {id_: covers[index] for id_, index in indexes.items()}
    for splitword in element.iter("{*}splitword"):
        if (index := indexes.get(splitword.get("idref", ""), len(tokens))) < len(tokens):
            nodes |= _parts(text, spans[index], list(splitword.iterchildren("{*}part")))

    # The writer gives a sentence without a tree one phrase with no category.
    if all(category == NO_VALUE for category, _ in phrases):
        phrases = []
    categories = {span: row[0] for row, found in zip(phrases, covers[len(tokens) :], strict=False) for span in found}
    extra: dict[str, Any] = {"tokens": [list(token[:4]) for token in tokens]}
    if any(morphology := [_value(terminal, "morph") for terminal in terminals]):
        extra["morph"] = morphology
    if phrases:
        extra["phrases"] = phrases
    return Graph(element.get("id", ""), text, tokens, nodes, categories, extra)


def node_spans(text: str, tokens: Sequence[Token], phrases: Phrases) -> list[list[Span]] | None:
    """What each token and then each phrase covers, or None if the phrases are no tree."""
    covers = {index: [(token.start, token.end)] for index, token in enumerate(tokens)}

    def cover(index: int, depth: int) -> list[Span]:
        if index not in covers:
            if depth > MAX_DEPTH:
                raise RecursionError
            spans = [span for _, child in phrases[index - len(tokens)][1] for span in cover(child, depth + 1)]
            # TIGER attaches no punctuation, so a comma is not a gap in its phrase.
            covers[index] = merge_spans(text, spans, over_punctuation=True)
        return covers[index]

    try:
        return [cover(index, 0) for index in range(len(tokens) + len(phrases))]
    except RecursionError:
        return None


def _value(element: Element, attribute: str) -> str | None:
    value = element.get(attribute)
    return value if value and value != NO_VALUE else None


def _parts(text: str, word: Span, parts: list[Element]) -> dict[str, list[Span]]:
    """A part that is not spelt as in the compound ("Schule" in "Schulbuch") gets what lies between the others."""
    found: list[Span | None] = []
    done = word[0]
    for part in parts:
        form = part.get("word", "").lower()
        starts = (at for at in range(done, word[1] - len(form) + 1) if text[at : at + len(form)].lower() == form)
        start = next(starts, None) if form else None
        found.append(None if start is None else (start, done := start + len(form)))
    nodes = {}
    for index, (part, span) in enumerate(zip(parts, found, strict=True)):
        if not span:
            start = next((before[1] for before in reversed(found[:index]) if before), word[0])
            end = next((after[0] for after in found[index:] if after), word[1])
            span = (start, end) if start < end else word
        nodes[part.get("id", "")] = [span]
    return nodes
