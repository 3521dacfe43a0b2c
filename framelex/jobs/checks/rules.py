"""The rules. An error is something that no edit leaves behind, and a warning is for an editor to judge."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from typing import Any, NamedTuple

from framelex.errors import NotFoundError
from framelex.jobs.checks.scope import Found, Scope
from framelex.lexicon.editing.guards import RELATIONS
from framelex.lexicon.paraphrases import conditions
from framelex.records import FRAME_STATUSES, HIERARCHIES, LINK_KINDS, POLARITIES, USING_CLASSES, SideCondition

SEVERITIES = ("error", "warning", "note")
_ALIKE = "Frame>Frame FE>FE LU>LU"
_ENDS = dict.fromkeys([*RELATIONS, "MAY_PARAPHRASE", "CONFUSED_WITH", "RENDERED_AS"], "Frame>Frame") | {
    "DEFINES": "Resource>Frame",
    "HAS_FE": "Frame>FE",
    "EVOKES": "LU>Frame",
    "HAS_SEMTYPE": "Frame>SemType FE>SemType LU>SemType",
    "SUBTYPE_OF": "SemType>SemType",
    "BINDS_TO": "FE>FE",
    "REQUIRES": "FE>FE",
    "EXCLUDES": "FE>FE",
    "ALIGNS_WITH": _ALIKE,
    "SIMILAR_TO": _ALIKE,
    "FITS": "LU>Frame",
    "PREDICTS": "Prediction>Frame",
    "EXPRESSES": "Sentence>ImageSchema",
    "GROUNDED_IN": "Frame>ImageSchema LU>ImageSchema",
    "FROM": "Paraphrase>Frame RoleMapping>FE",
    "TO": "Paraphrase>Frame RoleMapping>FE",
    "VIA": "Paraphrase>Frame",
    "MAPS": "Paraphrase>RoleMapping",
    "WHEN": "Paraphrase>SideCondition",
    "ON": "SideCondition>FE",
    "TRANSLATES": "Sentence>Sentence",
    "RENDERS": "Annotation>Annotation",
}
_VALUES = {
    "status": list(FRAME_STATUSES),
    "polarity": list(POLARITIES),
    "link kind": list(LINK_KINDS),
    "Using class": list(USING_CLASSES),
}

Finder = Callable[[Scope], Iterable[Found]]


class Rule(NamedTuple):
    code: str
    sentence: str
    find: Finder
    ranks: bool = False
    """Whether it gives its findings worst first."""

    @property
    def severity(self) -> str:
        return next(severity for severity in SEVERITIES if severity[0] == self.code[0].lower())


def _query(name: str, **parameters: Any) -> Finder:
    return lambda scope: [(row["node"], row["detail"]) for row in scope.run(name, **parameters)]


def _cycles(scope: Scope) -> Iterator[Found]:
    """One finding for each tangle, with the shortest cycle through its first name."""
    import networkx as nx

    edges = scope.run("relations", types=[*HIERARCHIES, "SUBTYPE_OF"])
    names = {edge["start"]: edge["name"] for edge in edges}
    for type_ in {edge["type"] for edge in edges}:
        graph: nx.DiGraph[str] = nx.DiGraph([(edge["start"], edge["end"]) for edge in edges if edge["type"] == type_])
        for tangle in nx.strongly_connected_components(graph):
            first = min(tangle, key=lambda node: names.get(node, ""))
            if ways := [nx.shortest_path(graph, step, first) for step in graph[first] if step in tangle]:
                way = min(([names[node] for node in way] for way in ways), key=lambda way: (len(way), way))
                yield first, f"{type_}: {' → '.join([names[first], *way])}"


def _conditions(scope: Scope) -> Iterator[Found]:
    for row in scope.run("conditions"):
        if not row["owned"]:
            flaw = "belongs to no paraphrase"
        elif row["kind"] not in conditions.Condition.kinds:
            flaw = "is of no known kind"
        elif len(row["start"]) + len(row["end"]) < row["roles"]:
            flaw = "is on an FE of neither frame"
        elif max(row["positions"], default=0) > row["roles"] or not conditions.of(
            SideCondition(row["kind"], row["start"], row["end"])
        ):
            flaw = "has lost an FE"
        else:
            continue
        yield row["node"], f'"{row["name"]}"' + (f" of {row['paraphrase']}" if row["paraphrase"] else "") + f" {flaw}"


def _stale(scope: Scope) -> Iterator[Found]:
    for pair in scope.run("aligned"):
        a, b, nodes = pair["a"], pair["b"], dict(pair["nodes"])
        if wanted := [name for name in (b, a) if name in scope.resources]:
            changed = [str(row["frame"]) for row in scope.transaction.run("@stale", a=a, b=b)]
            owners = Counter(key.partition(":")[0] for key in changed)
            if changed:
                named = ", ".join(changed[:3]) + (f" and {len(changed) - 3:,} more" if len(changed) > 3 else "")
                yield nodes[max(wanted, key=owners.__getitem__)], f"{named} changed after `framelex align {a} {b}`"


def _outliers(scope: Scope) -> Iterable[Found]:
    from framelex.jobs.checks import outliers

    return outliers.find(scope)


RULES = [
    Rule("E101", "An item lacks a property that it needs, or has one of the wrong type.", _query("properties")),
    Rule("E102", "An item has no owner, or several.", _query("owners")),
    Rule("E103", "An item's key or resource does not fit its name and its owner.", _query("keys")),
    Rule("E104", "An item's id is not its own.", _query("ids")),
    Rule(
        "E105",
        "An edge joins nodes of the wrong kinds.",
        _query("ends", ends={type_: [pair.split(">") for pair in pairs.split()] for type_, pairs in _ENDS.items()}),
    ),
    Rule("E106", "A property has a value that it may not have.", _query("values", allowed=_VALUES)),
    Rule("E201", "Relations form a cycle.", _cycles),
    Rule("W202", "An heir lacks a core FE of its parent.", _query("heirs")),
    Rule("W203", "A relation between FEs does not fit their frames.", _query("fe_relations", relations=RELATIONS)),
    Rule("E204", "A link stays within one resource, or joins a rejected pair.", _query("links")),
    Rule("E301", "A span does not lie within its sentence.", _query("spans")),
    Rule("E302", "An annotation fills an FE of another frame.", _query("roles")),
    Rule("E303", "A target's words are not those at its offsets.", _query("words")),
    Rule("W401", "Two frames of a resource, or two FEs or LUs of a frame, have one name.", _query("names")),
    Rule("W402", "An annotation repeats another.", _query("annotations")),
    Rule("W403", "A relation or link is stated twice.", _query("edges", relations=RELATIONS)),
    Rule("E501", "A paraphrase or a role mapping has lost an end.", _query("paraphrases")),
    Rule("E502", "A side condition dangles.", _conditions),
    Rule("W601", "Scores are stale.", _stale),
    Rule("N701", "An annotation lies far from its frame's other examples.", _outliers, ranks=True),
]


def chosen(select: Iterable[str], ignore: Iterable[str]) -> list[Rule]:
    wanted, unwanted = _starts(select), _starts(ignore)
    rules = [rule for rule in RULES if rule.code.startswith(wanted or "") and not rule.code.startswith(unwanted)]
    if not rules:
        raise NotFoundError("Every rule that is selected is also ignored, so nothing would be checked.")
    return rules


def _starts(written: Iterable[str]) -> tuple[str, ...]:
    texts = [written] if isinstance(written, str) else written
    starts = tuple(start.upper() for text in texts for start in text.replace(",", " ").split())
    for start in starts:
        if not any(rule.code.startswith(start) for rule in RULES):
            raise NotFoundError(f'No rule has a code that starts with "{start}". `framelex check --rules` lists them.')
    return starts
