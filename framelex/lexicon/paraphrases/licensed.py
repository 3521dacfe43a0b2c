"""The paraphrases that frame relations license (Sikos 2023, §7.2.1), with the role mappings of their FE relations."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from itertools import combinations

from framelex.cypher import Row
from framelex.lexicon.editing.draft import Draft, Node
from framelex.lexicon.paraphrases import store
from framelex.lexicon.writes import Write
from framelex.records import Paraphrase

# What a relation says of its two frames, and of two sisters under it. Two heirs of one frame are not paraphrases.
_RELATIONS = {
    "INHERITS_FROM": ("{start} is a kind of {end}", None),
    "CAUSATIVE_OF": ("{start} brings about {end}", None),
    "INCHOATIVE_OF": ("{start} is the onset of {end}", None),
    "PERSPECTIVE_ON": ("{start} is a perspective on {end}", "{start} and {end} are perspectives on {through}"),
    "SUBFRAME_OF": ("{start} is a stage of {end}", "{start} and {end} are stages of {through}"),
}


def grounds(paraphrase: Paraphrase) -> str | None:
    """Why a relation licenses it."""
    wording = _RELATIONS.get(paraphrase.relation or "", (None, None))[bool(paraphrase.through)]
    keys = {"start": paraphrase.start, "end": paraphrase.end, "through": paraphrase.through or ""}
    return wording and wording.format_map({name: key.partition(":")[2] for name, key in keys.items()})


def is_one_way(paraphrase: Paraphrase) -> bool:
    """To buy is to get, but to get need not be to buy."""
    return paraphrase.relation not in (None, "PERSPECTIVE_ON") and not paraphrase.through


def needs_inference(paraphrase: Paraphrase) -> bool:
    """An arrest may stand for a trial, but a hiring never for a firing, and the lexicon relates both pairs alike."""
    return paraphrase.relation == "SUBFRAME_OF" and bool(paraphrase.through)


@contextmanager
def following(draft: Draft) -> Iterator[None]:
    """Around the saving of a draft: renew those that its changes bear on."""
    restated = [
        node
        for node in draft.touched
        if node.label in ("Frame", "FE") and node.element
        if node.deleted or any(node[name] != node.stored.get(name) for name in ("key", "status"))
    ]
    edges = [
        edge for edge in (*draft.added, *draft.removed) if edge.type in (*_RELATIONS, "BINDS_TO", "HAS_FE", "EVOKES")
    ]
    ends = [node for edge in edges for node in (edge.start, edge.end) if node.label != "LU"]
    draft.expand((node for node in (*restated, *ends) if node.label == "FE"), "HAS_FE")
    outdated = _frames(restated) | {edge.start for edge in draft.removed if edge.type == "HAS_FE"}
    scope: dict[str, set[str]] = defaultdict(set)
    for frame in outdated | _frames(ends):
        if (
            not frame.deleted
            and (resource := draft.get(frame["resource"], "Resource"))
            and resource["paraphrasesDerived"]
        ):
            scope[frame["resource"]].add(frame["key"])
    if outdated:
        draft.writing.run("paraphrases/drop_derived", ids=[frame.stored.get("id") for frame in outdated])
    yield
    for name, keys in scope.items():
        renew(draft.writing, name, keys)


def _frames(nodes: Iterable[Node]) -> set[Node]:
    return {frame for node in nodes if (frame := node.frame)}


def renew(writing: Write, resource: str, keys: set[str] | None = None) -> tuple[int, int]:
    """Bring them up to date with the resource's relations, and say how many came and went. The rest keep their IDs.

    With `keys`, only those from, to and through these frames.
    """

    def counts(one: Paraphrase) -> bool:
        return one.origin == "relation" and (not keys or not keys.isdisjoint((one.start, one.end, one.through)))

    def identity(one: Paraphrase) -> tuple[object, ...]:
        return one.start, one.end, one.relation, one.through

    relations = writing.run(
        "paraphrases/relations", resource=resource, types=list(_RELATIONS), keys=keys and list(keys)
    )
    wanted = {identity(one): one for one in _derived(relations) if counts(one)}
    near = {*(keys or ()), *(one.start for one in wanted.values())}
    present = list(filter(counts, store.load(writing.transaction, keys=near, resources=() if keys else [resource])))
    gone = [one for one in present if identity(one) not in wanted]
    for one in present:
        if wanted.get(identity(one)) == one:
            del wanted[identity(one)]
        elif identity(one) in wanted:
            wanted[identity(one)].id = one.id
    if gone:
        writing.run("paraphrases/delete", ids=[one.id for one in gone])
    return store.Store(Draft(writing), wanted.values()).save(list(wanted.values())), len(gone)


def _mapping(bound: Iterable[tuple[str, str]], own: list[str], theirs: list[str]) -> list[tuple[str, str]]:
    """Some resources relate frames and no FEs. There, roles are mapped by their names."""
    return list(dict.fromkeys(bound) or dict.fromkeys((name, name) for name in own if name in theirs))


def _derived(relations: list[Row]) -> Iterator[Paraphrase]:
    """A frame without LUs has no sentences, so it only joins its children."""
    families: dict[tuple[str, str], list[Row]] = defaultdict(list)
    for row in (row for row in relations if row["startIsLexical"]):
        if row["endIsLexical"]:
            roles = _mapping(map(tuple, row["roles"]), row["startFes"], row["endFes"])
            yield Paraphrase(row["start"], row["end"], roles=roles, origin="relation", relation=row["type"])
        if _RELATIONS[row["type"]][1]:
            families[row["type"], row["end"]].append(row)
    for (relation, parent), children in families.items():
        for one, other in combinations(children, 2):
            shared = ((own, theirs) for own, role in one["roles"] for theirs, same in other["roles"] if role == same)
            roles = _mapping(shared, one["startFes"], other["startFes"])
            yield Paraphrase(
                one["start"], other["start"], roles=roles, origin="relation", relation=relation, through=parent
            )
