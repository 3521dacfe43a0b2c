"""Bring the rows of an edited spreadsheet back. Only the cells that their author has changed count."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from framelex.cypher import Rows
from framelex.errors import EditConflict, FramelexError
from framelex.lexicon.editing import adding, annotating, deleting, finding, joining, steps, tables, values
from framelex.lexicon.editing.draft import Draft, Node
from framelex.lexicon.editing.outcome import of_row
from framelex.lexicon.editing.tables import COLUMNS, DELETE, NAME_COLUMNS, STAMP, digest
from framelex.records import clean_name

_YES, _NO = ("x", "yes", "y", "true", "1", "delete"), ("", "no", "n", "false", "0")


@dataclass
class _Row:
    place: str
    label: str
    cells: dict[str, str]
    id: int | None = None
    seen: dict[str, str] = field(default_factory=dict)
    deletes: bool = False
    node: Node | None = None


def apply(draft: Draft, lines: Sequence[tuple[str, dict[str, str]]], conflicts: Rows) -> None:
    """Each line is a row's place with its cells."""
    rows = _parsed(lines, conflicts)
    resources = {name for _, cells in lines if (name := cells.get("resource"))}
    old = [row for row in rows if row.id and (row.cells or row.deletes)]
    new = sorted(
        (row for row in rows if not row.id and not row.deletes), key=lambda row: list(COLUMNS).index(row.label)
    )
    for row in new:
        row.cells["resource"] = row.cells.get("resource") or (min(resources) if len(resources) == 1 else "")
    steps.prefetch(draft, [row.id for row in old if row.id] + [_key(row) for row in new if row.label != "Annotation"])
    steps.prefetch_annotations(draft, [(r.cells["annotated"], None) for r in new if r.label == "Annotation"])
    for row in old:
        with of_row(row.place, conflicts):
            row.node = _unchanged(draft, row)
    ready = [(row, row.node) for row in old if row.node]
    # A row may call a frame by the name that another row gives it.
    frames = {f"{n['resource']}:{r.cells['frame']}": n for r, n in ready if r.label == "Frame" and "frame" in r.cells}
    for row in new:
        with of_row(row.place, conflicts):
            _add(draft, row, frames)
    # Names change last, since other rows may use the old ones.
    for stage in (_set, _move, _rename):
        for row, node in ready:
            with of_row(row.place, conflicts):
                if not row.deletes:
                    stage(row, node, frames)
    deleting.remove(node for row, node in ready if row.deletes and not node.deleted)


def _parsed(lines: Sequence[tuple[str, dict[str, str]]], conflicts: Rows) -> list[_Row]:
    rows, places = [], dict[int, str]()
    for place, cells in lines:
        with of_row(place, conflicts):
            label = next(label for label, column in NAME_COLUMNS.items() if column in cells)
            row = _Row(place, label, {column: cells[column] for column in COLUMNS[label] if column in cells})
            if (mark := cells.get(DELETE, "").lower()) not in (*_YES, *_NO):
                raise FramelexError(f'{DELETE} takes an x or nothing, and not "{mark[:40]}".')
            row.deletes = mark in _YES
            if cells.get(STAMP):
                row.id, row.seen = tables.stamped(cells[STAMP], label)
                row.cells = {column: cell for column, cell in row.cells.items() if digest(cell) != row.seen[column]}
                if places.setdefault(row.id, place) != place:
                    raise FramelexError(f"{places[row.id]} has the same {STAMP}. Empty it in a row that is a new item.")
            elif row.deletes:
                raise FramelexError(f"Only a row with a {STAMP} can delete its item.")
            rows.append(row)
    return rows


def _unchanged(draft: Draft, row: _Row) -> Node | None:
    """The row's item, unless someone has changed what the row changes."""
    assert row.id
    if not (node := draft.get(row.id, row.label)):
        if row.deletes:
            return None
        column, cell = next(iter(row.cells.items()))
        raise EditConflict(f"number {row.id}", column, None, "(deleted)", cell, None)
    now = tables.cells(node)
    if "resource" in row.cells or (row.label == "FE" and "frame" in row.cells and not row.deletes):
        column = "resource" if "resource" in row.cells else "frame"
        raise FramelexError(f"{node} stays in its {column}. For a new item, empty the row's {STAMP}.")
    for column in row.seen if row.deletes else row.cells:
        yours = "(deleted)" if row.deletes else row.cells[column]
        if digest(now[column]) not in (row.seen[column], digest(yours)) and not _means(node, column, yours, row):
            raise EditConflict(str(node), column, None, now[column], yours, None)
    return node


def _means(node: Node, column: str, cell: str, row: _Row) -> bool:
    """Whether a cell says what the lexicon has now, as it does when a sheet is applied a second time."""
    name = tables.property_of(node.label, column)
    if row.deletes or name not in values.PROPERTIES[node.label]:
        return False
    return values.same(node, name, cell, values.current(node, name))


def _key(row: _Row) -> str:
    frame = clean_name(row.cells.get("frame", ""))
    key = frame if ":" in frame else f"{row.cells['resource']}:{frame}"
    return key if row.label == "Frame" else f"{key}/{clean_name(row.cells[NAME_COLUMNS[row.label]])}"


def _add(draft: Draft, row: _Row, frames: dict[str, Node]) -> None:
    if row.label == "Annotation":
        _annotate(draft, row)
        return
    key, given = _key(row), {c: cell for c, cell in row.cells.items() if cell and c in values.PROPERTIES[row.label]}
    if key.startswith(":") or not row.cells.get("frame"):
        raise FramelexError("A new row needs its resource and its frame.")
    frame, slash, name = key.partition("/")
    key = f"{frames.get(frame, frame)}{slash}{name}"
    if not (node := draft.get(key, row.label)):
        adding.add(draft, row.label, key, **({"coreType": "Peripheral"} if row.label == "FE" else {}) | given)
        return
    # Someone has added it meanwhile, or this sheet has before. What they have left empty can be filled in.
    for column, cell in given.items():
        if (now := values.current(node, column)) is not None and not values.same(node, column, cell, now):
            raise EditConflict(key, column, None, tables.cells(node)[column], cell, None)
    for column, cell in given.items():
        values.assign(node, column, cell)


def _annotate(draft: Draft, row: _Row) -> None:
    typed = row.cells["annotated"]
    if not (node := annotating.present(draft, typed)):
        annotating.add(draft, typed, None, row.cells.get("status") or None)
    elif not values.same(node, "annotated", typed, now := annotating.typed(node)):
        raise EditConflict(str(node), "annotated", None, now, typed, None)


def _set(row: _Row, node: Node, _frames: dict[str, Node]) -> None:
    for column in (column for column in row.cells if column in values.PROPERTIES[row.label]):
        values.assign(node, column, row.cells[column])


def _move(row: _Row, node: Node, frames: dict[str, Node]) -> None:
    if row.label == "LU" and "frame" in row.cells:
        key = f"{node['resource']}:{row.cells['frame'].removeprefix(node['resource'] + ':')}"
        joining.move(node, frames.get(key) or finding.node(node.draft, key, "Frame"), {})


def _rename(row: _Row, node: Node, _frames: dict[str, Node]) -> None:
    if row.label != "Annotation" and (column := NAME_COLUMNS[row.label]) in row.cells:
        if node.deleted:
            raise FramelexError("This LU has a namesake in its new frame. Rename it first, and move it afterwards.")
        values.assign(node, "name", row.cells[column])
