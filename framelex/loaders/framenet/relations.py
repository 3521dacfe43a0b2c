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
    starts_at_super: bool = False


TYPES = [
    RelationType("INHERITS_FROM", "Inheritance", "Inherits from", "Is Inherited by"),
    RelationType("PERSPECTIVE_ON", "Perspective_on", "Perspective on", "Is Perspectivized in"),
    RelationType("USES", "Using", "Uses", "Is Used by"),
    RelationType("SUBFRAME_OF", "Subframe", "Subframe of", "Has Subframe(s)"),
    RelationType("PRECEDES", "Precedes", "Precedes", "Is Preceded by", True),
    RelationType("INCHOATIVE_OF", "Inchoative_of", "Is Inchoative of", "", True),
    RelationType("CAUSATIVE_OF", "Causative_of", "Is Causative of", "", True),
    RelationType("SEE_ALSO", "See_also", "See also", ""),
    RelationType("METAPHOR_OF", "Metaphor", "", ""),
    RelationType("REFRAMED_FROM", "ReFraming_Mapping", "", ""),
]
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
