"""The polarity of a predicate or a filler: an editor's word first, then FrameNet's, and then a model's."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from difflib import get_close_matches
from typing import NamedTuple

from framelex.cypher import Rows
from framelex.jobs.paraphrases import sentiment
from framelex.lemmas import lemma_of_words
from framelex.lexicon import Lexicon
from framelex.lexicon.atlas import Atlas
from framelex.lexicon.items import LU, Frame
from framelex.lexicon.paraphrases.conditions import Polarity
from framelex.records import POLARITIES, clean_name
from framelex.spelling import primary

# The score from which words are polar, chosen on the dev sets of benchmarks/polarity.py.
POLAR = 0.25


class _Said(NamedTuple):
    edited: bool
    polarity: str
    of: str
    """The LU that it is said of, which may be a translation."""


def polarities(lexicon: Lexicon, key: str) -> Rows:
    """The polarity of an LU, or of each LU of a frame, with where it comes from."""
    item = lexicon.item(key)
    lus = item.lus if isinstance(item, Frame) else [lexicon.lu(key)]
    judge = Judge(Atlas(lexicon.database))
    judge.prepare((lu.lemma for lu in lus if not judge.asserted([lu])), lus[0].language if lus else "")
    found = zip(lus, map(judge.of_lu, lus), strict=True)
    return Rows(
        ["lu", "polarity", "source"], [{"lu": a.key, "polarity": b.value, "source": b.source} for a, b in found]
    )


class Judge:
    def __init__(self, atlas: Atlas) -> None:
        self._atlas = atlas
        self._scorer = sentiment.Scorer()
        self._said: dict[str, _Said] = {}
        self._lemmas: dict[str, dict[tuple[str, str], list[LU]]] = {}
        self._of_frames: dict[tuple[str, bool], list[Polarity]] = {}

    def prepare(self, texts: Iterable[str], language: str) -> None:
        """The model is much faster on many texts at once."""
        if primary(language) in sentiment.LANGUAGES:
            self._scorer.scores(map(_plain, texts))

    def of_words(self, words: str, language: str) -> Polarity:
        if primary(language) not in sentiment.LANGUAGES:
            return Polarity(words, None, f"the model does not know the language {language}")
        (score,) = self._scorer.scores([_plain(words)])
        value = "neutral" if abs(score) < POLAR else "positive" if score > 0 else "negative"
        return Polarity(words, value, f"model, {score:+z.2f}")

    def of_lu(self, lu: LU) -> Polarity:
        return self.asserted([lu]) or self.of_words(lu.lemma, lu.language)._replace(words=lu.name)

    def of_target(self, frame: str, words: str, language: str) -> Polarity:
        """Of a predicate as it stands in a sentence."""
        form = _plain(words)
        lemma = lemma_of_words(form, language)
        index = self._index(frame)
        exact, inflected = (index.get((primary(language), text.casefold()), []) for text in (form, lemma))
        # "praised" is no form of the noun "praise".
        lus = [lu for lu in inflected if lu.pos == "v" and not exact] or exact + inflected
        # The lemmatiser misses some forms, such as "louée".
        alike = [text for tag, text in index if tag == primary(language) and text[:3] == lemma[:3].casefold()]
        for text in get_close_matches(lemma.casefold(), alike, 1, cutoff=0.8) if not lus else ():
            lus = index[primary(language), text]
        return self.asserted(lus) or self.of_words(lus[0].lemma if lus else lemma, language)

    def of_frame(self, key: str) -> Iterator[list[Polarity]]:
        """What people have said of its LUs, and only then, if that is asked for, what the model says of the rest."""
        frame = self._atlas.frame(key)
        if (key, True) not in self._of_frames:
            self._of_frames[key, True] = [said for lu in frame.lus if (said := self.asserted([lu]))]
        yield self._of_frames[key, True]
        if (key, False) not in self._of_frames:
            rest = [lu for lu in frame.lus if not self.asserted([lu])]
            self.prepare((lu.lemma for lu in rest), frame.language)
            guesses = list(map(self.of_lu, rest))
            polar = sum(one.is_polar for one in (*guesses, *self._of_frames[key, True]))
            # Among many neutral words, the model always takes a few for polar.
            self._of_frames[key, False] = guesses if 2 * polar >= len(frame.lus) else []
        yield self._of_frames[key, False]

    def asserted(self, lus: list[LU]) -> Polarity | None:
        """What is said of these LUs, of their translations, or of the same word in a counterpart of their frame."""
        found = [
            (not said.edited, said.of != lu.key, at, lu, said)
            for at, lu in enumerate(lus)
            for same in self._index(lu.frame.key)[primary(lu.language), lu.lemma.casefold()]
            if same.pos == lu.pos or not (same.pos and lu.pos)
            if (said := self._said.get(same.key))
        ]
        if not found:
            return None
        *_, lu, said = min(found, key=lambda one: one[:3])
        source = "editor" if said.edited else f"FrameNet's {said.polarity.title()}_judgment"
        return Polarity(lu.name, said.polarity, source if said.of == lu.key else f"{source}, of {said.of}")

    def _index(self, frame: str) -> dict[tuple[str, str], list[LU]]:
        """The LUs of a frame and of its counterparts, by language and lemma."""
        if frame not in self._lemmas:
            family = self._atlas.family(frame)
            index = self._lemmas[frame] = defaultdict(list)
            for lu in (lu for member in self._atlas.frames(family) for lu in member.lus):
                index[primary(lu.language), lu.lemma.casefold()].append(lu)
            for row in self._atlas.database.read("paraphrases/polarities", keys=family):
                if row["polarity"] in POLARITIES:
                    self._said[row["key"]] = _Said(row["edited"], row["polarity"], row["of"])
        return self._lemmas[frame]


def _plain(words: str) -> str:
    return " ".join(clean_name(words).split())
