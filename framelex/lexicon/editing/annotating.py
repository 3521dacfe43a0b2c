"""Annotations as people type them, into the graph and out of it."""

import re
from collections import Counter
from collections.abc import Iterable
from difflib import SequenceMatcher
from itertools import accumulate

from framelex import markup
from framelex.errors import FramelexError, NotFoundError
from framelex.lemmas import lemmatise
from framelex.lexicon import extras, properties
from framelex.lexicon.editing import finding
from framelex.lexicon.editing.draft import Draft, Edge, Node
from framelex.lexicon.editing.guards import Refusal
from framelex.markup import Mark
from framelex.records import Fill, Span, words

NULL_INSTANTIATIONS = ("CNI", "DNI", "INI", "INC", "UNI", "ENI", "LNI")
# From Thai on, scripts may have no spaces, and each character counts on its own.
_TOKEN = re.compile(r"[^\W\u0e00-\U0010ffff]+|.", re.DOTALL)


def add(draft: Draft, written: str, sentence: finding.Reference | None = None, status: str | None = None) -> Node:
    """The sentence is the one that is named, or else the resource's with this text, or else a new one."""
    text, marks = markup.parse_marks(written)
    spans = _target(marks)
    lu = _lu(draft, text, marks)
    home = finding.node(draft, sentence, "Sentence") if sentence is not None else _sentence(lu, text)
    if home["resource"] != lu["resource"]:
        raise FramelexError(f"{home} is not in the corpus of {lu['resource']}.")
    shift = _shift(home, text)
    annotation = create(lu, home, _shifted(spans, shift), status)
    _fill(annotation, home, marks, shift)
    return annotation


def present(draft: Draft, written: str) -> Node | None:
    """The annotation that the corpus has of these words with this LU."""
    text, marks = markup.parse_marks(written)
    spans, key = _target(marks), next(mark.label for mark in marks if mark.is_target)
    sentence = fetch_sentences(draft, key.partition(":")[0], [text])[text]
    alike = (one for one in (sentence.starts("IN") if sentence else ()) if spans_of(one) == spans)
    return next((one for one in alike if key in map(str, (one.frame, *one.ends("OF")))), None)


def create(lu: Node, sentence: Node, spans: list[Span], status: str | None = None) -> Node:
    """An annotation that has no roles yet."""
    annotation = lu.draft.create("Annotation", resource=lu["resource"], status=status)
    _mark(annotation, sentence, spans)
    lu.draft.connect(annotation, "OF", lu)
    lu.draft.connect(annotation, "IN", sentence)
    refuse_double(annotation)
    return annotation


def double(annotation: Node) -> Node | None:
    """Another annotation of the same words with the same LU."""
    others = (other for sentence in annotation.ends("IN") for other in sentence.starts("IN") if other is not annotation)
    alike = (other for other in others if other.label == "Annotation" and spans_of(other) == spans_of(annotation))
    return next((other for other in alike if other.ends("OF") == annotation.ends("OF")), None)


def refuse_double(annotation: Node) -> None:
    if other := double(annotation):
        advice = f"Change it with `framelex set {other['id']} annotated …`."
        raise Refusal(f"These words have {other} with the same LU already. {advice}", other)


def refuse_misfits(draft: Draft) -> None:
    """What an undoing brings back must fit the sentence as it is now, and the other way round."""
    nodes = [node for node in draft.touched if not node.deleted] + [e.start for e in draft.added if e.type == "FILLS"]
    corrected = [node for node in nodes if node.label == "Sentence" and node["text"] != node.stored.get("text")]
    draft.expand(corrected, "IN")
    annotations = {
        one for one in (*nodes, *(a for s in corrected for a in s.starts("IN"))) if one.label == "Annotation"
    }
    draft.expand(annotations, "IN", "OF", "FILLS")
    draft.expand((sentence for one in annotations for sentence in one.ends("IN")), "IN")
    for annotation in annotations:
        for sentence in annotation.ends("IN"):
            marked: list[tuple[Node | Edge, str]] = [(fill, fill["text"]) for fill in _own_fills(annotation)]
            marked.append((annotation, annotation["target"]))
            if any(text and text != words(sentence["text"], spans_of(stored)) for stored, text in marked):
                raise Refusal(f"{annotation} would not fit the text of its sentence.", sentence, annotation)
        # A source may have doubles of its own, and those are older than the one that comes back.
        if not annotation.element and (other := double(annotation)) and other["sourceId"] is None and other.element:
            raise Refusal(f"These words have {other} now.", other)


def typed(annotation: Node) -> str:
    """As `add` takes it. A filler in another sentence is left out."""
    annotation.draft.expand([annotation], "OF", "IN", "FILLS")
    marks = [mark for fill in _own_fills(annotation) for mark in _marks(fill)]
    marks += [Mark(str(lu), span) for lu in annotation.ends("OF") for span in spans_of(annotation)]
    return markup.render(_sentence_of(annotation)["text"], sorted(marks, key=lambda mark: (mark.is_target, mark.label)))


def gist(annotation: Node, written: str) -> object:
    """The same for two ways of typing one annotation."""
    text, marks = markup.parse_marks(written.strip())
    frame, lus = str(annotation.frame), annotation.ends("OF")
    named = (mark._replace(label=str(lus[0])) if mark.label == frame else mark for mark in marks)
    return text.strip(), Counter(named)


def retype(annotation: Node, written: str) -> None:
    text, marks = markup.parse_marks(written)
    draft, sentence, before = annotation.draft, _sentence_of(annotation), typed(annotation)
    shift, spans = _shift(sentence, text), _target(marks)
    if {mark.label for mark in marks if mark.is_target} - {str(annotation.frame), *map(str, annotation.ends("OF"))}:
        draft.disconnect(*annotation.out("OF"))
        draft.connect(annotation, "OF", _lu(draft, text, marks))
        if annotation.ends("OF")[0]["resource"] != annotation["resource"]:
            raise FramelexError(f"{annotation} belongs to {annotation['resource']}, and so must its LU.")
    _mark(annotation, sentence, _shifted(spans, shift))
    # Brackets cannot say all that a source does, so a role that is typed as it was keeps its edges.
    old = _by_role(annotation, markup.parse_marks(before)[1], 0, lenient=True)
    new = _by_role(annotation, marks, shift)
    kept = {fe for fe in new if Counter(new[fe]) == Counter(old.get(fe, ()))} & set(annotation.ends("FILLS"))
    draft.disconnect(*(fill for fill in _own_fills(annotation) if fill.end not in kept))
    _fill(annotation, sentence, [mark for fe in new if fe not in kept for mark in new[fe]], 0)
    refuse_double(annotation)


def correct(sentence: Node, text: str) -> None:
    """Change a sentence's text, and move the offsets of all that points into it."""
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
        _mark(annotation, sentence, moved(annotation, annotation))
    draft.expand(own, "FILLS")
    for fill in [fill for annotation in own for fill in _own_fills(annotation)] + fills_from_outside([sentence]):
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


def spans_of(stored: Node | Edge) -> list[Span]:
    return list(zip(stored["starts"] or (), stored["ends"] or (), strict=False))


def fetch_sentences(draft: Draft, resource: str, texts: Iterable[str]) -> dict[str, Node | None]:
    """Look for many texts at once, since each look reads the whole corpus."""
    known: dict[str, Node | None] = draft.memory.setdefault(f"sentences of {resource}", {})
    if wanted := [text for text in set(texts) if text not in known]:
        found = draft.load("edit/sentences", resource=resource, texts=wanted)
        known |= dict.fromkeys(wanted) | {sentence["text"]: sentence for sentence in reversed(found)}
    return known


def _sentence(lu: Node, text: str) -> Node:
    known = fetch_sentences(lu.draft, lu["resource"], [text])
    sentence = known[text]
    if not sentence or sentence.deleted or sentence["text"] != text:
        sentence = known[text] = lu.draft.create(
            "Sentence", resource=lu["resource"], language=lu["language"], text=text
        )
    return sentence


def _sentence_of(annotation: Node) -> Node:
    if not (sentences := annotation.ends("IN")) or not annotation.ends("OF"):
        raise FramelexError(f"{annotation} lacks its sentence or its LU. `framelex check` lists such damage.")
    return sentences[0]


def _target(marks: list[Mark]) -> list[Span]:
    if len({mark.label for mark in marks if mark.is_target}) != 1:
        raise FramelexError("Mark one target with the key of its frame or LU, as in [bought]{fn17:Commerce_buy}.")
    return sorted({mark.span for mark in marks if mark.is_target and mark.span})


def _lu(draft: Draft, text: str, marks: list[Mark]) -> Node:
    from framelex.lexicon.editing import adding

    key = next(mark.label for mark in marks if mark.is_target)
    if lu := draft.get(key, "LU"):
        return lu
    if "/" in key and not draft.get(key, "Frame"):
        return adding.add(draft, "LU", key)
    frame, form = finding.node(draft, key, "Frame"), words(text, _target(marks)).casefold()

    def with_lemma(lemma: str) -> list[Node]:
        return [lu for lu in frame.starts("EVOKES") if (lu["lemma"] or "").casefold() == lemma]

    language = (frame["language"] or "").partition("-")[0]
    lus = with_lemma(form)
    lemmas = () if lus else (lemmatise(word, language) or word for word in words(text, _target(marks)).split())
    lemma = " ".join(lemmas).casefold() or form
    if len(lus := lus or with_lemma(lemma)) == 1:
        return lus[0]
    if lus:
        raise FramelexError(f'"{form}" may be {" or ".join(sorted(map(str, lus)))}. Put that key on the target.')
    advice = f"Put an LU's key on the target, as in {{{frame}/{lemma}.v}}. One that is new is added."
    raise NotFoundError(f'{frame} has no LU for "{form}". {advice}')


def _shift(sentence: Node, text: str) -> int:
    """Where the typed text starts in the sentence, since nobody types the spaces around one."""
    if sentence["text"].strip() != text.strip():
        advice = f"To correct the sentence, use `framelex set {sentence['id']} text …`."
        raise FramelexError(f'The typed text is not that of sentence {sentence["id"]}, "{sentence["text"]}". {advice}')
    return int(len(sentence["text"]) - len(sentence["text"].lstrip()) - len(text) + len(text.lstrip()))


def _shifted(spans: list[Span], shift: int) -> list[Span]:
    return [(max(0, start + shift), end + shift) for start, end in spans]


def _mark(annotation: Node, sentence: Node, spans: list[Span]) -> None:
    starts, ends = properties.bounds(spans)
    annotation.set(starts=starts, ends=ends, target=words(sentence["text"], spans))


def _by_role(annotation: Node, marks: list[Mark], shift: int, lenient: bool = False) -> dict[Node, list[Mark]]:
    frame = finding.frame_of(annotation)
    roles: dict[Node, list[Mark]] = {}
    for mark in (mark for mark in marks if not mark.is_target):
        fe = finding.namesake(frame.ends("HAS_FE"), mark.label) if lenient else finding.role(frame, mark.label)
        if fe:
            span = mark.span and _shifted([mark.span], shift)[0]
            roles.setdefault(fe, []).append(mark._replace(label=fe["name"], span=span))
    return roles


def _fill(annotation: Node, sentence: Node, marks: list[Mark], shift: int) -> None:
    for fe, own in _by_role(annotation, marks, shift).items():
        pieces = sorted({mark.span: mark for mark in own if mark.span}.items())
        spans = [span for span, _ in pieces]
        gfs, pts = ([getattr(mark, name) or "" for _, mark in pieces] for name in ("gf", "pt"))
        fills = [Fill("", spans, words(sentence["text"], spans), gfs, pts)] if spans else []
        for mark in (mark for mark in own if not mark.span):
            if (kind := (mark.null_instantiation or "").upper()) not in NULL_INSTANTIATIONS:
                known = ", ".join(NULL_INSTANTIATIONS)
                raise FramelexError(f'"{mark.null_instantiation}" is no null instantiation. There are {known}.')
            fills.append(Fill("", [], null_instantiation=kind))
        for fill in fills:
            annotation.draft.connect(annotation, "FILLS", fe, properties.of_fill(fill, None))


def _own_fills(annotation: Node) -> list[Edge]:
    return [fill for fill in annotation.out("FILLS") if not fill["sentence"]]


def _marks(edge: Edge) -> list[Mark]:
    fill = properties.as_fill(edge.end["name"], edge.properties)
    blank = [""] * len(fill.spans)
    pieces = zip(fill.spans, fill.gfs or blank, fill.pts or blank, strict=False)
    marks = [Mark(fill.fe, span, gf or None, pt or None) for span, gf, pt in pieces]
    return marks or [Mark(fill.fe, None, null_instantiation=fill.null_instantiation)]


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
