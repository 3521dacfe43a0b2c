"""Merge a release's relations, semantic types and links with the team's."""

from framelex import records
from framelex.lexicon import properties
from framelex.lexicon.editing import guards, relating
from framelex.lexicon.editing.draft import Edge, Node
from framelex.lexicon.editing.guards import RELATIONS
from framelex.lexicon.releases import baseline
from framelex.lexicon.releases.baseline import Statement
from framelex.lexicon.releases.merge import DROPPED, Merge

_OF_LINK = ("kind", "toResource", "toFrame", "member", "toMember")
_TYPING = ("HAS_SEMTYPE", "SUBTYPE_OF")


def take(merge: Merge) -> None:
    said: dict[Statement, records.Record] = {}
    stating: list[records.Record] = [*merge.release.records(), *merge.release.edges]
    for record in stating:
        said |= dict.fromkeys(baseline.statements(record, merge.ids), record)
    merge.new.statements += said
    before, current = set(merge.old.statements), {item.id for item in merge.new.items}
    # A relation goes after its bindings, and comes before them.
    for statement in sorted(merge.old.statements, key=lambda statement: statement[1] != "BINDS_TO"):
        if statement in said or merge.is_mixed:
            continue
        if statement[1] in _TYPING and statement[0] not in current:
            merge.new.statements.append(statement)
        else:
            _drop(merge, statement)
    for statement in sorted(said, key=lambda statement: statement[1] == "BINDS_TO"):
        if statement not in before and (start := merge.draft.get(statement[0])) and not _edges(merge, statement):
            _add(merge, start, statement, said[statement])


def _edges(merge: Merge, statement: Statement) -> list[Edge]:
    if not (start := merge.draft.get(statement[0])):
        return []
    if not statement[1]:
        links = start.out("HAS_SOURCE_LINK")
        return [edge for edge in links if tuple(edge.end[name] for name in _OF_LINK) == statement[2:]]
    is_own = start.label == "Frame" and statement[1] not in (*RELATIONS, *_TYPING)
    edges = start.out("RELATED_TO" if is_own else statement[1])
    return [edge for edge in edges if (edge.name, edge.end["id"], edge["relation"]) == statement[1:]]


def _drop(merge: Merge, statement: Statement) -> None:
    for edge in _edges(merge, statement):
        if not statement[1]:
            merge.draft.delete([edge.end])
        elif edge.type in RELATIONS and guards.bindings_of(edge):
            merge.conflict(edge, "relation", "has bindings", DROPPED)
        else:
            merge.draft.disconnect(edge)


def _add(merge: Merge, start: Node, statement: Statement, record: records.Record) -> None:
    draft, type_ = merge.draft, statement[1]
    if isinstance(record, records.SourceLink):
        link = draft.create("SourceLink", resource=start["resource"], **properties.of_record(record))
        draft.connect(start, "HAS_SOURCE_LINK", link)
    elif not (end := draft.get(statement[2])):
        return
    elif isinstance(record, records.FrameRelation):
        edge = relating.connect_frames(start, type_, end, sourceId=record.source_id)
        if frames := guards.cycle(edge):
            draft.disconnect(edge)
            merge.conflict(edge, "relation", f"makes it a cycle: {' → '.join(map(str, frames))}", "added")
    elif isinstance(record, records.FERelation) and type_ == "BINDS_TO":
        edge = draft.connect(start, type_, end, {"relation": record.relation, "sourceId": record.source_id})
        if not guards.relation_of(edge):
            draft.disconnect(edge)
    else:
        draft.connect(start, type_, end, {"position": len(start.out(type_)) + 1 if type_ != "SUBTYPE_OF" else None})
