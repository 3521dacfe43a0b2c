"""Bring the ALIGNS_WITH edges between two resources up to date, around what editors have decided."""

from dataclasses import dataclass, field

from framelex.cypher import Row
from framelex.cypher.driver import Transaction
from framelex.lexicon import lookup, outline
from framelex.lexicon.editing.patch import is_computed
from framelex.lexicon.link_rules import Linker, Pair, Reason, converse, ordered
from framelex.lexicon.outline import Outline
from framelex.lexicon.writes import Write


@dataclass
class Links:
    """The links that hold, and how the graph differs from that."""

    derived: Outline
    original: Outline
    frames: dict[Pair, Reason] = field(default_factory=dict)
    roles: set[Pair] = field(default_factory=set)
    unresolved: list[str] = field(default_factory=list)
    """The source's links to items that the other resource lacks."""
    outdated: list[str] = field(default_factory=list)
    missing: dict[str, list[Row]] = field(default_factory=dict)

    def seen_from(self, resource: str, *, roles: bool = False) -> set[tuple[int, int]]:
        """The linked frames or FEs, with this resource's first."""
        pairs = self.roles if roles else self.frames
        return {(start, end) if resource == self.derived.name else (end, start) for start, end in pairs}


def update(writing: Write, a: str, b: str) -> Links:
    links = plan(writing.transaction, a, b)
    writing.run("links/delete", edges=links.outdated)
    for label, rows in links.missing.items():
        writing.run(f"links/merge_{label.lower()}s", rows=rows)
    return links


def plan(transaction: Transaction, a: str, b: str) -> Links:
    wanted = [lookup.resource(transaction, name) for name in (a, b)]
    wanted += [r for name, r in lookup.resources(transaction).items() if r.get("release") and name not in (a, b)]
    outlines = [outline.load(transaction, resource) for resource in wanted]
    links = Links(*ordered(outlines[0], outlines[1]))
    linker = Linker(links.derived, links.original, [loaded for loaded in outlines if loaded.release])
    names = {"derived": links.derived.name, "original": links.original.name}
    present = transaction.run("links/present", **names)

    frames = _settle(links, "Frame", linker.frame_links(), present)
    known = {frame.id for frame in (*links.derived.frames, *links.original.frames)}
    links.frames = {pair: reason for pair, reason in frames.items() if known.issuperset(pair)}
    links.unresolved = [f"{frame.name} → {link.to_frame} ({link.to_resource})" for frame, link in linker.unresolved]
    members: dict[str, dict[Pair, Reason]] = {"FE": {}, "LU": {}}
    for pair in links.frames:
        members["FE"] |= linker.role_links(pair)
    for row in transaction.run("links/stated_members", **names):
        if row["start"] is None or row["end"] is None:
            links.unresolved.append(row["stated"])
        elif row["forward"]:
            members[row["label"]][Pair(row["start"], row["end"])] = Reason(row["kind"], "source")
        else:
            members[row["label"]][Pair(row["end"], row["start"])] = Reason(converse(row["kind"]), "source")
    links.roles = set(_settle(links, "FE", members["FE"], present))
    _settle(links, "LU", members["LU"], present)
    return links


def _settle(links: Links, label: str, found: dict[Pair, Reason], present: list[Row]) -> dict[Pair, Reason]:
    """Note how the edges that are present differ from those found, and return all that hold."""
    edges = [(Pair(edge["start"], edge["end"]), edge) for edge in present if edge["label"] == label]
    rejected = {pair for pair, edge in edges if edge["rejected"]}
    stored = [(pair, Reason(edge["kind"], edge["origin"]), edge) for pair, edge in edges if not edge["rejected"]]
    # A link that was drawn in Browser has no origin, and is an editor's too.
    edited = {pair: reason for pair, reason, edge in stored if not is_computed("ALIGNS_WITH", edge)}
    # A pinned link has outlived a rename, and its old name may now be another item's.
    pinned = {id_ for pair, _, edge in stored if edge["pinned"] for id_ in pair}
    wanted = {
        pair: reason
        for pair, reason in found.items()
        if pair not in rejected and pair not in edited and (reason.origin != "name" or pinned.isdisjoint(pair))
    }
    automatic = [link for link in stored if is_computed("ALIGNS_WITH", link[2])]
    kept = {pair: reason for pair, reason, edge in automatic if pair in wanted and edge["forward"]}
    links.outdated += [edge["edge"] for pair, _, edge in automatic if pair not in wanted or not edge["forward"]]
    links.missing[label] = [pair._asdict() | why._asdict() for pair, why in wanted.items() if kept.get(pair) != why]
    return wanted | edited
