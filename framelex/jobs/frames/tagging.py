"""Tag raw text with the frames of a resource."""

import uuid
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import islice
from os import PathLike
from pathlib import Path
from typing import Any, ClassVar, NamedTuple

from framelex import progress
from framelex.cypher import Row, Rows
from framelex.cypher.driver import Transaction
from framelex.embeddings.cache import content_key
from framelex.embeddings.overlap import overlapped
from framelex.errors import FramelexError
from framelex.jobs.frames import predictions, reasons, training
from framelex.jobs.frames.inventories import Frames
from framelex.lexicon import Lexicon, lookup
from framelex.loaders import codec, texts
from framelex.loaders.texts import Piece
from framelex.models import explaining, processes
from framelex.models.frames import tagger
from framelex.models.frames.data import Inventory
from framelex.spelling import primary

COLUMNS = ["file", "row", "start", "end", "target", "frame", "score", "rank", "key", "detection", "spans"]
SENTENCES_AT_ONCE = 512


class Tagged(NamedTuple):
    """A sentence with its targets, whose spans count from the sentence's start."""

    piece: Piece
    targets: list[tagger.Target]

    def rows(self) -> Iterator[Row]:
        text, offset, file, row = self.piece
        for spans, detection, frames in self.targets:
            moved = [[offset + start, offset + end] for start, end in spans]
            words = " ".join(word for start, end in spans for word in text[start:end].split())
            for rank, (frame, score) in enumerate(frames, 1):
                values = (file, row, moved[0][0], moved[-1][1], words, frame.name, round(score, 4), rank, frame.key)
                yield dict(zip(COLUMNS, (*values, round(detection, 4), moved), strict=True))


@dataclass
class Tagging:
    """A text that is tagged as it is iterated over, sentence by sentence and in bounded memory."""

    digest: str
    """The same for the same input, model and settings."""
    chunks: Callable[[int], Iterator[list[Tagged]]]
    """Gives the sentences in lists, but for that many lists at the start."""
    columns: ClassVar[list[str]] = COLUMNS

    def __iter__(self) -> Iterator[Tagged]:
        return (sentence for chunk in self.chunks(0) for sentence in chunk)

    def rows(self) -> Rows:
        return Rows(COLUMNS, [row for sentence in self for row in sentence.rows()])


class Tagger:
    """Tags text in one language. It loads its model once, for any number of texts.

    `frames` names the resource whose frames are given. Without a `model`, its prototypes serve. `top` is the number
    of frames for a target, and `threshold` how sure a target must be. With `save`, Predictions are written.
    """

    def __init__(
        self,
        lexicon: Lexicon,
        language: str,
        *,
        frames: str | None = None,
        model: training.Model | None = None,
        encoder: str | None = None,
        use_lexicon: bool = True,
        top: int = 1,
        threshold: float = tagger.THRESHOLD,
        save: bool = False,
    ) -> None:
        if top < 1 or not 0 <= threshold <= 1:
            raise FramelexError("A target needs at least one frame, and the threshold lies between 0 and 1.")
        self._lexicon, self._top, self._threshold, self._save = lexicon, top, threshold, save
        self.language = primary(language)
        loaded = training.load(model, encoder) if model else None
        trained = loaded.about["resources"] if loaded else []
        resource, own, base = lexicon.database.reading(lambda tx: _choose(tx, self.language, frames, trained))
        self.resource = resource
        """The resource whose frames are given."""
        self.words_from = own if use_lexicon else None
        """The resource whose LUs are looked for, if there is one."""
        processes.join()
        sources = list(dict.fromkeys(filter(None, [base, resource, own])))
        self._model = loaded or training.prototypes(lexicon, sources, encoder)

        def read(transaction: Transaction) -> Inventory:
            return Frames(transaction).for_text(resource, self.words_from, self.language, self._model.labels)

        inventory = lexicon.database.reading(read)
        self._model.check_inventory(inventory)
        if not inventory.entries:
            self.words_from = None
        if use_lexicon and not self.words_from:
            progress.note(
                f"There is no lexicon of {self.language} for the frames of {resource}, so any word may get any frame"
            )
        elif self.words_from not in (None, frames):
            progress.note(f"Tagging with the LUs of {self.words_from}")
        self._tagger = tagger.Tagger(self._model, inventory, bool(self.words_from))
        self._settings = content_key(
            [self._model.about, inventory.frames, inventory.entries, inventory.labels, top, threshold]
        ).hex()

    def text(self, text: str) -> Tagging:
        return self._tagging(lambda: texts.from_text(text, self.language), content_key(ascii(text)).hex())

    def texts(self, many: Iterable[str]) -> Tagging:
        """The column `row` numbers the texts from 1."""
        given = [many] if isinstance(many, str) else many

        def pieces() -> Iterator[Piece]:
            for row, text in enumerate(given, 1):
                yield from texts.from_text(text, self.language, None, row)

        return self._tagging(pieces, uuid.uuid4().hex)

    def files(
        self,
        paths: str | PathLike[str] | Sequence[str | PathLike[str]],
        *,
        column: str | None = None,
        encoding: str = "utf-8",
    ) -> Tagging:
        """Text files, tables or JSON Lines, or folders of them. A table's `column` is "text" unless it is named."""
        found = [Path(path).expanduser() for path in ([paths] if isinstance(paths, str | PathLike) else paths)]
        encoding = codec(encoding)
        subject = content_key([texts.digest(found), column, encoding]).hex()
        return self._tagging(lambda: texts.from_files(found, self.language, column, encoding), subject)

    def standard_input(self, *, column: str | None = None, encoding: str = "utf-8") -> Tagging:
        """With a `column`, it holds JSON Lines."""
        if processes.count() > 1:
            raise FramelexError("Several processes cannot share standard input. Name a file with --file.")
        encoding = codec(encoding)
        return self._tagging(lambda: texts.from_standard_input(self.language, column, encoding), uuid.uuid4().hex)

    def explain(
        self, tagging: Tagging, *, samples: int = explaining.SAMPLES, seed: int = 0
    ) -> Iterator[explaining.Explanation]:
        """An explanation for each target, which stays in place while the words around it are left out.

        Where the lexicon gives the word one frame only, the probabilities are the model's without the lexicon.
        """
        explaining.check(samples, seed)
        for piece, targets in tagging:
            yield from reasons.of_sentence(self._tagger, piece.text, targets, samples, seed)

    def _tagging(self, pieces: Callable[[], Iterator[Piece]], subject: str) -> Tagging:
        digest = content_key([subject, self.language, self._settings, self._save]).hex()

        def chunks(skipped: int) -> Iterator[list[Tagged]]:
            saver = None
            if self._save and not processes.rank():
                settings = {"top": self._top, "threshold": self._threshold, "lexicon": self.words_from}
                saver = predictions.Saver(
                    self._lexicon, self.resource, self.language, subject, digest, self._model, settings
                )
            skipped = processes.from_first(lambda: skipped)
            tagged = self._tag(islice(pieces(), skipped * SENTENCES_AT_ONCE, None))

            def saved(numbered: tuple[int, list[Tagged]]) -> list[Tagged]:
                if saver:
                    saver.save(*numbered)
                return numbered[1]

            yield from overlapped(saved, enumerate(tagged, skipped)) if saver else tagged

        return Tagging(digest, chunks)

    def _tag(self, pieces: Iterator[Piece]) -> Iterator[list[Tagged]]:
        """The processes take turns at the chunks, so that each chunk is the same however many there are."""
        while any(turn := [list(islice(pieces, SENTENCES_AT_ONCE)) for _ in range(processes.count())]):
            own = turn[processes.rank()]
            found = self._tagger.tag([piece.text for piece in own], self._top, self._threshold)
            yield from filter(None, processes.gathered(list(map(Tagged, own, found, strict=True))))


ExplainingTagger = Tagger


def tag(lexicon: Lexicon, text: str, language: str, **options: Any) -> Rows:
    """A row for each target of a text. The options are those of Tagger."""
    return Tagger(lexicon, language, **options).text(text).rows()


def _choose(
    transaction: Transaction, language: str, frames: str | None, trained: list[str]
) -> tuple[str, str | None, str | None]:
    """The resource whose frames are given, the one in the text's language, and the one that the first is based on."""
    resources = lookup.resources(transaction)
    if frames:
        lookup.resource(transaction, frames)
    if not resources:
        raise FramelexError("The lexicon is empty, so it has no frames to give. Start with `framelex import`.")
    sizes = {row["resource"]: row["lus"] for row in transaction.run("frames/sizes")}
    ranked = sorted(resources, key=lambda name: (name != frames, name not in trained, -sizes[name]))
    own = next((name for name in ranked if sizes[name] and primary(resources[name]["language"]) == language), None)
    # For a language that is new, the best frames to offer are those that a resource defines and has examples of.
    defining = sorted(ranked, key=lambda name: (name not in trained[:1], "basedOn" in resources[name]))
    chosen = frames or own or defining[0]
    return chosen, own, resources[chosen].get("basedOn")
