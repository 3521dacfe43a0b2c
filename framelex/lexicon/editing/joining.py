"""Merge two items into one, and move an LU to another frame."""

from framelex.errors import FramelexError
from framelex.lexicon.editing import adding, annotating, deleting, finding, guards, naming, values
from framelex.lexicon.editing.draft import Edge, Node
from framelex.lexicon.editing.guards import DECISIONS, RELATIONS, Refusal
from framelex.lexicon.editing.patch import asserted, is_computed
from framelex.lexicon.editing.relating import Roles
from framelex.lexicon.paraphrases import captions
from framelex.records import FE_RELATIONS


def merge(source: Node, target: Node, roles: Roles) -> None:
    """`source` goes, and `target` takes over all that it had."""
    if source is target or (source.label, source["resource"]) != (target.label, target["resource"]):
        raise FramelexError("A merge takes two different frames, FEs or LUs of one resource.")
    if source.label == "FE" and source.frame is not target.frame:
        raise FramelexError("Two FEs can be merged only within a frame.")
    if source.label == "Frame":
        _merge_frames(source, target, roles)
    elif source.label == "LU" and source.frame is not target.frame:
        _recast(source, finding.frame_of(target), roles)
        _absorb(source, target)
    elif roles:
        raise FramelexError("These two are in one frame, so there are no roles to map.")
    else:
        _absorb(source, target)


def move(lu: Node, frame: Node, roles: Roles) -> None:
    """If the frame has an LU of that name, the two become one."""
    if lu["resource"] != frame["resource"]:
        raise FramelexError(f"An LU stays in its resource, and {frame} is not in {lu['resource']}.")
    if lu.frame is not frame:
        _recast(lu, frame, roles)
        _rehouse(lu, frame)


def _merge_frames(source: Node, target: Node, roles: Roles) -> None:
    draft, fes, lus = source.draft, source.ends("HAS_FE"), source.starts("EVOKES")
    draft.expand([source, *fes, *lus])
    mapping = _mapping(source, target, roles)
    for relation in source.between(target, *RELATIONS):
        draft.disconnect(relation, *guards.bindings_of(relation))
    shared = naming.paraphrases_of(source) & naming.paraphrases_of(target)
    deleting.remove(one for one in shared if set(one.ends("FROM", "TO")) == {source, target})
    first_set = max((number for fe in target.ends("HAS_FE") for number in fe["coreSets"] or ()), default=0)
    for fe in fes:
        if fe not in mapping:
            adding.attach(fe, target)
            fe.set(coreSets=fe["coreSets"] and [first_set + number for number in fe["coreSets"]])
            naming.follow(fe)
        elif other := mapping[fe]:
            _absorb(fe, other)
        else:
            deleting.remove([fe])
    for lu in lus:
        _rehouse(lu, target)
    _absorb(source, target)


def _mapping(source: Node, target: Node, roles: Roles) -> dict[Node, Node | None]:
    """The FEs that are mapped, and those of the rest that have a namesake. None drops a role."""
    theirs = target.ends("HAS_FE")
    mapping = {fe: other for fe in source.ends("HAS_FE") if (other := finding.namesake(theirs, fe["name"]))}
    stated = {finding.role(source, own): finding.role(target, new) if new else None for own, new in roles.items()}
    return {**mapping, **stated}


def _recast(lu: Node, frame: Node, roles: Roles) -> None:
    """Give the annotations of an LU the roles of another frame."""
    draft, old = frame.draft, finding.frame_of(lu)
    mapping = _mapping(old, frame, roles)
    annotations = lu.starts("OF")
    draft.expand(annotations, "OF", "IN", "FILLS")
    fills = [fill for annotation in annotations for fill in annotation.out("FILLS")]
    if lacking := sorted({fill.end["name"] for fill in fills if fill.end not in mapping}):
        names = ", ".join(sorted(fe["name"] for fe in frame.ends("HAS_FE"))) or "no FEs"
        raise Refusal(
            f"The annotations use {', '.join(lacking)}, which {frame} lacks. Map each, as in --role {lacking[0]}=FE, "
            f"or drop it with --role {lacking[0]}=. {frame} has {names}.",
            frame,
        )
    for fill in fills:
        _redirect(fill, fill.end, mapping[fill.end])
    names_now = {fe["name"]: new and new["name"] for fe, new in mapping.items()}
    lu.set(incorporatedFE=names_now.get(lu["incorporatedFE"]))


def _rehouse(lu: Node, frame: Node) -> None:
    if twin := next((other for other in frame.starts("EVOKES") if other["name"] == lu["name"]), None):
        _absorb(lu, twin)
    else:
        adding.attach(lu, frame)
        naming.pin_links(lu)
        naming.follow(lu)


def _absorb(source: Node, target: Node) -> None:
    draft = source.draft
    paraphrases = naming.paraphrases_of(source) if source.label != "LU" else set()
    annotations = source.starts("OF")
    if source.label == "FE":
        naming.reincorporate(source, source["name"], target["name"])
    target.set(definition=target["definition"] or source["definition"] or None)
    values.set_semtypes(
        target,
        target.ends("HAS_SEMTYPE") + [t for t in source.ends("HAS_SEMTYPE") if t not in target.ends("HAS_SEMTYPE")],
    )
    for edge in source.edges():
        if edge.type == "ALIGNS_WITH" or not (
            is_computed(edge.type, edge.properties) or edge.type in ("DEFINES", "HAS_FE", "EVOKES", "HAS_SEMTYPE")
        ):
            _redirect(edge, source, target)
    draft.delete([source])
    draft.expand(annotations, "IN")
    draft.expand((sentence for annotation in annotations for sentence in annotation.ends("IN")), "IN")
    for annotation in annotations:
        if (other := annotating.double(annotation)) and other not in annotations:
            raise Refusal(f"{annotation} and {other} would mark the same words with one LU. Delete one first.", other)
    for paraphrase in paraphrases:
        captions.write(paraphrase)


def _redirect(edge: Edge, old: Node, new: Node | None) -> None:
    """Give an edge another end. It goes if it would then say nothing, or nothing new."""
    draft, other = old.draft, edge.other(old)
    draft.disconnect(edge)
    if not new or other in (old, new) or (edge.type in DECISIONS and new.between(other, *DECISIONS)):
        return
    stored = asserted(edge.type, edge.properties)
    if edge.type == "ALIGNS_WITH" and old.label == "Frame":
        stored = {"kind": "merged" if edge.start is old else "split", "origin": "editor"}
    elif is_computed(edge.type, stored):
        stored = stored | {"pinned": True}
    moved = draft.connect(*((new, edge.type, other) if edge.start is old else (other, edge.type, new)), stored)
    if moved.type in (*RELATIONS, *FE_RELATIONS) and guards.twins(moved):
        draft.disconnect(moved)
