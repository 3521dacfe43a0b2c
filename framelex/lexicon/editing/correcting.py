"""Correct a sentence's text, and move the offsets of all that points into it."""

import re
from difflib import SequenceMatcher
from itertools import accumulate

from framelex.lexicon import extras, properties
from framelex.lexicon.editing.annotating import mark_target, own_fills, spans_of
from framelex.lexicon.editing.draft import Edge, Node
from framelex.lexicon.editing.guards import Refusal
from framelex.records import Span, words

# From Thai on, scripts may have no spaces, and each character counts on its own.
_TOKEN = re.compile(r"[^\W\u0e00-\U0010ffff]+|.", re.DOTALL)


def correct(sentence: Node, text: str) -> None:
    draft, old = sentence.draft, sentence["text"]
    blocks = _blocks(old, text)

    def moved(owner: Node, stored: Node | Edge) -> list[Span]:
        spans = [_carried(span, blocks, text) for span in spans_of(stored)]
        if any(start >= end for start, end in spans):
            raise Refusal(f"The new text lacks words that {owner} marks. Change that annotation first.", owner)
        return spans

    own = [node for node in sentence.starts("IN") if node.label in ("Annotation", "Prediction")]
    sentence.set(text=text)
    for annotation in own:
        mark_target(annotation, sentence, moved(annotation, annotation))
    draft.expand(own, "FILLS")
    for fill in [fill for annotation in own for fill in own_fills(annotation)] + fills_from_outside([sentence]):
        spans = moved(fill.start, fill)
        if spans and (spans, words(text, spans)) != (spans_of(fill), fill["text"]):
            starts, ends = properties.bounds(spans)
            draft.redraw(fill, starts=starts, ends=ends, text=words(text, spans))
    if sentence["sourceId"] is not None or len(text) != len(old):
        extras.forget(draft, [sentence, *own])


def fills_from_outside(sentences: list[Node]) -> list[Edge]:
    """The roles whose filler lies in one of these sentences, and whose target lies in another."""
    if not (stored := {node["id"]: node for node in sentences if node.element}):
        return []
    annotations = sentences[0].draft.load("edit/fillers_in", elements=[node.element for node in stored.values()])
    return [fill for annotation in annotations for fill in annotation.out("FILLS") if fill["sentence"] in stored]


def _blocks(old: str, new: str) -> list[tuple[bool, int, int, int, int]]:
    """Whether a stretch of the old text is the same in the new one, with its offsets in both. Words change whole."""
    one, other = (_TOKEN.findall(text) for text in (old, new))
    before, after = ([0, *accumulate(map(len, tokens))] for tokens in (one, other))
    matcher = SequenceMatcher(None, [t.lower() for t in one], [t.lower() for t in other], autojunk=len(one) > 2000)
    return [(tag == "equal", before[a], before[b], after[c], after[d]) for tag, a, b, c, d in matcher.get_opcodes()]


def _carried(span: Span, blocks: list[tuple[bool, int, int, int, int]], text: str) -> Span:
    """Where a span stands in the new text. It takes in what replaces its words."""
    inside = [
        (new + max(0, span[0] - old), new_end - max(0, old_end - span[1])) if is_same else (new, new_end)
        for is_same, old, old_end, new, new_end in blocks
        if old < span[1] and old_end > span[0] and new < new_end
    ]
    start, end = (inside[0][0], inside[-1][1]) if inside else (0, 0)
    marked = text[start:end]
    return start + len(marked) - len(marked.lstrip()), start + len(marked.rstrip())
