"""A resource as a writer takes it: the lexicon at hand, and the corpus as a stream."""

from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from framelex.records import (
    FE,
    LU,
    About,
    Addition,
    Annotation,
    Document,
    Edge,
    FERelation,
    Frame,
    FrameRelation,
    Paraphrase,
    Resource,
    Run,
    SchemaLabel,
    SemType,
    Sentence,
    SourceLink,
    UsingClass,
)

Losses = Counter[str]
"""What a format could not hold, and how many: {"semantic types": 109}."""


class Passage(NamedTuple):
    """A document's sentences in their order, or one sentence that is in no document, each with its annotations."""

    document: Document | None
    sentences: list[tuple[Sentence, list[Annotation]]]


@dataclass
class Content:
    """Everything is in the order in which it came into the lexicon."""

    name: str
    about: About
    passages: Callable[[], Iterator[Passage]]
    """The documents, and then the other sentences. Each call reads them anew."""
    semtypes: dict[str, SemType] = field(default_factory=dict)
    frames: dict[str, Frame] = field(default_factory=dict)
    fes: dict[str, FE] = field(default_factory=dict)
    lus: dict[str, LU] = field(default_factory=dict)
    frame_relations: list[FrameRelation] = field(default_factory=list)
    fe_relations: list[FERelation] = field(default_factory=list)
    source_links: list[SourceLink] = field(default_factory=list)
    runs: list[Run] = field(default_factory=list)
    edges: list[Edge] = field(default_factory=list)
    additions: list[Addition] = field(default_factory=list)
    using_classes: list[UsingClass] = field(default_factory=list)
    paraphrases: list[Paraphrase] = field(default_factory=list)
    schema_labels: dict[int, list[SchemaLabel]] = field(default_factory=dict)
    """By the key of their sentence."""

    @classmethod
    def of(cls, resource: Resource) -> Content:
        """A resource straight from its files, all of it in memory."""
        documents: dict[str | None, Passage] = {}
        loose: list[Passage] = []
        annotations: dict[int, list[Annotation]] = {}
        about = About(resource.language, resource.title, resource.licence)
        content = cls(resource.name, about, lambda: iter([*documents.values(), *loose]))
        for record in resource.records():
            match record:
                case About():
                    about.complete(record)
                case Document():
                    documents[record.key] = Passage(record, [])
                case Sentence():
                    if record.document is None:
                        loose.append(Passage(None, []))
                    passage = documents.get(record.document) or loose[-1]
                    passage.sentences.append((record, annotations.setdefault(record.key, [])))
                case Annotation():
                    annotations[record.sentence].append(record)
                case _:
                    content.add(record)
        return content

    def add(self, record: object) -> None:
        match record:
            case SemType():
                self.semtypes[record.key] = record
            case Frame():
                self.frames[record.key] = record
            case FE():
                self.fes[record.key] = record
            case LU():
                self.lus[record.key] = record
            case FrameRelation():
                self.frame_relations.append(record)
            case FERelation():
                self.fe_relations.append(record)
            case SourceLink():
                self.source_links.append(record)
            case Run():
                self.runs.append(record)
            case Edge():
                self.edges.append(record)
            case Addition():
                self.additions.append(record)
            case UsingClass():
                self.using_classes.append(record)
            case Paraphrase():
                self.paraphrases.append(record)
            case SchemaLabel():
                self.schema_labels.setdefault(record.sentence, []).append(record)

    def items(self) -> list[SemType | Frame | FE | LU]:
        """Each after those that it belongs to."""
        return [*self.semtypes.values(), *self.frames.values(), *self.fes.values(), *self.lus.values()]

    def statements(self) -> list[FrameRelation | FERelation | SourceLink]:
        return [*self.frame_relations, *self.fe_relations, *self.source_links]

    def lexicon_losses(self) -> Losses:
        """What is lost by a format that holds only annotated sentences."""
        items: tuple[Frame | FE | LU, ...] = (*self.frames.values(), *self.fes.values(), *self.lus.values())
        return +Counter(
            {
                "definitions": sum(bool(item.definition) for item in items),
                "core types": sum(bool(fe.core_type) for fe in self.fes.values()),
                "semantic types": len(self.semtypes),
                "frame relations": len(self.frame_relations),
                "FE relations": len(self.fe_relations),
            }
        )
