"""What Berkeley's files call the relations between frames."""

import re
from typing import NamedTuple

from framelex.records import BERKELEY


class RelationType(NamedTuple):
    edge: str
    name: str
    """In frRelation.xml."""
    forward: str
    """In the file of the frame that the edge starts at."""
    backward: str
    id: int
    sub_role: str
    super_role: str
    starts_at_super: bool = False


TYPES = [
    RelationType("INHERITS_FROM", "Inheritance", "Inherits from", "Is Inherited by", 1, "Child", "Parent"),
    RelationType(
        "PERSPECTIVE_ON", "Perspective_on", "Perspective on", "Is Perspectivized in", 12, "Perspectivized", "Neutral"
    ),
    RelationType("USES", "Using", "Uses", "Is Used by", 3, "Child", "Parent"),
    RelationType("SUBFRAME_OF", "Subframe", "Subframe of", "Has Subframe(s)", 2, "Component", "Complex"),
    RelationType("PRECEDES", "Precedes", "Precedes", "Is Preceded by", 11, "Later", "Earlier", True),
    RelationType("INCHOATIVE_OF", "Inchoative_of", "Is Inchoative of", "", 9, "Stative", "Inchoative", True),
    RelationType("CAUSATIVE_OF", "Causative_of", "Is Causative of", "", 10, "Inchoative/state", "Causative", True),
    RelationType("SEE_ALSO", "See_also", "See also", "", 4, "ReferringEntry", "MainEntry"),
    RelationType("METAPHOR_OF", "Metaphor", "", "", 13, "Target", "Source"),
    RelationType("REFRAMED_FROM", "ReFraming_Mapping", "", "", 5, "Target", "Source"),
]
BY_EDGE = {type_.edge: type_ for type_ in TYPES}
BY_NAME = {type_.name.lower(): type_ for type_ in TYPES}

_FORWARD = {type_.forward.lower(): type_.edge for type_ in TYPES if type_.forward}
_BACKWARD = {type_.backward.lower(): type_.edge for type_ in TYPES if type_.backward} | {
    # ASFALDA states these relations from both ends too.
    "has subframe": "SUBFRAME_OF",
    "caused by": "CAUSATIVE_OF",
    "result state of": "INCHOATIVE_OF",
    "is communicated by": "Communicates",
    "attributed by": "Is Attributive of",
}
_LINK = re.compile(r"Relation to FN\s*(\d+\.\d+)\s*:\s*Is (Same|Close|Merged|Split)\b", re.IGNORECASE)


def edge_type(wording: str) -> tuple[str, bool]:
    """The type of a relation in a frame's file, and whether the edge starts at that frame."""
    if wording.lower() in _BACKWARD:
        return _BACKWARD[wording.lower()], False
    return _FORWARD.get(wording.lower(), wording), True


def link_type(wording: str) -> tuple[str, str] | None:
    """The kind and the release, where a relation is a link to one of Berkeley's releases."""
    if match := _LINK.match(wording):
        return match[2].lower().replace("close", "modified"), f"{BERKELEY} {match[1]}"
    return None


def link_wording(kind: str, resource: str) -> str | None:
    """ASFALDA's wording of a link to one of Berkeley's releases."""
    verb = {"same": "Same as", "modified": "Close to", "merged": "Merged from", "split": "Split of"}.get(kind)
    release = re.fullmatch(rf"{BERKELEY} (\d+\.\d+)", resource)
    return f"Relation to FN{release[1]}: Is {verb}" if release and verb else None
