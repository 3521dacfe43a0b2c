"""Read three layouts: Latvian FrameNet's, CoNLL-2009 as open-sesame has it, and that of any-language frames."""

import re
from collections.abc import Iterator
from typing import NamedTuple

import orjson

from framelex.errors import SourceError
from framelex.loaders.conll.blocks import Block, blocks
from framelex.loaders.conll.phrases import Phrases
from framelex.loaders.corpus_builder import CorpusBuilder, Role, is_frame, lu_name
from framelex.loaders.files import File
from framelex.loaders.formats import Options
from framelex.loaders.tokens import merge_spans
from framelex.loaders.xml import source_id
from framelex.records import Document, Record, Span, words

NO_POS = ".unk"
"""open-sesame needs a dot in every LU's name."""
_EMPTY = ("_", "", "-")
_NO_ROLE = (*_EMPTY, "O")
_FIRST_ROW = re.compile(r"(?:[ \t]*(?:#.*|1-\d+\t.*)?\n)*+ *(1\t.*)")
_SPLIT = re.compile(r"(?:^|[._-])(train|dev|test)(?:[._-]|$)")
_BIOS = re.compile(r"[BIES]-.+")


class _Layout(NamedTuple):
    """Columns from 0. Where there are two, the second holds a tagger's guess, which counts if the first is empty."""

    lemma: tuple[int, int]
    pos: tuple[int, int]
    head: tuple[int, int]
    deprel: tuple[int, int]
    mark: int
    """FILLPRED. The frame follows it, and then the roles."""


_LATVIAN = _Layout((2, 2), (3, 3), (6, 6), (7, 7), 9)
_CONLL_2009 = _Layout((2, 3), (4, 5), (8, 9), (10, 11), 12)


def recognises(file: File) -> bool:
    match = _FIRST_ROW.match(re.sub("\r\n?", "\n", file.head()))
    row = match[1].rstrip().split("\t") if match else []
    if len(row) == 5:
        return row[4].startswith("{") and row[4].endswith("}")
    # A table without headings may start with 1 too, but it does not write its empty cells as underscores.
    return len(row) >= 11 and ("_" in row or (row[9] == "Y" and row[6].isdecimal()))


def read(files: list[File], options: Options) -> Iterator[Record]:
    builder = CorpusBuilder(options.language)
    for file in files:
        if file.name.endswith(".invalid"):
            builder.remark("file", "it ends in .invalid, which marks a rejected sentence", file.name)
            continue
        documents: list[Document] = []
        block = None
        for block in blocks(file, options.encoding):
            _check_widths(block)
            if len(block.rows[0]) == 5:
                _read_any_language(builder, block)
            else:
                layout = _layout(block)
                if layout is _CONLL_2009 and not documents and (split := _SPLIT.search(file.stem)):
                    documents.append(builder.document(file.stem, split=split[1]))
                _read_columns(builder, block, layout, documents[0] if documents else None)
            yield from builder.drain()
        if block is None:
            raise SourceError("not a CoNLL file: it has no line with a word.", file=file.place)
    yield from builder.drain()


def _check_widths(block: Block) -> None:
    width = len(block.rows[0])
    if width != 5 and width < 11:
        cause = f"{width} columns, where a CoNLL file with frames has 5 (any-language frames), 12 (Latvian) or 15."
        raise block.error(0, cause)
    for index, row in enumerate(block.rows):
        if len(row) != width:
            raise block.error(index, f"{len(row)} columns, where the sentence's first line has {width}.")


def _layout(block: Block) -> _Layout:
    return _LATVIAN if len(block.rows[0]) < 14 or any(row[9] == "Y" for row in block.rows) else _CONLL_2009


def _read_any_language(builder: CorpusBuilder, block: Block) -> None:
    text, spans = block.text_and_spans()
    sentence = builder.sentence(text, block.file.stem, extra={"tokens": [list(span) for span in spans]})
    for index, (_, _, lemma, frame, written) in enumerate(block.rows):
        try:
            heads = orjson.loads(written).items()
        except orjson.JSONDecodeError, AttributeError:
            raise block.error(index, 'the fifth column is not roles in JSON, such as {"Agent": "1"}.') from None
        if frame in _EMPTY and not heads:
            continue
        place = f"{block.file.name}, line {block.lines[index]}"
        roles = []
        for name, value in heads:
            numbers = [int(number) for number in re.findall(r"-?\d{1,9}", str(value).replace("-", " -"))]
            if numbers and all(0 < number <= len(spans) for number in numbers):
                roles.append(Role(name, merge_spans(text, [spans[number - 1] for number in numbers])))
            else:
                builder.remark("role", "it is not on a word of the sentence", place)
        frame = "" if frame in _EMPTY else frame
        builder.annotate(sentence, frame, None if lemma in _EMPTY else lemma, [spans[index]], roles, place=place)


def _read_columns(builder: CorpusBuilder, block: Block, layout: _Layout, document: Document | None) -> None:
    rows, mark = block.rows, layout.mark
    targets = []
    for target, column in _targets(block, mark):
        if is_frame(frame := rows[target[0]][mark + 1]):
            targets.append((target, column))
        else:
            builder.remark("annotation", f"{frame} is no frame", block.place)
    if not targets:
        if all(row[mark + 1] in _EMPTY for row in rows):
            builder.remark("block", "it has no target with a frame", block.place)
        return

    text, spans = block.text_and_spans()
    heads = _heads(block, layout)
    lemmas, tags = _values(rows, layout.lemma), _values(rows, layout.pos)
    id_ = source_id(block.comments.get("sent_id"))
    sentence = builder.known_sentence(text, id_, document)
    if not sentence:
        columns = zip(spans, lemmas, tags, heads, _values(rows, layout.deprel), strict=True)
        tokens = [[*span, *rest] for span, *rest in columns]
        sentence = builder.sentence(text, id_, document, {"tokens": tokens})

    for target, column in targets:
        first = target[0]
        lu = rows[first][mark].removesuffix(NO_POS)
        if rows[first][mark] in ("Y", *_EMPTY):
            lemma = " ".join(lemmas[index] or builder.lemma(words(text, [spans[index]])) for index in target)
            lu = lu_name(lemma, tags[first])
        labels = [(index, row[column]) for index, row in enumerate(rows) if column and row[column] not in _NO_ROLE]
        if any(_BIOS.fullmatch(label) for _, label in labels):
            roles = _bios_roles(block, labels, spans)
        else:
            roles = _head_roles(labels, text, spans, heads, target)
        target_spans = merge_spans(text, [spans[index] for index in target])
        builder.annotate(sentence, rows[first][mark + 1], lu, target_spans, roles, place=block.place)


def _targets(block: Block, mark: int) -> list[tuple[list[int], int | None]]:
    """The words of each target, and the column of its roles."""
    rows = block.rows
    marked = [index for index, row in enumerate(rows) if row[mark + 1] not in _EMPTY]
    columns = range(mark + 2, len(rows[0]))
    if not marked:
        return []
    if len(marked) == len(columns):
        return [([index], column) for index, column in zip(marked, columns, strict=True)]
    if len(columns) <= 1 and len({(rows[index][mark], rows[index][mark + 1]) for index in marked}) == 1:
        return [(marked, columns[0] if columns else None)]
    if not columns:
        return [([index], None) for index in marked]
    raise block.error(marked[0], f"the sentence has {len(marked)} targets but {len(columns)} role column(s).")


def _values(rows: list[list[str]], columns: tuple[int, int]) -> list[str | None]:
    first, second = columns
    return [None if (value := row[second if row[first] == "_" else first]) == "_" else value or None for row in rows]


def _heads(block: Block, layout: _Layout) -> list[int | None]:
    numbers: dict[str | None, int | None] = {str(number): number for number in range(len(block.rows) + 1)}
    numbers[None] = numbers["-"] = numbers["-1"] = None
    values = _values(block.rows, layout.head)
    try:
        return [numbers[value] for value in values]
    except KeyError as error:
        raise block.error(values.index(error.args[0]), f"the head {error} is not a word of the sentence.") from None


def _bios_roles(block: Block, labels: list[tuple[int, str]], spans: list[Span]) -> list[Role]:
    roles: dict[str, Role] = {}
    continues = None
    for index, label in labels:
        if not _BIOS.fullmatch(label):
            raise block.error(index, f"the role {label!r} does not start with B-, I- or S-, as the others do.")
        name = label[2:]
        pieces = roles.setdefault(name, Role(name, [])).spans
        start = pieces.pop()[0] if label[0] in "IE" and continues == (index, name) else spans[index][0]
        pieces.append((start, spans[index][1]))
        continues = index + 1, name
    return list(roles.values())


def _head_roles(
    labels: list[tuple[int, str]], text: str, spans: list[Span], heads: list[int | None], target: list[int]
) -> list[Role]:
    marked: dict[str, list[int]] = {}
    for index, label in labels:
        marked.setdefault(label, []).append(index)
    phrases = Phrases(text, spans, heads, target, [index for index, _ in labels])
    return [
        Role(
            name,
            merge_spans(text, [span for index in indexes for span in phrases.of(index)]),
            extra={"heads": [list(spans[index]) for index in indexes]},
        )
        for name, indexes in marked.items()
    ]
