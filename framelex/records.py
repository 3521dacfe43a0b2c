"""Frames, FEs, LUs, annotations and links as plain values: what every file format is read into.

A resource is a stream of records in which nothing is referred to before it has come. Records refer to each other by
`key`, which is the graph's key without the resource's name. `extra` holds what a format has and the graph has no use
for, as anything that JSON can hold.
"""

import re
import unicodedata
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from typing import Any

from framelex.errors import FramelexError

Span = tuple[int, int]
"""Offsets in Unicode characters, as in a slice."""
SourceId = int | str | None
Extra = dict[str, Any] | None
Properties = dict[str, bool | int | float | str | list[bool | int | float | str]]

FRAME_RELATIONS = (
    "INHERITS_FROM",
    "USES",
    "SUBFRAME_OF",
    "PERSPECTIVE_ON",
    "PRECEDES",
    "CAUSATIVE_OF",
    "INCHOATIVE_OF",
    "SEE_ALSO",
    "METAPHOR_OF",
    "REFRAMED_FROM",
)
HIERARCHIES = ("INHERITS_FROM", "SUBFRAME_OF", "PERSPECTIVE_ON", "CAUSATIVE_OF", "INCHOATIVE_OF")
"""The relations that must have no cycle."""
FE_RELATIONS = ("BINDS_TO", "REQUIRES", "EXCLUDES")
FRAME_STATUSES = ("defined", "borrowed", "dummy")
CORE_TYPES = ("Core", "Core-Unexpressed", "Peripheral", "Extra-Thematic")
LINK_KINDS = ("same", "modified", "merged", "split")
EDGE_TYPES = ("ALIGNS_WITH", "SIMILAR_TO", "REJECTED", "FITS", "RENDERED_AS")
USING_CLASSES = ("1", "2", "3a", "3b", "4")
"""Of Sikos (2023), §7.3.1. Class 3a has the minimal paraphrases."""
POLARITIES = ("positive", "negative", "neutral")
NOT_IN_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")
FORMULA = re.compile(r"'*[=+\-@\t\r]")
"""The start of a cell that a spreadsheet computes, after any apostrophes."""
NO_SCHEMA = "NONE"
"""The label of a sentence that has no image schema."""
SEVERAL_LANGUAGES = "mul"
SELF = "$self"
BERKELEY = "FrameNet"
"""The `release` of a Berkeley FrameNet starts with this word, and its version follows where that is known."""


@dataclass(slots=True)
class About:
    """What the files say of the resource itself. A stream starts with one, and a later one may add to it."""

    language: str | None = None
    title: str | None = None
    licence: str | None = None
    release: str | None = None
    based_on: str | None = None
    source: str | None = None
    extra: Extra = None

    def complete(self, later: About) -> None:
        """Take from a later record what this one does not say."""
        for name in ("language", "title", "licence", "release", "based_on", "source"):
            setattr(self, name, getattr(self, name) or getattr(later, name))
        self.extra = {**(later.extra or {}), **(self.extra or {})} or None


@dataclass(slots=True)
class SemType:
    key: str
    name: str
    definition: str | None = None
    source_id: SourceId = None
    supertypes: list[str] = field(default_factory=list)
    extra: Extra = None


@dataclass(slots=True)
class Frame:
    key: str
    name: str
    status: str = "defined"
    definition: str | None = None
    source_id: SourceId = None
    semtypes: list[str] = field(default_factory=list)
    extra: Extra = None


@dataclass(slots=True)
class FE:
    key: str
    name: str
    frame: str
    core_type: str | None = None
    definition: str | None = None
    source_id: SourceId = None
    core_sets: list[int] = field(default_factory=list)
    """The numbers of the frame's core sets that it belongs to."""
    semtypes: list[str] = field(default_factory=list)
    extra: Extra = None


@dataclass(slots=True)
class LU:
    key: str
    name: str
    frame: str
    lemma: str
    pos: str | None = None
    definition: str | None = None
    status: str | None = None
    source_id: SourceId = None
    lexemes: list[str] = field(default_factory=list)
    incorporated_fe: str | None = None
    semtypes: list[str] = field(default_factory=list)
    extra: Extra = None


@dataclass(slots=True)
class FrameRelation:
    start: str
    type: str
    """One of FRAME_RELATIONS, or a type of the resource's own."""
    end: str
    source_id: SourceId = None


@dataclass(slots=True)
class FERelation:
    start: str
    type: str
    """BINDS_TO, REQUIRES or EXCLUDES."""
    end: str
    relation: str | None = None
    """The type of the frame relation that a binding belongs to."""
    source_id: SourceId = None


@dataclass(slots=True)
class UsingClass:
    start: str
    value: str
    """One of USING_CLASSES."""
    end: str


@dataclass(slots=True)
class SideCondition:
    kind: str
    start: list[str] = field(default_factory=list)
    """The roles that it is about in the paraphrase's first frame."""
    end: list[str] = field(default_factory=list)
    """And in its second."""
    languages: list[str] = field(default_factory=list)
    """With none, it holds for all."""


@dataclass(slots=True)
class Paraphrase:
    """What `start` says can be said with `end`. Frames have whole keys, except in a resource's own stream of records.

    There, its own frames have local keys. Two paraphrases are equal if they claim the same, whoever wrote them.
    """

    start: str
    end: str
    via: str | None = None
    """The helper frame of a paraphrase that is not minimal."""
    roles: list[tuple[str, str]] = field(default_factory=list)
    conditions: list[SideCondition] = field(default_factory=list)
    languages: list[str] = field(default_factory=list)
    origin: str = field(default="editor", compare=False)
    """editor, thesis or relation."""
    relation: str | None = field(default=None, compare=False)
    """The type of the frame relation that licenses it."""
    through: str | None = field(default=None, compare=False)
    """The parent of two sister frames."""
    source: str | None = None
    note: str | None = None
    id: int | None = field(default=None, compare=False)

    def __str__(self) -> str:
        return f"{self.start} → {self.end}"


@dataclass(slots=True)
class SourceLink:
    """A link that the source asserts to a frame of another resource, which need not be loaded."""

    frame: str
    kind: str
    to_resource: str
    """A resource's name, or a release such as "FrameNet 1.5"."""
    to_frame: str
    member: str | None = None
    """With `to_member`, the link is between two FEs or two LUs of these frames, which have these names."""
    to_member: str | None = None


@dataclass(slots=True)
class Run:
    """A job that scored this resource. The resource's own name is written as SELF, since a copy may get another."""

    key: str
    properties: Properties


@dataclass(slots=True)
class Edge:
    """An edge of the graph from an item of this resource to one of another, which need not be loaded."""

    start: str
    label: str
    """Frame, FE or LU. That holds for both ends, but FITS ends at a frame."""
    type: str
    """One of EDGE_TYPES."""
    to: str
    """A whole key. A paraphrase that is ruled out stays within its resource, whose name is then SELF."""
    properties: Properties = field(default_factory=dict)
    run: str | None = None


@dataclass(slots=True)
class Addition:
    """Properties that a job or a team has put on a frame, FE or LU."""

    item: str
    label: str
    properties: Properties


@dataclass(slots=True)
class Document:
    key: str
    name: str
    split: str | None = None
    source_id: SourceId = None
    extra: Extra = None


@dataclass(slots=True)
class Sentence:
    key: int
    text: str
    source_id: SourceId = None
    document: str | None = None
    position: int | None = None
    """Its place in the document, from 1."""
    extra: Extra = None


@dataclass(slots=True)
class Fill:
    """A role and its filler. A null-instantiated role has no spans."""

    fe: str
    spans: list[Span]
    text: str | None = None
    gfs: list[str] | None = None
    """The grammatical function of each span, empty where it has none."""
    pts: list[str] | None = None
    """The phrase type of each span, empty where it has none."""
    null_instantiation: str | None = None
    rank: int | None = None
    """The layer that it was annotated on, where that is not the first."""
    sentence: int | None = None
    """The sentence that the spans lie in, where that is not the annotation's own."""
    extra: Extra = None


@dataclass(slots=True)
class Annotation:
    lu: str
    sentence: int
    spans: list[Span]
    target: str
    fills: list[Fill] = field(default_factory=list)
    status: str | None = None
    source_id: SourceId = None
    extra: Extra = None


@dataclass(slots=True)
class SchemaLabel:
    """That a sentence expresses an image schema, as its source says."""

    schema: str
    sentence: int
    language: str | None = None
    """The sentence's, which in a collection of examples need not be the resource's."""
    metaphor: str | None = None
    source_frame: str | None = None
    """The name of the FrameNet frame that is the metaphor's source domain. The sentence is not annotated with it."""
    source: str | None = None
    status: str | None = None
    extra: Extra = None


@dataclass(slots=True)
class Remark:
    """Something for the summary of an import: `count` of `what` were left out, or treated as `why` says."""

    what: str
    why: str
    place: str | None = None
    count: int = 1
    left_out: bool = True


Record = (
    About
    | SemType
    | Frame
    | FE
    | LU
    | FrameRelation
    | FERelation
    | UsingClass
    | Paraphrase
    | SourceLink
    | Run
    | Edge
    | Addition
    | Document
    | Sentence
    | Annotation
    | SchemaLabel
    | Remark
)


@dataclass(frozen=True)
class Resource:
    """One FrameNet or corpus, ready for `Lexicon.add`. Its files are read anew each time `records` is called."""

    name: str
    language: str | None
    records: Callable[[], Iterator[Record]] = field(repr=False)
    source: str | None = None
    title: str | None = None
    licence: str | None = None
    based_on: str | None = None

    def __post_init__(self) -> None:
        if not re.fullmatch(r"\w[\w.+-]{0,63}", self.name):
            raise FramelexError(
                f'"{self.name}" cannot name a resource, since it starts every key. Use up to 64 letters, digits, '
                "hyphens, dots and underscores, as in fn17."
            )


def words(text: str, spans: Iterable[Span]) -> str:
    return " ".join([text[start:end] for start, end in spans])


def marked(text: str, spans: Iterable[Span]) -> str:
    """A sentence with some of its words between ⟦ and ⟧."""
    for start, end in sorted(spans, reverse=True):
        text = f"{text[:start]}⟦{text[start:end]}⟧{text[end:]}"
    return text


def spreadsheet_text(text: str) -> str:
    """Text for a cell of a CSV file, with an apostrophe where a spreadsheet would take it for a formula."""
    return f"'{text}" if FORMULA.match(text) else text


def clean_name(name: str) -> str:
    """A name as it is stored and looked up: trimmed, with its accents composed."""
    return unicodedata.normalize("NFC", name.strip())
