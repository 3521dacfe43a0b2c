"""Write frames as INCEpTION's built-in SemPred layer, whose slots link to the roles' words on its SemArg layer."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import count, groupby
from pathlib import Path

from framelex.content import Content, Losses, Passage
from framelex.loaders import corpus_losses as lost
from framelex.loaders.tokens import Token, covered, cut_tokens, printable, span_edges
from framelex.loaders.webanno.reader import name_from_tokens
from framelex.loaders.webanno.syntax import (
    LEMMA,
    POS,
    SEM_ARG,
    SEM_PRED,
    TARGET_ROLE,
    escape_text,
    escape_value,
    utf16_offsets,
)
from framelex.records import Annotation, Sentence

SENTENCES_IN_A_FILE = 1000
"""Of those that are in no document. INCEpTION is slow with long documents."""
_CANNOT_HOLD = (lost.SPLITS, lost.NULL_ROLES, lost.SYNTAX, lost.STATUSES, lost.CONTROL_CHARACTERS)
_HEADER = f"""#FORMAT=WebAnno TSV 3.3
#T_SP={POS}|PosValue
#T_SP={LEMMA}|value
#T_SP={SEM_ARG}|
#T_SP={SEM_PRED}|ROLE_{SEM_PRED}:arguments_{SEM_ARG}Link|{SEM_ARG}|category

"""


def write(content: Content, path: Path) -> Losses:
    losses: Losses = Counter()
    if path.suffix:
        _File(content, losses).write(path, lost.counted_passages(content, losses, lost.DOCUMENTS, *_CANNOT_HOLD))
        return +losses
    path.mkdir()
    loose = count()

    def batch(passage: Passage) -> tuple[str, str]:
        if passage.document:
            return passage.document.name, passage.document.key
        return f"sentences-{next(loose) // SENTENCES_IN_A_FILE + 1:03}", ""

    names: Counter[str] = Counter()
    for (name, _), passages in groupby(lost.counted_passages(content, losses, *_CANNOT_HOLD), batch):
        name = re.sub(r"[^\w.-]", "_", name).lstrip(".")[:60] or "document"
        names[name.casefold()] += 1
        repeat = names[name.casefold()]
        _File(content, losses).write(path / (f"{name}~{repeat}.tsv" if repeat > 1 else f"{name}.tsv"), passages)
    return +losses


class _Rows:
    """A sentence's tokens, and what is stacked on each."""

    def __init__(self, sentence: Sentence, tokens: list[Token], number: int) -> None:
        self.sentence, self.tokens, self.number = sentence, tokens, number
        self.arguments: dict[range, int] = {}
        self.predicates: dict[int, list[tuple[str, str, str]]] = {}


class _File:
    def __init__(self, content: Content, losses: Losses) -> None:
        self.content, self.losses = content, losses
        self._sentence_numbers, self._numbers = count(1), count(1)
        self._offset = 0

    def write(self, path: Path, passages: Iterable[Passage]) -> None:
        with path.open("w", encoding="utf-8", newline="\n") as stream:
            stream.write(_HEADER)
            for passage in passages:
                # The blank line comes before a sentence, since INCEpTION refuses one at the end of the file.
                stream.writelines(f"\n{block}" for block in self._blocks(passage))

    def _blocks(self, passage: Passage) -> Iterator[str]:
        edges = span_edges(passage)
        rows: dict[int, _Rows] = {}
        for sentence, annotations in passage.sentences:
            if tokens := cut_tokens(sentence, edges[sentence.key]):
                rows[sentence.key] = _Rows(sentence, tokens, next(self._sentence_numbers))
            else:
                self.losses.update({"sentences without words": 1, "annotations on no word": len(annotations)})
        for sentence, annotations in passage.sentences:
            if sentence.key in rows:
                self._name_lus(rows[sentence.key].tokens, annotations)
                for annotation in annotations:
                    self._stack(annotation, rows)
        return map(self._block, rows.values())

    def _name_lus(self, tokens: list[Token], annotations: list[Annotation]) -> None:
        """Put each LU's lemma and part of speech on a token of its target. Short targets have less choice."""
        targets = [[index for span in item.spans for index in covered(tokens, span)] for item in annotations]
        taken: set[int] = set()
        for target, annotation in sorted(zip(targets, annotations, strict=True), key=lambda pair: len(pair[0])):
            lu = self.content.lus[annotation.lu]
            if taken.isdisjoint(target) and name_from_tokens([tokens[index] for index in target]) != lu.name:
                for index in target:
                    lemma, pos = (lost.written_lemma(lu), lu.pos) if index == target[0] else (None, None)
                    tokens[index] = tokens[index]._replace(lemma=lemma, pos=pos)
            taken.update(target)
            self.losses["LU names on a target"] += name_from_tokens([tokens[index] for index in target]) != lu.name

    def _stack(self, annotation: Annotation, rows: dict[int, _Rows]) -> None:
        own = rows[annotation.sentence]
        target: list[range] = []
        for run in filter(None, (covered(own.tokens, span) for span in annotation.spans)):
            target.append(range(target.pop().start, run.stop) if target and target[-1].stop == run.start else run)
        if not target:
            self.losses["annotations on no word"] += 1
            return
        slots = [(TARGET_ROLE, own, run) for run in target[1:]]
        for fill in annotation.fills:
            if not (home := own if fill.sentence is None else rows.get(fill.sentence)):
                self.losses["roles in another document"] += 1
                continue
            runs = [run for span in fill.spans if (run := covered(home.tokens, span))]
            self.losses["roles on no word"] += bool(fill.spans and not runs)
            slots += [(self.content.fes[fill.fe].name, home, run) for run in runs]
        links = []
        for _, home, run in slots:
            if run not in home.arguments:
                home.arguments[run] = next(self._numbers)
            links.append(f"{home.number}-{run.start + 1}[{home.arguments[run]}]")
        number = next(self._numbers)
        roles = ";".join(_cell(name) for name, _, _ in slots) or "_"
        frame = _cell(self.content.frames[self.content.lus[annotation.lu].frame].name)
        cells = f"{roles}[{number}]", ";".join(links) or "*", f"{frame}[{number}]"
        for index in target[0]:
            own.predicates.setdefault(index, []).append(cells)

    def _block(self, rows: _Rows) -> str:
        # INCEpTION places the text at the first token's offset, so it cannot start with a space.
        text, first = printable(rows.sentence.text), rows.tokens[0].start
        offsets = utf16_offsets(text[first:], self._offset)
        self._offset = offsets[-1] + 1
        arguments: dict[int, list[str]] = {}
        for run, number in rows.arguments.items():
            for index in run:
                arguments.setdefault(index, []).append(f"*[{number}]")
        lines = [f"#Text={escape_text(text[first:])}\n"]
        if rows.sentence.source_id is not None:
            lines.insert(0, f"#Sentence.id={escape_text(printable(str(rows.sentence.source_id)))}\n")
        for index, (start, end, lemma, pos, _, _) in enumerate(rows.tokens):
            stack = rows.predicates.get(index)
            predicates = "\t".join(map("|".join, zip(*stack, strict=True))) if stack else "_\t_\t_"
            lines.append(
                f"{rows.number}-{index + 1}\t{offsets[start - first]}-{offsets[end - first]}\t"
                f"{_cell(text[start:end])}\t{_cell(pos)}\t{_cell(lemma)}\t"
                f"{'|'.join(arguments.get(index, '_'))}\t{predicates}\t\n"
            )
        return "".join(lines)


def _cell(value: str | None) -> str:
    if not value:
        return "_"
    return value if value.isalnum() else escape_value(printable(value))
