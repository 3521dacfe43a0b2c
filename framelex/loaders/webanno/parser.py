"""A WebAnno TSV 3 file as its sentences, and the annotations of its span and relation layers."""

import re
from bisect import bisect_left
from collections.abc import Sequence
from dataclasses import dataclass, field

from framelex.errors import SourceError
from framelex.loaders.files import File
from framelex.loaders.webanno.syntax import LEMMA, POS, split, unescape, utf16_offsets
from framelex.records import Span

FORMAT = re.compile(r"\s*#FORMAT=WebAnno TSV 3")
_LAYER = re.compile(r"#T_(SP|RL|CH)=(.+)")
_UNIT = re.compile(r"\d+-\d+(\.\d+)?\t(\d{1,12})-(\d{1,12})\t")
_NUMBERED = re.compile(r"(.*)\[(\d+(?:_\d+)?)\]", re.DOTALL)


@dataclass(slots=True, eq=False)
class Mark:
    """An annotation of a layer, with its features as they are written."""

    line: int
    unit: str
    values: list[str]
    number: str | None
    spans: dict[int, Span] = field(default_factory=dict)
    """By the index of the sentence: it may run on into the next."""


@dataclass
class Layer:
    kind: str
    name: str
    features: list[str]
    marks: list[Mark] = field(default_factory=list)
    found_by: dict[str, Mark] = field(default_factory=dict)
    """By number, and by the ID of each token that it is the first on."""

    def find(self, unit: str, number: str | None) -> Mark | None:
        return self.found_by.get(number if number and number != "0" else unit)


@dataclass(slots=True)
class Text:
    id: str | None
    text: str
    tokens: list[Span] = field(default_factory=list)
    lemmas: dict[Span, str | None] = field(default_factory=dict)
    tags: dict[Span, str | None] = field(default_factory=dict)


def value_of(written: str) -> str | None:
    return None if written in ("_", "*", "") else unescape(written)


def numbered(value: str) -> tuple[str, str | None]:
    """A value and the number that tells stacked or long annotations apart: "Motion[3]"."""
    match = _NUMBERED.fullmatch(value) if value.endswith("]") else None
    return (match[1], match[2]) if match else (value, None)


class Table:
    def __init__(self, file: File, encoding: str) -> None:
        self.file = file
        self.layers: list[Layer] = []
        self.sentences: list[Text] = []
        self._offsets: Sequence[int] = ()
        """The offset in the file of each character of the current sentence."""
        self._width = 3
        id_, lines = None, []
        with file.text(encoding) as stream:
            if not FORMAT.match(file.head()):
                raise self.error(1, 'not WebAnno TSV 3, which starts with "#FORMAT=WebAnno TSV 3".')
            for number, line in enumerate(stream, 1):
                line = line.lstrip("\ufeff").rstrip("\n")
                if line.startswith("#Text="):
                    lines.append(unescape(line[6:].rstrip("\t")))
                elif line.startswith("#Sentence.id="):
                    id_ = unescape(line.partition("=")[2].strip())
                elif layer := _LAYER.match(line):
                    name, *features = layer[2].strip().split("|")
                    self.layers.append(Layer(layer[1], name, [name for name in features if name] or [""]))
                    self._width += len(self.layers[-1].features)
                elif unit := _UNIT.match(line):
                    if lines:
                        self._start_sentence(id_, "\n".join(lines), int(unit[2]))
                        id_, lines = None, []
                    self._read_unit(number, line.split("\t"), unit)
                elif line.strip() and line[0] != "#":
                    raise self.error(number, 'expected a token\'s number and offsets, such as "1-1", a tab and "0-3".')

    def error(self, line: int, cause: str) -> SourceError:
        return SourceError(cause, file=self.file.place, line=line)

    def _start_sentence(self, id_: str | None, text: str, first_token: int) -> None:
        self.sentences.append(Text(id_, text))
        self._offsets = utf16_offsets(text, first_token - len(text) + len(text.lstrip()))

    def _read_unit(self, line: int, cells: list[str], unit: re.Match[str]) -> None:
        if not self.sentences:
            raise self.error(line, 'a token comes before the first "#Text=" line.')
        if len(cells) < self._width:
            raise self.error(line, f"{len(cells)} columns, where the layers in the header need {self._width}.")
        span = self._span(line, unit, cells[2])
        if not unit[1]:
            self.sentences[-1].tokens.append(span)
        column = 3
        for layer in self.layers:
            own = cells[column : (column := column + len(layer.features))]
            if layer.kind == "CH" or own.count("_") == len(own):
                continue
            if layer.name in (LEMMA, POS):
                written = own[layer.features.index("PosValue") if "PosValue" in layer.features else 0]
                values = self.sentences[-1].lemmas if layer.name == LEMMA else self.sentences[-1].tags
                values[span] = value_of(numbered(split(written.strip(), "|")[0])[0])
            else:
                self._read_marks(layer, line, cells[0], own, span)

    def _span(self, line: int, unit: re.Match[str], written: str) -> Span:
        """Scripts often count offsets in another way than Java does, so where they miss the token, it is looked for."""
        sentence, forms = self.sentences[-1], (unescape(written), written)
        start, end = bisect_left(self._offsets, int(unit[2])), bisect_left(self._offsets, int(unit[3]))
        before = sentence.tokens[-1] if sentence.tokens else (0, 0)
        earliest = before[0] if unit[1] else before[1]
        if earliest <= start and end <= len(sentence.text) and sentence.text[start:end] in forms:
            return start, end
        for form in forms:
            if (start := sentence.text.find(form, earliest)) >= 0:
                return start, start + len(form)
        raise self.error(line, f'the token "{written}" is not in the text of its sentence.')

    def _read_marks(self, layer: Layer, line: int, unit: str, cells: list[str], span: Span) -> None:
        stacks = [split(cell.strip(), "|") for cell in cells]
        sentence = len(self.sentences) - 1
        for level in range(max(map(len, stacks))):
            values, number = [], None
            for index, stack in enumerate(stacks):
                value = stack[level] if level < len(stack) else "_"
                # The numbers in a column of slot targets are those of the targets.
                if not (index and layer.features[index - 1].startswith("ROLE_")):
                    value, found = numbered(value)
                    number = number or found
                values.append(value)
            mark = layer.found_by.get(number) if number and layer.kind == "SP" else None
            if not mark:
                mark = Mark(line, unit, values, number)
                layer.marks.append(mark)
                if number:
                    layer.found_by[number] = mark
            layer.found_by.setdefault(unit, mark)
            start, end = mark.spans.get(sentence, span)
            mark.spans[sentence] = min(start, span[0]), max(end, span[1])
