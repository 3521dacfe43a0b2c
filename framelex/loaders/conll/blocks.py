"""A CoNLL file as blocks of rows, and a block as a text with tokens."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from framelex.errors import SourceError, place
from framelex.loaders.files import File
from framelex.loaders.tokens import join_forms
from framelex.records import Span

_RANGE_OR_EMPTY_NODE = re.compile(r"(\d{1,6})([-.])(\d{1,6})")


@dataclass(slots=True)
class Block:
    file: File
    rows: list[list[str]] = field(default_factory=list)
    lines: list[int] = field(default_factory=list)
    comments: dict[str, str] = field(default_factory=dict)
    contractions: dict[int, tuple[int, str]] = field(default_factory=dict)
    """By the index of its first word: how many words a form such as "zum" stands for, and the form."""

    @property
    def place(self) -> str:
        return place(self.file.name, self.lines[0])

    def error(self, index: int, cause: str) -> SourceError:
        return SourceError(cause, file=self.file.place, line=self.lines[index])

    def text_and_spans(self) -> tuple[str, list[Span]]:
        """The text of the comment if the words are found in it, and otherwise the words with spaces between them."""
        text = self.comments.get("text", "")
        spans: list[Span] = []
        end = 0
        while len(spans) < len(self.rows):
            index = len(spans)
            count, form = self.contractions.get(index) or (1, self.rows[index][1])
            if count > 1 and "".join(row[1] for row in self.rows[index : index + count]) == form:
                count, form = 1, self.rows[index][1]
            if (start := text.find(form, end)) < 0:
                return join_forms((row[1], "SpaceAfter=No" not in row[2:]) for row in self.rows)
            end = start + len(form)
            spans += [(start, end)] * count
        return text, spans[: len(self.rows)]


def blocks(file: File, encoding: str) -> Iterator[Block]:
    """The blocks that have words. Their rows are numbered from 1 and have a word each."""
    block = Block(file)
    with file.text(encoding) as stream:
        for number, line in enumerate(stream, 1):
            row = line.rstrip().split("\t")
            if row[0] != str(len(block.rows) + 1):
                line = line.lstrip("\ufeff").strip()
                row = line.split("\t")
                if block.rows and (not line or line[0] == "#" or row[0] == "1"):
                    yield block
                    block = Block(file)
                if not line or _is_note(block, line, row):
                    continue
            block.rows.append(row)
            block.lines.append(number)
            if len(row) < 2 or row[0] != str(len(block.rows)) or not row[1]:
                raise block.error(
                    -1, f"not a CoNLL line: expected the number {len(block.rows)}, a tab and a word, not {line[:40]!r}."
                )
    if block.rows:
        yield block


def _is_note(block: Block, line: str, row: list[str]) -> bool:
    """Take in a line that is not a word: a comment, a contraction or an empty node."""
    if line[0] == "#":
        name, _, value = line[1:].partition("=")
        block.comments[name.strip()] = value.strip()
        return True
    if len(row) < 2 or not (match := _RANGE_OR_EMPTY_NODE.fullmatch(row[0])):
        return False
    if match[2] == "-" and row[1]:
        block.contractions[len(block.rows)] = max(int(match[3]) - int(match[1]) + 1, 1), row[1]
    return True
