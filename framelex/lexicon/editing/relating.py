"""Relations within a resource, and links across resources."""

import re
from collections.abc import Mapping
from typing import Any

from framelex.errors import FramelexError, NotFoundError, did_you_mean, nearest
from framelex.lexicon import outline
from framelex.lexicon.editing import finding, guards
from framelex.lexicon.editing.draft import Edge, Node
from framelex.lexicon.editing.finding import UNSEEN
from framelex.lexicon.editing.guards import RELATIONS, Refusal
from framelex.lexicon.editing.patch import is_computed
from framelex.lexicon.link_rules import converse, ordered
from framelex.records import FE_RELATIONS, FRAME_RELATIONS, LINK_KINDS

Roles = Mapping[str, str | None]
"""Names of FEs in one frame, each with the one that it is in another."""


def relate(start: Node, written: str, end: Node, roles: Roles) -> str:
    """Add a relation that reads as "start TYPE end", or more bindings to one that is there."""
    draft = start.draft
    if start["resource"] != end["resource"]:
        raise FramelexError("A relation lies within one resource. To link across resources, leave its type out.")
    name = _type(start, end, written)
    if start.label == "FE" and roles:
        raise FramelexError("Only a relation between frames takes roles.")
    if name == "BINDS_TO":
        related = [edge for edge in finding.frame_of(start).out(*RELATIONS) if edge.end is end.frame]
        if len(related) != 1:
            advice = f"Name it: `framelex link {start.frame} TYPE {end.frame} --role {start['name']}={end['name']}`."
            raise FramelexError(f"A binding belongs to one relation from {start.frame} to {end.frame}. {advice}")
        draft.connect(start, name, end, {"relation": related[0].name})
    elif start.label == "FE":
        draft.connect(start, name, end, {"position": len(start.out(name)) + 1})
    elif not (roles and any(edge.name == name and edge.end is end for edge in start.out(*RELATIONS))):
        connect_frames(start, name, end)
    for own, theirs in roles.items():
        draft.connect(finding.role(start, own), "BINDS_TO", finding.role(end, theirs or ""), {"relation": name})
    return name


def connect_frames(start: Node, name: str, end: Node, **properties: Any) -> Edge:
    if name in FRAME_RELATIONS:
        return start.draft.connect(start, name, end, properties)
    return start.draft.connect(start, "RELATED_TO", end, properties | {"type": name})


def unrelate(start: Node, written: str | None, end: Node) -> str:
    """Delete a relation with its bindings. Its type is needed only where the two have several."""
    present = start.between(end, *RELATIONS, *FE_RELATIONS)
    name = _type(start, end, written) if written else None
    found = [edge for edge in present if not name or (edge.name == name and edge.start is start)]
    if len({str(edge) for edge in found}) != 1:
        listed = f" They have {' and '.join(sorted(map(str, present)))}: name one." if present else ""
        raise NotFoundError(
            f"{start} and {end} have no {'such ' if name else 'one ' if present else ''}relation.{listed}"
        )
    for edge in found:
        start.draft.disconnect(edge, *(guards.bindings_of(edge) if edge.type in RELATIONS else ()))
    return str(found[0])


def link(start: Node, end: Node, kind: str | None, roles: Roles, was: Any = UNSEEN) -> Edge:
    """Say that two items of different resources correspond. `kind` describes `start`."""
    _check_pair(start, end)
    if kind is not None and kind not in LINK_KINDS:
        raise FramelexError(f'"{kind}" is not a kind of link. Choose from {", ".join(LINK_KINDS)}.')
    if "dummy" in (finding.frame_of(start)["status"], finding.frame_of(end)["status"]):
        raise Refusal("A dummy frame is never linked, and nor is what belongs to it.", start, end)
    draft, present = start.draft, start.between(end, *guards.DECISIONS)
    now = _state(start, present)
    kind = kind or (now if now in LINK_KINDS else "same")
    is_decided = any(not is_computed(edge.type, edge.properties) and edge["origin"] != "name" for edge in present)
    if now != kind and (is_decided if was is UNSEEN else (was or None) != now):
        if was is UNSEEN:
            advice = f"To put {kind} in its place, add --was {now} (in Python, was={now!r})."
            raise Refusal(f"An editor has decided on {start} and {end}: {now}. {advice}", start, end)
        raise finding.conflict(start, f"link with {end}", was or None, now, kind)
    edge = next((edge for edge in present if edge.type == "ALIGNS_WITH"), None)
    draft.disconnect(*(other for other in present if other is not edge))
    if not edge:
        first, second = _derived_first(start, end)
        edge = draft.connect(first, "ALIGNS_WITH", second)
    stored = kind if edge.start is start else converse(kind)
    if (edge["kind"], edge["origin"]) != (stored, "editor"):
        edge = draft.redraw(edge, kind=stored, origin="editor", pinned=None)
    if roles and start.label != "Frame":
        raise FramelexError("Only a link between frames takes roles.")
    for own, theirs in roles.items():
        link(finding.role(start, own), finding.role(end, theirs or ""), None, {})
    if start.label == "Frame":
        _link_namesakes(edge)
    return edge


def rule_out(start: Node, end: Node, was: Any = UNSEEN) -> bool:
    """Take a link away if there is one, and keep every job from drawing or proposing it. Says whether there was one."""
    _check_pair(start, end)
    draft, present = start.draft, start.between(end, *guards.DECISIONS)
    now = _state(start, present)
    if now == "rejected":
        return False
    if was is not UNSEEN and (was or None) != now:
        raise finding.conflict(start, f"link with {end}", was or None, now, "rejected")
    draft.disconnect(*present, *start.between(end, "SIMILAR_TO"))
    first, second = _derived_first(start, end)
    draft.connect(first, "REJECTED", second, {"kind": "translation" if start.label == "LU" else "link"})
    if start.label == "Frame":
        theirs = set(end.ends("HAS_FE"))
        draft.expand(start.ends("HAS_FE"), "ALIGNS_WITH")
        draft.disconnect(*(e for fe in start.ends("HAS_FE") for e in fe.edges("ALIGNS_WITH") if e.other(fe) in theirs))
    return bool(present)


def _check_pair(start: Node, end: Node) -> None:
    if start.label != end.label:
        raise FramelexError(f"{start} is {finding.with_article(start.label)} and {end} is not. Link like with like.")
    if start["resource"] == end["resource"]:
        types = FRAME_RELATIONS if start.label == "Frame" else FE_RELATIONS
        advice = f" Put a relation's type between them: {', '.join(types)}." if start.label != "LU" else ""
        raise FramelexError(f"{start} and {end} are in one resource.{advice}")


def _state(start: Node, present: list[Edge]) -> str | None:
    """The kind of link as seen from `start`, or "rejected"."""
    for edge in present:
        kind = edge["kind"] or "same"
        return "rejected" if edge.type == "REJECTED" else kind if edge.start is start else converse(kind)
    return None


def _derived_first(one: Node, other: Node) -> tuple[Node, Node]:
    """The two in the direction that `align` gives a link."""
    draft, names = one.draft, sorted([one["resource"], other["resource"]])
    if (subject := f"derived of {names}") not in draft.memory:
        resources = (finding.resource(draft, name).properties for name in names)
        draft.memory[subject] = ordered(*(outline.brief(draft.writing.transaction, row) for row in resources))[0].name
    return (one, other) if draft.memory[subject] == one["resource"] else (other, one)


def _link_namesakes(frames: Edge) -> None:
    own, theirs = frames.start.ends("HAS_FE"), frames.end.ends("HAS_FE")
    frames.start.draft.expand(own, *guards.DECISIONS)
    for fe in own:
        other = finding.namesake(theirs, fe["name"])
        if other and not any(edge.other(fe) in theirs for edge in fe.edges(*guards.DECISIONS)):
            fe.draft.connect(fe, "ALIGNS_WITH", other, {"kind": "same", "origin": "name"})


def _type(start: Node, end: Node, written: str) -> str:
    if start.label != end.label or start.label == "LU":
        raise FramelexError("A relation is between two frames, or between two FEs.")
    known = list(FRAME_RELATIONS if start.label == "Frame" else FE_RELATIONS)
    bare = re.sub(r"[\s-]+", "_", written.strip()).upper()
    if bare not in known and start.label == "Frame":
        known += [row["type"] for row in start.draft.writing.run("edit/own_relations", resource=start["resource"])]
    if found := [name for name in known if re.sub(r"[\s-]+", "_", name).upper() == bare]:
        return found[0]
    advice = did_you_mean(nearest(bare, known), f"There are {', '.join(known)}.")
    raise NotFoundError(f'There is no relation "{written}" between {start.label.replace("Frame", "frame")}s.{advice}')
