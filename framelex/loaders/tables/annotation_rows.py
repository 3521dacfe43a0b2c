"""Rows of annotated sentences: with offsets, with the words to look for, or with brackets."""

import re
import unicodedata
from dataclasses import dataclass, field
from functools import lru_cache

from framelex import markup
from framelex.errors import SourceError
from framelex.loaders.corpus_builder import CorpusBuilder, Role
from framelex.loaders.tables.lexicon_rows import LexiconRows
from framelex.loaders.tables.rows import Row
from framelex.records import Document, Sentence, SourceId, Span, words

# These scripts do not put a space at the end of every word.
_UNSPACED = re.compile("[\u0e00-\u0eff\u1000-\u11ff\u1780-\u17ff\u2e80-\ud7ff\U00020000-\U0003ffff]")


@dataclass(slots=True)
class _Pending:
    sentence: Sentence
    place: str
    status: str | None
    source_id: SourceId
    roles: list[Role] = field(default_factory=list)


class AnnotationRows:
    """An annotation may take a row for each role, anywhere in the table, so none is complete before `finish`."""

    def __init__(self, builder: CorpusBuilder, lexicon: LexiconRows) -> None:
        self._builder, self._lexicon = builder, lexicon
        self._documents: dict[str, Document] = {}
        self._sentences: dict[tuple[str, str, SourceId, str], Sentence] = {}
        self._pending: dict[tuple[int, str, str, tuple[Span, ...], SourceId], _Pending] = {}

    def read(self, row: Row) -> None:
        text = row.text("sentence")
        marks: list[markup.Mark] = []
        if "]{" in text and "start" not in row.table.columns:
            try:
                text, marks = markup.parse_marks(text)
            except SourceError as error:
                raise row.error(str(error)) from error
        _, frame_name, lu_name = row.item("frame", "lu")
        targets = [one for one in marks if one.is_target or one.label.lower() in ("target", frame_name.lower())]
        for key in {mark.label for mark in targets if mark.is_target}:
            named, _, unit = key.partition(":")[2].partition("/")
            if frame_name not in ("", named):
                raise row.error(f"it names two frames, {frame_name} and {named}. Give each annotation a row.")
            frame_name, lu_name = named, lu_name or unit
        sentence = self._sentence(row, text) if text else None
        if sentence and not (frame_name or lu_name or marks or row.text("target") or row.text("start")):
            return
        if not (frame := self._lexicon.frame(row, frame_name)):
            return
        lu = self._lexicon.lu(row, frame, lu_name) if lu_name else None
        if not sentence:
            self._builder.remark(
                "row", "it has no sentence, so only its frame and LU are kept", row.place, left_out=False
            )
            return
        spans = [mark.span for mark in targets if mark.span] or _spans(row, text, "start", "end", "target")
        if not spans and lu and len(found := _find(text, lu.lemma)) == 1:
            spans = found
        if not spans:
            self._builder.remark("annotation", "nothing says where its target is; the sentence is kept", row.place)
            return
        lu = lu or self._lexicon.lu(row, frame, self._builder.lemma(words(text, spans)))
        id_ = row.id("annotation_id") or row.id("id")
        # Where each role has a row, a plain "id" may number the rows.
        number = row.name("annotation_no") or (row.id("annotation_id") if "fe" in row.table.columns else id_)
        identity = sentence.key, frame.name, lu.name, tuple(sorted(spans)), number
        roles = _marked_roles([mark for mark in marks if mark not in targets]) + _role(row, text)
        if not (pending := self._pending.get(identity)):
            pending = self._pending[identity] = _Pending(sentence, row.place, row.name("status") or None, id_)
        elif all(role in pending.roles for role in roles):
            self._lexicon.repeated(row)
        pending.roles += [role for role in roles if role not in pending.roles]

    def finish(self) -> None:
        for identity in list(self._pending):
            (_, frame, lu, spans, _), one = identity, self._pending.pop(identity)
            self._builder.annotate(
                one.sentence, frame, lu, spans, one.roles, place=one.place, status=one.status, source_id=one.source_id
            )

    def _sentence(self, row: Row, text: str) -> Sentence:
        name, id_ = row.name("document"), row.id("sentence_id")
        identity = name, row.name("sentence_no"), id_, text.replace("\u00a0", " ")
        if identity not in self._sentences:
            if name and name not in self._documents:
                self._documents[name] = self._builder.document(name, split=row.name("split").lower() or None)
            self._sentences[identity] = self._builder.new_sentence(text, id_, self._documents.get(name))
        return self._sentences[identity]


def _marked_roles(marks: list[markup.Mark]) -> list[Role]:
    pieces: dict[tuple[str, str | None], list[markup.Mark]] = {}
    for mark in marks:
        pieces.setdefault((mark.label, mark.null_instantiation), []).append(mark)
    roles = []
    for (name, null), some in pieces.items():
        spans = [mark.span for mark in some if mark.span]
        roles.append(Role(name, spans, null, None, [mark.gf or "" for mark in some], [mark.pt or "" for mark in some]))
    return [role if role.spans else Role(role.name, [], role.null_instantiation) for role in roles]


def _role(row: Row, text: str) -> list[Role]:
    if not (name := row.item("frame", "fe")[2] if row.text("fe") else ""):
        return []
    spans, null = _spans(row, text, "fe_start", "fe_end", "filler"), row.name("null_instantiation")
    if not (spans or null):
        raise row.error(f"the role {name} needs a filler, fe_start and fe_end, or a null_instantiation.")
    gfs, pts = ([label.strip() for label in cell.split("|")] if cell else None for cell in map(row.name, ("gf", "pt")))
    rank = next((number for number in row.numbers("rank") if number > 1), None)
    return [Role(name, spans, null or None, None, gfs, pts, rank)]


def _spans(row: Row, text: str, start_role: str, end_role: str, words_role: str) -> list[Span]:
    starts, ends, written = row.numbers(start_role), row.numbers(end_role), row.text(words_role).strip()
    if len(starts) == 1 and not ends and written:
        ends = [starts[0] + len(written)]
    if len(starts) != len(ends):
        raise row.error(f"{start_role} and {end_role} need equally many numbers.")
    if spans := list(zip(starts, ends, strict=True)):
        how = "Offsets count characters from 0, and an end is the place after the last character."
        if not all(start < end <= len(text) for start, end in spans):
            raise row.error(f"{start_role} and {end_role} mark nothing in a sentence of {len(text)} characters. {how}")
        if written and (there := words(text, spans)) != written and _folded(there).split() != _folded(written).split():
            raise row.error(f'the offsets mark "{there[:60]}", but {words_role} is "{written[:60]}". {how}')
        return spans
    if not written:
        return []
    found = [_find(text, written)]
    if not found[0]:
        # The words of a split verb lie apart.
        found = [_find(text, word) for word in written.split() if word not in ("...", "…")] or found
    for places in found:
        if len(places) != 1:
            cause = f"is in the sentence {len(places)} times" if places else "is not in the sentence"
            raise row.error(
                f'the {words_role} "{written[:60]}" {cause}. Give {start_role} and {end_role}, or use brackets.'
            )
    return [places[0] for places in found]


@lru_cache(maxsize=4096)
def _folded(text: str) -> str:
    return unicodedata.normalize("NFKD", text).replace("’", "'")


def _find(text: str, written: str) -> list[Span]:
    """Where these words are, however their accents are typed. The same letter case is preferred."""
    offsets = [index for index, character in enumerate(text) for _ in _folded(character)] + [len(text)]
    folded = "".join(map(_folded, text))
    pattern = r"\s+".join(re.escape("".join(map(_folded, word))) for word in written.split())

    def is_edge(at: int) -> bool:
        if at in (0, len(folded)):
            return True
        pair = folded[at - 1 : at + 1]
        if offsets[at] == offsets[at - 1] or unicodedata.combining(pair[1]):
            return False
        return bool(_UNSPACED.search(pair)) or not all(one.isalnum() or unicodedata.combining(one) for one in pair)

    for flags in (0, re.IGNORECASE) if pattern else ():
        matches = [match.span() for match in re.finditer(pattern, folded, flags)]
        if found := [(offsets[start], offsets[end]) for start, end in matches if is_edge(start) and is_edge(end)]:
            return found
    return []
