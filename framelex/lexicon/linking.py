"""Bring the ALIGNS_WITH edges between two resources up to date, around what editors have decided."""

from dataclasses import dataclass

from framelex.cypher import Row
from framelex.lexicon import lookup, outline
from framelex.lexicon.link_rules import Linker, Pair, Reason, converse, ordered
from framelex.lexicon.outline import Outline
from framelex.lexicon.writes import Write

_AUTOMATIC = ("source", "name")


@dataclass
class Links:
    derived: Outline
    original: Outline
    frames: dict[Pair, Reason]
    roles: set[Pair]
    unresolved: list[str]
    """The source's links to frames that the other resource lacks."""


def update(writing: Write, a: str, b: str) -> Links:
    resources = lookup.resources(writing.transaction)
    wanted = [lookup.resource(writing.transaction, name) for name in (a, b)]
    wanted += [resource for name, resource in resources.items() if resource.get("release") and name not in (a, b)]
    outlines = [outline.load(writing.transaction, resource) for resource in wanted]
    derived, original = ordered(outlines[0], outlines[1])
    linker = Linker(derived, original, [loaded for loaded in outlines if loaded.release])
    present = writing.run("links/present", derived=derived.name, original=original.name)

    frames = _settle(writing, "Frame", linker.frame_links(), present)
    known = {frame.id for frame in (*derived.frames, *original.frames)}
    frames = {pair: reason for pair, reason in frames.items() if known.issuperset(pair)}
    found = {pair: reason for frame_pair in frames for pair, reason in linker.role_links(frame_pair).items()}
    unresolved = [f"{frame.name} → {link.to_frame} ({link.to_resource})" for frame, link in linker.unresolved]
    members: dict[str, dict[Pair, Reason]] = {"FE": found, "LU": {}}
    for row in writing.run("links/stated_members", derived=derived.name, original=original.name):
        pair, kind = Pair(row["start"], row["end"]), row["kind"]
        if row["start"] is None or row["end"] is None:
            unresolved.append(row["stated"])
        elif row["forward"]:
            members[row["label"]][pair] = Reason(kind, "source")
        else:
            members[row["label"]][Pair(pair.end, pair.start)] = Reason(converse(kind), "source")
    roles = _settle(writing, "FE", members["FE"], present)
    _settle(writing, "LU", members["LU"], present)
    return Links(derived, original, frames, set(roles), unresolved)


def _settle(writing: Write, label: str, found: dict[Pair, Reason], present: list[Row]) -> dict[Pair, Reason]:
    """Write the links that differ from those present, and return all that hold."""
    edges = [(Pair(edge["start"], edge["end"]), edge) for edge in present if edge["label"] == label]
    rejected = {pair for pair, edge in edges if edge["rejected"]}
    links = [(pair, Reason(edge["kind"], edge["origin"]), edge) for pair, edge in edges if not edge["rejected"]]
    # A link that was drawn in Browser has no origin, and is an editor's too.
    edited = {pair: reason for pair, reason, _ in links if reason.origin not in _AUTOMATIC}
    wanted = {pair: reason for pair, reason in found.items() if pair not in rejected and pair not in edited}
    automatic = [link for link in links if link[1].origin in _AUTOMATIC]
    kept = {pair: reason for pair, reason, edge in automatic if pair in wanted and edge["forward"]}
    gone = [edge["edge"] for pair, _, edge in automatic if pair not in wanted or not edge["forward"]]
    writing.run("links/delete", edges=gone)
    rows = [pair._asdict() | reason._asdict() for pair, reason in wanted.items() if kept.get(pair) != reason]
    writing.run(f"links/merge_{label.lower()}s", rows=rows)
    return wanted | edited
