"""The properties that editors set: how each is typed, read and written."""

import re
from collections.abc import Callable
from typing import Any

from framelex.cypher import Row
from framelex.cypher.driver import Database
from framelex.errors import FramelexError, NotFoundError, did_you_mean, nearest
from framelex.lexicon.editing import annotating, correcting, finding, naming
from framelex.lexicon.editing.draft import Draft, Node, rehearse
from framelex.lexicon.editing.finding import UNSEEN
from framelex.lexicon.items import Item
from framelex.records import CORE_TYPES, FRAME_STATUSES, POLARITIES, clean_name
from framelex.spelling import bare, language_tag

# A spreadsheet's cell holds 32,767 characters.
MAX_TEXT = 30_000
PROPERTIES = {
    "Frame": ("name", "definition", "status", "semtypes", "retired"),
    "FE": ("name", "definition", "coreType", "coreSets", "semtypes", "retired"),
    "LU": (
        *("name", "definition", "status", "lemma", "pos", "lexemes"),
        *("incorporatedFE", "polarity", "semtypes", "retired"),
    ),
    "SemType": ("name", "definition"),
    "Resource": ("title", "licence"),
    "Document": ("name", "split"),
    "Sentence": ("text",),
    "Annotation": ("annotated", "status"),
    "Paraphrase": ("languages", "source", "note"),
}
_CHOICES = {
    ("Frame", "status"): FRAME_STATUSES,
    ("FE", "coreType"): CORE_TYPES,
    ("LU", "polarity"): POLARITIES,
    ("Document", "split"): ("train", "dev", "test"),
}
_NEEDED = {"name", "lemma", "text", "annotated", ("Frame", "status")}
_LISTS: dict[str, Callable[[str], Any]] = {"semtypes": str, "lexemes": str, "languages": language_tag, "coreSets": int}
_TRUTH = {"true": True, "yes": True, "1": True, "false": None, "no": None, "0": None}


def property_of(node: Node, written: str) -> str:
    """A property's name, which may be typed as coreType, core_type or "core type"."""
    known = PROPERTIES.get(node.label, ())
    if found := [name for name in known if bare(name) == bare(written)]:
        return found[0]
    advice = did_you_mean(nearest(written, known), f"It has {', '.join(known) or 'none that can be set'}.")
    raise NotFoundError(f'{node} has no property "{written}".{advice}')


def read(database: Database, reference: finding.Reference) -> Row:
    def work(draft: Draft) -> Row:
        node = finding.node(draft, reference)
        named = {"id": node["id"], "item": str(node)}
        home = {"sentence": node.ends("IN")[0]["id"]} if node.label == "Annotation" and node.ends("IN") else {}
        return named | home | {name: current(node, name) for name in PROPERTIES.get(node.label, ())}

    return rehearse(database, work)


def current(node: Node, name: str) -> Any:
    if name == "semtypes":
        edges = sorted(node.out("HAS_SEMTYPE"), key=lambda edge: edge["position"] or 0)
        return [edge.end["name"] for edge in edges] or None
    value = annotating.typed(node) if name == "annotated" else node[name]
    return None if value in ("", []) else value


def parsed(node: Node, name: str, value: Any) -> Any:
    """A value as it is stored, from text or from Python. None, and empty text, take the property away."""
    text = _text(value)
    if not text:
        return None
    if name in _LISTS:
        try:
            parts = value if isinstance(value, list | tuple) else re.split("[;,]" if name != "lexemes" else ";", text)
            return [_LISTS[name](clean_name(str(part))) for part in parts if str(part).strip()] or None
        except ValueError:
            raise FramelexError(f'{name} takes numbers, as in "1; 2", and not "{text}".') from None
    choices = _TRUTH if name == "retired" else {choice: choice for choice in _CHOICES.get((node.label, name), ())}
    if choices and text != node[name]:
        if found := [stored for choice, stored in choices.items() if bare(choice) == bare(text)]:
            return found[0]
        advice = did_you_mean(nearest(text, choices), f"Choose from {', '.join(choices)}.")
        raise FramelexError(f'"{text}" is not a {name}.{advice}')
    return clean_name(text) if name in ("name", "lemma") else text.lower() if name == "pos" else text


def same(node: Node, name: str, one: Any, other: Any) -> bool:
    """Whether two values differ only in how they are typed."""
    if name == "annotated" and one and other:
        return annotating.gist(node, one) == annotating.gist(node, other)
    if name in _LISTS or name == "retired":
        one, other = parsed(node, name, one), parsed(node, name, other)
        return sorted(one or ()) == sorted(other or ()) if name == "semtypes" else bool(one == other)
    spelling = bare if (node.label, name) in _CHOICES else clean_name
    return spelling(_text(one)) == spelling(_text(other))


def seen(reference: finding.Reference, name: str) -> Any:
    """The value that an object had when it was looked up."""
    return reference.seen.get(name, UNSEEN) if isinstance(reference, Item) else UNSEEN


def assign(node: Node, written: str, value: Any, was: Any = UNSEEN) -> str:
    """Set a property, unless someone has changed it since the author saw `was`. Returns its name."""
    name = property_of(node, written)
    value, now = parsed(node, name, value), current(node, name)
    if same(node, name, value, now):
        return name
    if was is not UNSEEN and not same(node, name, was, now):
        raise finding.conflict(node, name, was, now, value)
    if value is None and (name in _NEEDED or (node.label, name) in _NEEDED):
        raise FramelexError(f"The {name} of {node} cannot be empty.")
    if name == "name":
        naming.rename(node, value)
    elif name == "annotated":
        annotating.retype(node, value)
    elif name == "text":
        correcting.correct(node, value)
    elif name == "semtypes":
        _set_semtypes(node, value or [])
    elif name == "incorporatedFE":
        node.set(incorporatedFE=value and finding.role(finding.frame_of(node), value)["name"])
    else:
        node.set(**{name: value})
    return name


def _set_semtypes(node: Node, names: list[str]) -> None:
    types = dict.fromkeys(naming.semtype(node.draft, node["resource"], name) for name in names)
    set_semtypes(node, list(types))


def set_semtypes(node: Node, types: list[Node]) -> None:
    present = {edge.end: edge for edge in node.out("HAS_SEMTYPE")}
    node.draft.disconnect(*(edge for type_, edge in present.items() if type_ not in types))
    last = max((edge["position"] or 0 for edge in node.out("HAS_SEMTYPE")), default=0)
    for position, type_ in enumerate((type_ for type_ in types if type_ not in present), last + 1):
        node.draft.connect(node, "HAS_SEMTYPE", type_, {"position": position})


def _text(value: Any) -> str:
    text = "" if value is None or value == [] else str(value)
    if len(text) > MAX_TEXT:
        raise FramelexError(f"A value may have up to {MAX_TEXT:,} characters.")
    if re.search("[\ud800-\udfff]", text):
        raise FramelexError("The value is not UTF-8 text.")
    return text.replace("\r\n", "\n").strip()
