"""Accept or reject what a model has proposed, in a way that no later job undoes."""

import re
from collections.abc import Sequence
from hashlib import blake2b
from typing import NamedTuple, Unpack

import orjson

from framelex import markup
from framelex.cypher.driver import Database
from framelex.errors import EditConflict, FramelexError, did_you_mean, nearest
from framelex.lexicon import properties
from framelex.lexicon.editing import annotating, changes, relating, steps
from framelex.lexicon.editing.changes import Options
from framelex.lexicon.editing.draft import Draft, Node
from framelex.lexicon.editing.outcome import Outcome, no_conflicts, of_row
from framelex.lexicon.paraphrases import store
from framelex.lexicon.proposals import DECISIONS, KINDS
from framelex.records import Paraphrase, Span
from framelex.spelling import primary

_SHORT = {"a": "accept", "y": "accept", "yes": "accept", "same": "accept", "r": "reject", "n": "reject", "no": "reject"}
_SHORT |= {"accepted": "accept", "rejected": "reject", "s": "skip", "": "skip"}


class Decision(NamedTuple):
    stamp: str
    verdict: str
    proposal: str | None = None
    """Of an annotation: as it was proposed, or as the reviewer has retyped it."""
    place: str | None = None


def digests(resource: str, text: str, spans: Sequence[Span], frame: int) -> list[str]:
    """What a Decision is found by: an acceptance by its words alone, and a rejection by its frame too."""
    subjects = (
        [resource, text.strip(), [text[start:end] for start, end in spans], _offsets(text, spans), id_]
        for id_ in (None, frame)
    )
    return [blake2b(orjson.dumps(subject), digest_size=12).hexdigest() for subject in subjects]


def decide(database: Database, decisions: Sequence[Decision], **options: Unpack[Options]) -> Outcome:
    conflicts = no_conflicts()

    def edit(draft: Draft) -> str:
        conflicts.clear()
        wanted, said = [], []
        for decision in decisions:
            with of_row(decision.place, conflicts):
                if (verdict := _verdict(decision.verdict)) != "skip":
                    wanted.append((decision._replace(verdict=verdict), *_stamped(decision.stamp)))
        steps.prefetch(draft, [id_ for _, _, *ids in wanted for id_ in ids])
        steps.prefetch_annotations(
            draft, [(d.proposal, None) for d, kind, *_ in wanted if kind == "annotation" and d.proposal]
        )
        for decision, kind, start, end in wanted:
            with of_row(decision.place, conflicts):
                subject = _decide(draft, decision, kind, start, end)
                said.append(f"{'Rejected' if decision.verdict == 'reject' else 'Accepted'} the {kind} {subject}")
        return f"Decided on {len(said):,} proposals" if len(said) != 1 else said[0]

    return Outcome(changes.make(database, "review", edit, **options), conflicts)


def _verdict(written: str) -> str:
    verdict = _SHORT.get(written.strip().lower(), written.strip().lower())
    if verdict not in DECISIONS:
        advice = did_you_mean(nearest(verdict, DECISIONS), f"Choose from {', '.join(DECISIONS)}.")
        raise FramelexError(f'"{written[:40]}" is not a decision.{advice}')
    return verdict


def _stamped(stamp: str) -> tuple[str, int, int]:
    if not (match := re.fullmatch(rf"({'|'.join(KINDS)})-(\d{{1,18}})-(\d{{1,18}})", stamp.lower())):
        raise FramelexError(f'"{stamp[:80]}" is not the stamp of a proposal. Leave it as it was exported.')
    return match[1], int(match[2]), int(match[3])


def _decide(draft: Draft, decision: Decision, kind: str, first: int, second: int) -> str:
    label, verdict = KINDS[kind], decision.verdict
    if not label and verdict not in ("accept", "reject"):
        raise FramelexError(f"Only a link can be {verdict}. Write accept or reject.")
    start, end = draft.get(first, label or "Frame", "Prediction"), draft.get(second, label or "Frame")
    if end and kind == "annotation":
        return _annotation(start, end, decision)
    if not start or not end:
        raise EditConflict(str(start or end or decision.stamp), kind, None, "(deleted)", verdict, None)
    if kind == "paraphrase":
        _paraphrase(start, end, verdict)
    elif verdict == "reject":
        relating.rule_out(start, end, was=None)
    else:
        relating.link(start, end, None if verdict == "accept" else verdict, {}, was=None)
    return f"of {start} and {end}"


def _paraphrase(start: Node, end: Node, verdict: str) -> None:
    draft = start.draft
    is_written = any(end in one.ends("FROM", "TO") for one in start.starts("FROM", "TO"))
    now = "accept" if is_written else "reject" if start.between(end, "REJECTED") else None
    if now and now != verdict:
        raise EditConflict(str(start), f"paraphrase by {end}", None, f"{now}ed", verdict, None)
    proposed = start.between(end, "MAY_PARAPHRASE")
    if not now and verdict == "reject":
        draft.connect(start, "REJECTED", end, {"kind": "paraphrase"})
    elif not now:
        paraphrase = Paraphrase(str(start), str(end))
        target = store.Store(draft, [paraphrase])
        pairs = (role.partition(" = ")[::2] for edge in proposed if edge.start is start for role in edge["roles"] or ())
        own, theirs = (target.frames[key].fes for key in (paraphrase.start, paraphrase.end))
        paraphrase.roles = [(one, other) for one, other in pairs if one in own and other in theirs]
        target.create([target.checked(paraphrase)])
    draft.disconnect(*proposed)


def _annotation(prediction: Node | None, frame: Node, decision: Decision) -> str:
    """A later job may have replaced the prediction. The decision holds all the same."""
    if not decision.proposal:
        raise FramelexError("The column proposal must hold the annotation.")
    draft, accepts = frame.draft, decision.verdict == "accept"
    text, marks = markup.parse_marks(decision.proposal)
    spans = sorted(mark.span for mark in marks if mark.is_target and mark.span)
    sentence = next(iter(prediction.ends("IN")), None) if prediction else None
    if prediction and sentence:
        text, spans = sentence["text"], annotating.spans_of(prediction)
    accepted, rejected = digests(frame["resource"], text, spans, frame["id"])
    earlier = [node["digest"] for node in draft.load("review/decisions", digests=[accepted, rejected])]
    if earlier and (accepted if accepts else rejected) not in earlier:
        now = "rejected" if accepts else "accepted"
        raise EditConflict(decision.proposal, "prediction", None, now, decision.verdict, None)
    if accepts and not earlier and not annotating.present(draft, decision.proposal):
        lu = annotating.add(draft, decision.proposal).ends("OF")[0]
        if sentence and primary(sentence["language"]) != primary(lu["language"]):
            advice = f"Start one for it with `framelex new NAME --lang {sentence['language']} --from {lu['resource']}`."
            raise FramelexError(f"This sentence is not in the language of the resource {lu['resource']}. {advice}")
    if not earlier:
        starts, ends = properties.bounds(spans)
        said = {"text": text, "starts": starts, "ends": ends, "frame": str(frame), "verdict": f"{decision.verdict}ed"}
        draft.create("Decision", resource=frame["resource"], digest=accepted if accepts else rejected, **said)
    if prediction:
        draft.delete([prediction])
    if sentence and not sentence["resource"] and not sentence.edges():
        draft.delete([sentence])
    return f'of "{" ".join(text[start:end] for start, end in spans)}" as {frame}'


def _offsets(text: str, spans: Sequence[Span]) -> list[int]:
    """A spreadsheet may drop the spaces around a sentence."""
    return [start - len(text) + len(text.lstrip()) for start, _ in spans]
