"""Write SALSA/TIGER XML, a sentence at a time. A sentence without a tree gets a flat one."""

import re
from collections import Counter
from pathlib import Path
from typing import Any

from framelex.content import Content, Losses
from framelex.loaders import corpus_losses as lost
from framelex.loaders.salsa.graph import NO_VALUE, Phrases, node_spans
from framelex.loaders.tokens import covered, pieces, printable, span_edges, tokenise
from framelex.records import Annotation, Extra, Sentence, Span

_CANNOT_HOLD = (lost.DOCUMENTS, lost.SPLITS, lost.STATUSES, lost.CONTROL_CHARACTERS, lost.SPACING)
_ESCAPES = str.maketrans({"&": "&amp;", "<": "&lt;", ">": "&gt;", '"': "&quot;", "\t": " ", "\n": " ", "\r": " "})
_XML_ID = re.compile(r"[A-Za-z][A-Za-z0-9.-]*")
_FEATURES = [*((name, "T") for name in ("word", "lemma", "pos", "morph", "spaceafter")), ("cat", "NT")]


def write(content: Content, path: Path) -> Losses:
    losses: Losses = Counter()
    used: set[str] = set()
    with path.open("w", encoding="utf-8", newline="\n") as stream:
        stream.write(_head(content))
        for passage in lost.counted_passages(content, losses, *_CANNOT_HOLD):
            edges = span_edges(passage)
            trees = {
                sentence.key: _Tree(sentence, _sentence_id(sentence, used, losses), edges[sentence.key])
                for sentence, _ in passage.sentences
            }
            for sentence, annotations in passage.sentences:
                tree = trees[sentence.key]
                if tree.tokens:
                    semantics = _semantics(content, tree, annotations, trees, losses)
                    stream.write(f'<s id="{tree.id}">\n{tree.graph()}{semantics}</s>\n')
                else:
                    losses["sentences without words"] += 1
                    losses["annotations on no word"] += len(annotations)
        stream.write("</body>\n</corpus>\n")
    return +losses


def _escape(value: str) -> str:
    return value if value.isalnum() else printable(value).translate(_ESCAPES)


def _head(content: Content) -> str:
    fes: dict[str, list[str]] = {key: [] for key in content.frames}
    for fe in content.fes.values():
        optional = "false" if (fe.core_type or "").startswith("Core") else "true"
        fes[fe.frame].append(f'  <element name="{_escape(fe.name)}" optional="{optional}"/>\n')
    frames = "".join(
        f' <frame name="{_escape(frame.name)}">\n{"".join(fes[key])} </frame>\n'
        for key, frame in content.frames.items()
    )
    features = "".join(f' <feature name="{name}" domain="{domain}"/>\n' for name, domain in _FEATURES)
    return (
        f'<?xml version="1.0" encoding="UTF-8"?>\n<corpus corpusname="{_escape(content.name)}">\n<head>\n'
        f'<annotation>\n{features}</annotation>\n<frames xmlns="http://www.clt-st.de/framenet/frame-database">\n'
        f"{frames}</frames>\n</head>\n<body>\n"
    )


def _sentence_id(sentence: Sentence, used: set[str], losses: Losses) -> str:
    """The source's ID where XML takes it. It has no underscore, so it differs from every node's."""
    source = sentence.source_id
    id_ = f"s{source}" if isinstance(source, int) else source or ""
    if id_ in used or not _XML_ID.fullmatch(id_):
        losses["sentence IDs"] += source is not None
        id_ = f"s{len(used) + 1}"
        while id_ in used:
            id_ += "a"
    used.add(id_)
    return id_


class _Tree:
    """The nodes of a sentence. A word that a span starts or ends in is split into parts."""

    def __init__(self, sentence: Sentence, id_: str, edges: list[int]) -> None:
        self.id, self.text, self.extra = id_, sentence.text, sentence.extra or {}
        self.tokens = tokenise(sentence)
        self.parts = [pieces(self.text, token, edges) for token in self.tokens]
        self.leaves = [span for spans in self.parts for span in spans]
        self.owners = [(index, part) for index, spans in enumerate(self.parts) for part in range(len(spans))]
        self.phrases: Phrases = [[NO_VALUE, [[NO_VALUE, index] for index in range(len(self.tokens))]]]
        self.by_spans: dict[tuple[Span, ...], int] = {}
        stored = self.extra.get("phrases")
        if _is_tree(stored, len(self.tokens)) and (covers := node_spans(self.text, self.tokens, self.extra["phrases"])):
            self.phrases = self.extra["phrases"]
            self.by_spans = {tuple(covers[index]): index for index in range(len(self.tokens), len(covers))}

    def node(self, index: int) -> str:
        """TIGER numbers phrases from 500."""
        count = len(self.tokens)
        return f"{self.id}_{index + 1 if index < count else max(500, count + 1) + index - count}"

    def fenodes(self, spans: list[Span], *, phrases: bool) -> str:
        if phrases and (index := self.by_spans.get(tuple(spans))) is not None:
            return f'<fenode idref="{self.node(index)}"/>'
        chosen: dict[int, list[int]] = {}
        for leaf in sorted({leaf for span in spans for leaf in covered(self.leaves, span)}):
            chosen.setdefault(self.owners[leaf][0], []).append(self.owners[leaf][1])
        return "".join(
            f'<fenode idref="{self.node(word)}{suffix}"/>'
            for word, parts in chosen.items()
            for suffix in ([""] if len(parts) == len(self.parts[word]) else [f"_s{part}" for part in parts])
        )

    def graph(self) -> str:
        count, morphology = len(self.tokens), self.extra.get("morph")
        if not isinstance(morphology, list) or len(morphology) != count:
            morphology = [None] * count
        children = {child for _, edges in self.phrases for _, child in edges}
        root = max(set(range(count, count + len(self.phrases))) - children)
        lines = [f' <graph root="{self.node(root)}">\n  <terminals>\n']
        for index, (token, morph) in enumerate(zip(self.tokens, morphology, strict=True)):
            word = _escape(self.text[token.start : token.end])
            lemma, pos = (_escape(value) if value else NO_VALUE for value in (token.lemma, token.pos))
            more = f' morph="{_escape(morph)}"' if isinstance(morph, str) else ""
            if index + 1 < count and self.tokens[index + 1].start == token.end:
                more += ' spaceafter="no"'
            lines.append(f'   <t id="{self.node(index)}" word="{word}" lemma="{lemma}" pos="{pos}"{more}/>\n')
        lines.append("  </terminals>\n  <nonterminals>\n")
        for index, (category, edges) in enumerate(self.phrases, count):
            inner = "".join(f'<edge label="{_escape(label)}" idref="{self.node(child)}"/>' for label, child in edges)
            lines.append(f'   <nt id="{self.node(index)}" cat="{_escape(category)}">{inner}</nt>\n')
        return "".join(lines) + "  </nonterminals>\n </graph>\n"

    def splitwords(self) -> str:
        words = []
        for index, spans in enumerate(self.parts):
            if len(spans) > 1:
                parts = "".join(
                    f'<part word="{_escape(self.text[start:end])}" id="{self.node(index)}_s{part}"/>'
                    for part, (start, end) in enumerate(spans)
                )
                words.append(f'<splitword idref="{self.node(index)}">{parts}</splitword>')
        return f"  <splitwords>{''.join(words)}</splitwords>\n" if words else ""


def _is_tree(phrases: Any, tokens: int) -> bool:
    """Another format's extra may use the same key for something else."""
    try:
        return bool(phrases) and all(
            isinstance(category, str)
            and all(
                isinstance(label, str) and type(child) is int and 0 <= child < tokens + len(phrases)
                for label, child in edges
            )
            for category, edges in phrases
        )
    except TypeError, ValueError:
        return False


def _semantics(
    content: Content, tree: _Tree, annotations: list[Annotation], trees: dict[int, _Tree], losses: Losses
) -> str:
    blocks: dict[str, dict[int, list[str]]] = {"uspframes": {}, "uspfes": {}}

    def element(tag: str, name: str, id_: str, extra: Extra, inner: str) -> str:
        usp, flags = (extra or {}).get("usp"), (extra or {}).get("flags")
        if type(usp) is int and usp:
            blocks[f"usp{tag}s"].setdefault(usp, []).append(f'<uspitem idref="{id_}"/>')
        for flag in flags if isinstance(flags, list) else ():
            match flag:
                case [str(flag_name), str(text)]:
                    inner += f'<flag name="{_escape(flag_name)}">{_escape(text)}</flag>'
        marked = ' usp="yes"' if type(usp) is int else ""
        return f'<{tag} name="{_escape(name)}" id="{id_}"{marked}>{inner}</{tag}>'

    frames = []
    for number, annotation in enumerate(annotations, 1):
        id_, lu = f"{tree.id}_f{number}", content.lus[annotation.lu]
        if not (nodes := tree.fenodes(annotation.spans, phrases=False)):
            losses["annotations on no word"] += 1
            continue
        lemma = lost.written_lemma(lu)
        pos = lu.pos if lemma != lu.name and lu.pos else ""
        children = [f'<target lemma="{_escape(lemma)}" pos="{_escape(pos)}">{nodes}</target>']
        for position, fill in enumerate(annotation.fills, 1):
            home = tree if fill.sentence is None else trees.get(fill.sentence)
            nodes = home.fenodes(fill.spans, phrases=True) if home and fill.spans else ""
            if fill.spans and not (home and nodes):
                losses["roles on no word" if home else "roles in another document"] += 1
                continue
            losses[lost.SYNTAX] += bool(fill.gfs or (fill.pts and not tree.by_spans))
            if fill.null_instantiation:
                nodes += f'<flag name="{_escape(fill.null_instantiation)}"/>'
            children.append(element("fe", content.fes[fill.fe].name, f"{id_}_e{position}", fill.extra, nodes))
        inner = "".join(f"\n    {child}" for child in children) + "\n   "
        frames.append(f"   {element('frame', content.frames[lu.frame].name, id_, annotation.extra, inner)}\n")
    usp = "".join(
        f"<{tag}>" + "".join(f"<uspblock>{''.join(items)}</uspblock>" for items in found.values()) + f"</{tag}>"
        for tag, found in blocks.items()
    )
    return f" <sem>\n  <frames>\n{''.join(frames)}  </frames>\n{tree.splitwords()}  <usp>{usp}</usp>\n </sem>\n"
