"""Items as the rows of a spreadsheet. Each row ends in a stamp: its item's ID, and a digest of each cell."""

import re
import unicodedata
from collections.abc import Sequence
from hashlib import blake2b
from typing import Any

from framelex.cypher import Rows
from framelex.errors import FramelexError, did_you_mean, nearest
from framelex.lexicon.editing import finding, steps, values
from framelex.lexicon.editing.draft import Draft, Node
from framelex.records import NOT_IN_XML

STAMP, DELETE = "stamp", "delete"
TABLES = {"frames": "Frame", "fes": "FE", "lus": "LU", "annotations": "Annotation"}
COLUMNS = {
    "Frame": ("resource", "frame", "definition", "status", "semtypes"),
    "FE": ("resource", "frame", "fe", "coreType", "definition", "semtypes"),
    "LU": ("resource", "frame", "lu", "definition", "status", "lemma", "polarity", "semtypes"),
    "Annotation": ("annotated", "status"),
}
"""A stamp has its digests in this order, so a further column goes at the end."""
NAME_COLUMNS = {"Annotation": "annotated", "LU": "lu", "FE": "fe", "Frame": "frame"}
"""The first of these that a table has tells what its rows are."""
_STAMP = re.compile(r"i(\d{1,18})((?:-[0-9a-f]{8})+)")


def exported(draft: Draft, keys: Sequence[str], names: Sequence[str]) -> dict[str, Rows]:
    """The tables of some resources, frames or LUs. A whole resource's annotations come only if they are asked for."""
    scope = [finding.node(draft, key, "Frame", "LU") if ":" in key else finding.resource(draft, key) for key in keys]
    for name in names:
        if name not in TABLES:
            advice = did_you_mean(nearest(name, TABLES), f"Choose from {', '.join(TABLES)}.")
            raise FramelexError(f'There is no table "{name}".{advice}')
    is_whole = any(node.label == "Resource" for node in scope)
    names = names or [name for name in TABLES if name != "annotations" or not is_whole]
    frames = [frame for node in scope if node.label != "LU" for frame in node.ends("DEFINES") or [node] if frame.frame]
    draft.expand(frames, "HAS_FE", "EVOKES")
    frames.sort(key=str)
    found = {"Frame": frames, "FE": [fe for frame in frames for fe in sorted(frame.ends("HAS_FE"), key=_age)]}
    found["LU"] = sorted(
        [lu for node in (*frames, *scope) for lu in node.starts("EVOKES") or [node] if lu.label == "LU"], key=str
    )
    if "annotations" in names:
        draft.expand(found["LU"], "OF")
        found["Annotation"] = [annotation for lu in found["LU"] for annotation in sorted(lu.starts("OF"), key=_age)]
    tables = {}
    for name in names:
        label, nodes = TABLES[name], [node for node in dict.fromkeys(found[TABLES[name]]) if node["id"]]
        steps.expand(draft, nodes)
        tables[name] = Rows([*COLUMNS[label], DELETE, STAMP], list(map(_row, nodes)))
    return tables


def cells(node: Node) -> dict[str, str]:
    return {column: _text(_value(node, column)) for column in COLUMNS[node.label]}


def digest(cell: str) -> str:
    """The same for a cell that a spreadsheet program has only saved again."""
    plain = " ".join(NOT_IN_XML.sub("", unicodedata.normalize("NFC", cell)).split())
    return blake2b(plain.encode(), digest_size=4).hexdigest()


def stamped(stamp: str, label: str) -> tuple[int, dict[str, str]]:
    """The item's ID, and the digest that each column had."""
    if not (match := _STAMP.fullmatch(stamp.lower())) or match[2].count("-") != len(COLUMNS[label]):
        raise FramelexError(f'"{stamp[:80]}" is not the stamp of this table\'s rows. Leave it as it was exported.')
    return int(match[1]), dict(zip(COLUMNS[label], match[2].split("-")[1:], strict=True))


def property_of(label: str, column: str) -> str:
    return "name" if column == NAME_COLUMNS[label] != "annotated" else column


def _row(node: Node) -> dict[str, str]:
    row = cells(node)
    if long := [column for column, cell in row.items() if len(cell) > values.MAX_TEXT]:
        raise FramelexError(f"The {long[0]} of {node} is too long for a spreadsheet's cell.")
    return row | {DELETE: "", STAMP: "-".join([f"i{node['id']}", *map(digest, row.values())])}


def _value(node: Node, column: str) -> Any:
    if column == "frame":
        return finding.frame_of(node)["key"].partition(":")[2]
    return values.current(node, property_of(node.label, column))


def _text(value: Any) -> str:
    return "; ".join(map(str, value)) if isinstance(value, list) else "" if value is None else str(value)


def _age(node: Node) -> int:
    return int(node["id"] or 0)
