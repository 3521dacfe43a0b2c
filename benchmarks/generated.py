"""A made-up lexicon of any size. Two of its resources together have as much as FrameNet 1.7."""

import random
from collections.abc import Iterator
from functools import partial
from itertools import accumulate

from framelex.records import FE, LU, Annotation, FERelation, Fill, Frame, FrameRelation, Record, Resource, Sentence

LANGUAGES = "en fr de es it pt nl sv da fi pl cs lv lt hu ro tr el ru uk"
FRAMES, LUS, ANNOTATIONS = 610, 6816, 101_430
_ROLES = ("Agent", "Theme", "Goal", "Source", "Time", "Place", "Manner", "Means", "Purpose")
_SYLLABLES = [consonant + vowel for consonant in "bdfgklmnprstv" for vowel in "aeiou"]


def resources(times: int) -> list[Resource]:
    """`times` FrameNet 1.7, in twice as many languages. All use the frame names of the first."""
    return [
        Resource(language, language, partial(_records, language), based_on=None if language == "en" else "en")
        for language in LANGUAGES.split()[: 2 * times]
    ]


def _records(language: str) -> Iterator[Record]:
    rng = random.Random(language)
    words = list(dict.fromkeys("".join(rng.choices(_SYLLABLES, k=rng.randint(1, 3))) for _ in range(4 * LUS)))
    frames = [f"Frame_{number}" for number in range(FRAMES)]

    def prose(length: int) -> str:
        return " ".join(rng.choices(words, k=length))

    for number, frame in enumerate(frames):
        yield Frame(frame, frame, definition=prose(50))
        for at, role in enumerate(_ROLES):
            yield FE(f"{frame}/{role}", role, frame, "Core" if at < 3 else "Peripheral", prose(20))
        for relation, other in {"INHERITS_FROM": number // 4, "USES": number // 3}.items() if number else ():
            yield FrameRelation(frame, relation, frames[other])
            yield from (FERelation(f"{frame}/{r}", "BINDS_TO", f"{frames[other]}/{r}", relation) for r in _ROLES[:5])
    # As in real data, a few frames have many LUs, and a few LUs many sentences.
    homes = rng.choices(frames, [1 / (rank + 40) for rank in range(FRAMES)], k=LUS)
    lus = [
        LU(f"{home}/{word}.v", f"{word}.v", home, word, "v", prose(8)) for home, word in zip(homes, words, strict=False)
    ]
    yield from lus
    weights = list(accumulate(1 / (rank + 300) for rank in range(LUS)))
    for number, lu in enumerate(rng.choices(lus, cum_weights=weights, k=ANNOTATIONS)):
        parts = [prose(3), lu.lemma, prose(4), prose(5), prose(10)]
        spans = [
            (start, start + len(part))
            for start, part in zip(accumulate((len(p) + 1 for p in parts), initial=0), parts, strict=False)
        ]
        roles = zip(("Agent", "Theme", rng.choice(_ROLES[2:])), (0, 2, 3), ("Ext", "Obj", "Dep"), strict=True)
        fills = [Fill(f"{lu.frame}/{role}", [spans[at]], parts[at], [gf], ["NP"]) for role, at, gf in roles]
        yield Sentence(number, " ".join(parts))
        yield Annotation(lu.key, number, [spans[1]], lu.lemma, fills[: 2 + number % 2])
