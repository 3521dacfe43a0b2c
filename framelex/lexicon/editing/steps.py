"""Each call of the API as a change to a draft, and the sentence that the history has for it."""

from collections.abc import Callable, Iterable
from typing import Any

from framelex import markup
from framelex.errors import FramelexError, SourceError
from framelex.lexicon.editing import adding, annotating, deleting, finding, joining, relating, values
from framelex.lexicon.editing.calls import Step
from framelex.lexicon.editing.draft import LABELS, Draft, Node
from framelex.lexicon.editing.finding import ENTRIES, UNSEEN, Reference
from framelex.lexicon.editing.naming import NAMED
from framelex.lexicon.editing.relating import Roles

# Below this, reading items one by one is as quick.
_MANY = 5


def of(steps: list[Step]) -> Callable[[Draft], str]:
    def edit(draft: Draft) -> str:
        if len(steps) >= _MANY:
            prefetch(draft, [one for step in steps for one in step.references])
            calls = [step.arguments for step in steps if step.kind == "annotate"]
            prefetch_annotations(draft, [(call["typed"], call["sentence"]) for call in calls])
        said = [_STEPS[step.kind](draft, *step.references, **step.arguments) for step in steps]
        return f"{said[0]}, and {len(said) - 1:,} more" if len(said) > 1 else "".join(said)

    return edit


def prefetch(draft: Draft, references: Iterable[Reference]) -> None:
    """Read at once what many edits will need."""
    wanted = [finding.plain(reference) for reference in references]
    wanted += [key.partition("/")[0] for key in wanted if isinstance(key, str)]
    draft.fetch(wanted)
    expand(draft, [node for reference in set(wanted) for node in draft.find(reference)])


def expand(draft: Draft, nodes: list[Node]) -> None:
    """Read the edges that hold these items' values."""
    draft.expand((node for node in nodes if node.label in ("FE", "LU")), "HAS_FE", "EVOKES", "HAS_SEMTYPE")
    draft.expand((node for node in nodes if node.label == "Frame"), "HAS_FE", "HAS_SEMTYPE")
    draft.expand((node for node in nodes if node.label in ("Annotation", "Prediction")), "OF", "IN", "FILLS")


def prefetch_annotations(draft: Draft, calls: list[tuple[str, int | None]]) -> None:
    """For annotations that are about to be added, each as it is typed and with its sentence if that is named."""
    texts: dict[str, list[str]] = {}
    references: list[Reference] = [sentence for _, sentence in calls if sentence is not None]
    for typed, sentence in calls:
        try:
            text, marks = markup.parse_marks(typed)
        except SourceError:
            # The edit itself says so, with its place.
            continue
        for key in {mark.label for mark in marks if mark.is_target}:
            references.append(key)
            texts.setdefault(key.partition(":")[0], []).extend([text] if sentence is None else [])
    prefetch(draft, references)
    found = [node for name, own in texts.items() for node in annotating.fetch_sentences(draft, name, own).values()]
    found += [draft.get(reference, "Sentence") for reference in references if isinstance(reference, int)]
    draft.expand(filter(None, found), "IN")


def _add(draft: Draft, key: str, label: str, given: dict[str, Any]) -> str:
    return f"Added the {LABELS[label]} {adding.add(draft, label, key, **given)}"


def _annotate(draft: Draft, typed: str, sentence: int | None, status: str | None) -> str:
    if len(typed) > values.MAX_TEXT:
        raise SourceError(f"A sentence may have up to {values.MAX_TEXT:,} characters.")
    annotation = annotating.add(draft, typed, sentence, status)
    lu = annotation.ends("OF")[0]
    return f"Added {annotation} of {'' if lu.element else 'the new LU '}{lu}"


def _set(draft: Draft, item: Reference, property_: str, value: Any, was: Any) -> str:
    node = finding.node(draft, item)
    deleting.refuse_derived(node)
    name, before = values.property_of(node, property_), str(node)
    values.assign(node, name, value, values.seen(item, name) if was is UNSEEN else was)
    return f"Renamed {before} to {node['name']}" if name == "name" else f"Set the {name} of {before}"


def _rename(draft: Draft, item: Reference, name: str, was: Any) -> str:
    if isinstance(item, str) and draft.get(finding.plain(item), "Resource"):
        raise FramelexError("A resource's name never changes, since it starts every key. Its title can be set.")
    node = finding.node(draft, item, *NAMED)
    # The new name may be typed as a whole key.
    return _set(draft, item, "name", name.removeprefix(node["key"][: -len(node["name"])]), was)


def _delete(draft: Draft, item: Reference) -> str:
    return f"Deleted {deleting.delete(draft, item)}"


def _link(
    draft: Draft, one: Reference, other: Reference, relation: str | None, kind: str | None, roles: Roles, was: Any
) -> str:
    start, end = finding.node(draft, one, *ENTRIES), finding.node(draft, other, *ENTRIES)
    if relation and kind:
        raise FramelexError("A relation has no kind: that describes a link across resources.")
    if relation:
        return f"Added {start} {relating.relate(start, relation, end, roles)} {end}"
    relating.link(start, end, kind and kind.lower(), roles, was)
    return f"Linked {start} with {end}" + (f" as {kind}" if kind else "")


def _unlink(draft: Draft, one: Reference, other: Reference, relation: str | None, was: Any) -> str:
    start, end = finding.node(draft, one, *ENTRIES), finding.node(draft, other, *ENTRIES)
    if relation or start["resource"] == end["resource"]:
        return f"Deleted {relating.unrelate(start, relation, end)}"
    return f"{'Unlinked' if relating.rule_out(start, end, was) else 'Ruled out a link of'} {start} and {end}"


def _merge(draft: Draft, item: Reference, into: Reference, roles: Roles) -> str:
    source, target = finding.node(draft, item, *ENTRIES), finding.node(draft, into, *ENTRIES)
    deleting.refuse_changed(source, item, f"(merged into {target})")
    joining.merge(source, target, roles)
    return f"Merged {source} into {target}"


def _move(draft: Draft, item: Reference, frame: Reference, roles: Roles) -> str:
    lu, target = finding.node(draft, item, "LU"), finding.node(draft, frame, "Frame")
    old, seen = finding.frame_of(lu), getattr(item, "frame", None)
    if seen and old is not target and old["id"] != seen.id:
        raise finding.conflict(lu, "frame", seen.key, str(old), str(target))
    before = str(lu)
    joining.move(lu, target, roles)
    return f"Moved {before} to {target}"


_STEPS: dict[str, Callable[..., str]] = {
    "add": _add,
    "annotate": _annotate,
    "set": _set,
    "rename": _rename,
    "delete": _delete,
    "link": _link,
    "unlink": _unlink,
    "merge": _merge,
    "move": _move,
}
