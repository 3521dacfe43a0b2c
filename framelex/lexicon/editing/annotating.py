"""Annotations as people type them, into the graph and out of it."""

from collections import Counter
from collections.abc import Iterable

from framelex import markup
from framelex.errors import FramelexError, NotFoundError
from framelex.lemmas import lemma_of_words
from framelex.lexicon import properties
from framelex.lexicon.editing import finding
from framelex.lexicon.editing.draft import Draft, Edge, Node
from framelex.lexicon.editing.guards import Refusal
from framelex.markup import Mark
from framelex.records import Fill, Span, words

NULL_INSTANTIATIONS = ("CNI", "DNI", "INI", "INC", "UNI", "ENI", "LNI")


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
    mark_target(annotation, sentence, spans)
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
            marked: list[tuple[Node | Edge, str]] = [(fill, fill["text"]) for fill in own_fills(annotation)]
            marked.append((annotation, annotation["target"]))
            if any(text and text != words(sentence["text"], spans_of(stored)) for stored, text in marked):
                raise Refusal(f"{annotation} would not fit the text of its sentence.", sentence, annotation)
        # A source may have doubles of its own, and those are older than the one that comes back.
        if not annotation.element and (other := double(annotation)) and other["sourceId"] is None and other.element:
            raise Refusal(f"These words have {other} now.", other)


def typed(annotation: Node) -> str:
    """As `add` takes it. A filler in another sentence is left out."""
    annotation.draft.expand([annotation], "OF", "IN", "FILLS")
    marks = [mark for fill in own_fills(annotation) for mark in _marks(fill)]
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
    mark_target(annotation, sentence, _shifted(spans, shift))
    # Brackets cannot say all that a source does, so a role that is typed as it was keeps its edges.
    old = _by_role(annotation, markup.parse_marks(before)[1], 0, lenient=True)
    new = _by_role(annotation, marks, shift)
    kept = {fe for fe in new if Counter(new[fe]) == Counter(old.get(fe, ()))} & set(annotation.ends("FILLS"))
    draft.disconnect(*(fill for fill in own_fills(annotation) if fill.end not in kept))
    _fill(annotation, sentence, [mark for fe in new if fe not in kept for mark in new[fe]], 0)
    refuse_double(annotation)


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

    lus = with_lemma(form)
    lemma = form if lus else lemma_of_words(words(text, _target(marks)), frame["language"] or "").casefold()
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


def mark_target(annotation: Node, sentence: Node, spans: list[Span]) -> None:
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


def own_fills(annotation: Node) -> list[Edge]:
    return [fill for fill in annotation.out("FILLS") if not fill["sentence"]]


def _marks(edge: Edge) -> list[Mark]:
    fill = properties.as_fill(edge.end["name"], edge.properties)
    blank = [""] * len(fill.spans)
    pieces = zip(fill.spans, fill.gfs or blank, fill.pts or blank, strict=False)
    marks = [Mark(fill.fe, span, gf or None, pt or None) for span, gf, pt in pieces]
    return marks or [Mark(fill.fe, None, null_instantiation=fill.null_instantiation)]
