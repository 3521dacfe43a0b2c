"""Write CoNLL-2009 as open-sesame reads it: a block for each annotation, with its roles as BIOS tags."""

import re
from collections import Counter
from pathlib import Path

from framelex.content import Content, Losses
from framelex.loaders import corpus_losses as lost
from framelex.loaders.conll.reader import NO_POS
from framelex.loaders.tokens import Token, covered, cut_tokens, printable, span_edges
from framelex.records import Annotation

_CANNOT_HOLD = (
    *(lost.DOCUMENTS, lost.SPLITS, lost.NULL_ROLES, lost.SYNTAX, lost.STATUSES),
    *(lost.CONTROL_CHARACTERS, lost.SPACING),
)
_BREAK = re.compile(r"[^\S ]")


def write(content: Content, path: Path) -> Losses:
    losses: Losses = Counter()
    number = 0
    with path.open("w", encoding="utf-8", newline="\n") as stream:
        for passage in lost.counted_passages(content, losses, *_CANNOT_HOLD):
            edges = span_edges(passage)
            for sentence, annotations in passage.sentences:
                if not annotations:
                    losses["sentences without annotations"] += 1
                    continue
                tokens = cut_tokens(sentence, edges[sentence.key])
                starts = _word_columns(sentence.text, tokens, number)
                number += 1
                for annotation in annotations:
                    stream.write(_block(content, annotation, tokens, starts, losses))
    return +losses


def _cell(value: str | None) -> str:
    if not value:
        return "_"
    return value if value.isprintable() else _BREAK.sub(" ", printable(value))


def _word_columns(text: str, tokens: list[Token], number: int) -> list[str]:
    """The first twelve columns. open-sesame takes the guessed lemma, tag and tree, and has the sentence's number."""
    columns = []
    for index, (start, end, lemma, pos, head, deprel) in enumerate(tokens, 1):
        form, tag = _cell(text[start:end]), _cell(pos)
        joined = "SpaceAfter=No" if index < len(tokens) and tokens[index].start == end else "_"
        tree = f"_\t{'_' if head is None else head}\t_\t{_cell(deprel)}"
        columns.append(
            f"{index}\t{form}\t_\t{_cell(lemma) if lemma else form}\t{tag}\t{tag}\t{number}\t{joined}\t{tree}"
        )
    return columns


def _block(content: Content, annotation: Annotation, tokens: list[Token], starts: list[str], losses: Losses) -> str:
    target = {index for span in annotation.spans for index in covered(tokens, span)}
    if not target:
        losses["annotations on no word"] += 1
        return ""
    tags = ["O"] * len(tokens)
    for fill in sorted(annotation.fills, key=lambda fill: fill.rank or 1):
        runs = [run for span in fill.spans if (run := covered(tokens, span))]
        if fill.sentence not in (None, annotation.sentence):
            losses["roles in another sentence"] += 1
        elif any(tags[index] != "O" for run in runs for index in run):
            losses["roles that overlap another"] += 1
        else:
            losses["roles on no word"] += bool(fill.spans and not runs)
            name = _cell(content.fes[fill.fe].name)
            for run in runs:
                tags[run.start : run.stop] = [f"{'B' if len(run) > 1 else 'S'}-{name}"] + [f"I-{name}"] * (len(run) - 1)
    lu = content.lus[annotation.lu]
    named = f"{_cell(lu.name)}{'' if lu.pos else NO_POS}\t{_cell(content.frames[lu.frame].name)}"
    unnamed = "_\t_"
    lines = [f"{start}\t{named if index in target else unnamed}\t{tags[index]}\n" for index, start in enumerate(starts)]
    return "".join(lines) + "\n"
