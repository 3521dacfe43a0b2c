"""A resource as tables, under headings that the reader knows."""

from collections.abc import Callable, Iterable, Iterator
from itertools import count
from typing import NamedTuple

from framelex.content import Content, Losses
from framelex.records import FE, LU, Span

Cell = str | int | None
Cells = tuple[Cell, ...]


class Layout(NamedTuple):
    headings: str
    rows: Callable[[Content, Losses], Iterable[Cells]]
    size: Callable[[Content], int] | None
    """None where it takes reading the corpus to tell."""


def _name(item: FE | LU) -> str:
    """With its number, where the source repeats a name."""
    return item.key[len(item.frame) + 1 :] if item.key.startswith(f"{item.frame}/{item.name}~") else item.name


def _frames(content: Content, _: Losses) -> Iterator[Cells]:
    for frame in content.frames.values():
        yield frame.key, frame.status, frame.definition, frame.source_id


def _fes(content: Content, _: Losses) -> Iterator[Cells]:
    for fe in content.fes.values():
        yield fe.frame, _name(fe), fe.core_type, fe.definition, fe.source_id


def _lus(content: Content, _: Losses) -> Iterator[Cells]:
    for lu in content.lus.values():
        yield lu.frame, _name(lu), lu.lemma, lu.pos, lu.definition, lu.status, lu.incorporated_fe, lu.source_id


def _relations(content: Content, _: Losses) -> Iterator[Cells]:
    for edge in content.frame_relations:
        yield edge.start, edge.type, edge.end, edge.source_id


def _fe_relations(content: Content, _: Losses) -> Iterator[Cells]:
    for edge in content.fe_relations:
        start, end = content.fes[edge.start], content.fes[edge.end]
        yield start.frame, _name(start), edge.type, end.frame, _name(end), edge.relation, edge.source_id


def _links(content: Content, _: Losses) -> Iterator[Cells]:
    for link in content.source_links:
        fes: Cells = (link.member, link.to_member)
        lus: Cells = (None, None)
        if f"{link.frame}/{link.member}" in content.lus:
            fes, lus = lus, fes
        yield link.frame, fes[0], lus[0], link.kind, link.to_resource, link.to_frame, fes[1], lus[1]


def _offsets(spans: list[Span]) -> Cells:
    if len(spans) == 1:
        return spans[0]
    return tuple(" ".join(str(span[side]) for span in spans) or None for side in (0, 1))


def _annotations(content: Content, losses: Losses) -> Iterator[Cells]:
    """A row for each role, and one for an annotation without roles or a sentence without annotations."""
    sentence_numbers, numbers = count(1), count(1)
    for document, sentences in content.passages():
        place = (document.name, document.split) if document else (None, None)
        for sentence, annotations in sentences:
            head: Cells = (*place, next(sentence_numbers), sentence.source_id, sentence.text)
            if not annotations:
                yield head
            for one in annotations:
                lu = content.lus[one.lu]
                row = (*head, next(numbers), one.source_id, one.status, lu.frame, _name(lu), one.target)
                row += _offsets(one.spans)
                fills = [
                    fill
                    for fill in one.fills
                    if fill.sentence in (None, one.sentence) and (fill.spans or fill.null_instantiation)
                ]
                losses["roles filled in another sentence, or not at all"] += len(one.fills) - len(fills)
                if not fills:
                    yield row
                for fill in fills:
                    gfs, pts = ("|".join(labels) if labels else None for labels in (fill.gfs, fill.pts))
                    role = _name(content.fes[fill.fe]), fill.text, *_offsets(fill.spans)
                    yield *row, *role, gfs, pts, fill.null_instantiation, fill.rank


LAYOUTS = {
    "lus": Layout("frame lu lemma pos definition status incorporated_fe id", _lus, lambda content: len(content.lus)),
    "frames": Layout("frame status definition id", _frames, lambda content: len(content.frames)),
    "fes": Layout("frame fe core_type definition id", _fes, lambda content: len(content.fes)),
    "relations": Layout("frame relation to_frame id", _relations, lambda content: len(content.frame_relations)),
    "fe_relations": Layout(
        "frame fe relation to_frame to_fe binding_of id", _fe_relations, lambda content: len(content.fe_relations)
    ),
    "links": Layout(
        "frame fe lu kind to_resource to_frame to_fe to_lu", _links, lambda content: len(content.source_links)
    ),
    "annotations": Layout(
        "document split sentence_no sentence_id sentence annotation_no annotation_id status frame lu target start end "
        "fe filler fe_start fe_end gf pt null_instantiation rank",
        _annotations,
        None,
    ),
}
