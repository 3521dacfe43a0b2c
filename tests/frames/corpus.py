"""A small Berkeley-like resource, made from patterns, in which only the context tells a word's frames apart."""

import sys
from itertools import product

from framelex import markup
from framelex.loaders.catalogue import Catalogue
from framelex.records import About, Annotation, Document, Resource, Sentence, words

ENGLISH = "sentence-transformers/all-MiniLM-L6-v2"
QUICK = {"encoder": ENGLISH, "layer": 3, "epochs": 2, "rate": 1e-4}
IN_FULL_PRECISION = [sys.executable, "-m", "tests.frames.full_precision"]

# {} is a name. Each pattern has a frame and an LU.
PATTERNS = [
    ("Self_motion", "run.v", "{} [ran]{{x}} across the field"),
    ("Self_motion", "run.v", "{} [runs]{{x}} down the street"),
    ("Self_motion", "walk.v", "{} [walked]{{x}} to the door"),
    ("Leadership", "run.v", "{} [ran]{{x}} the company well"),
    ("Leadership", "run.v", "{} [runs]{{x}} a small business"),
    ("Leadership", "head [lead].v", "{} [heads]{{x}} the ministry"),
    ("Giving", "give.v", "{} [gave]{{x}} us a present"),
    ("Activity_stop", "give up.v", "{} [gave up]{{x}} the search"),
    ("Activity_stop", "give up.v", "{} [gave]{{x}} the plan [up]{{x}}"),
    ("Commerce_buy", "buy.v", "{} [bought]{{x}} a car"),
]
NAMES = {
    "train": ["Anna", "Ben", "Clara", "David", "Eva", "Frank", "Greta", "Hans"],
    "dev": ["Ida", "Jon"],
    "test": ["Kim", "Lars", "Mia"],
    None: ["Nina", "Otto"],
}


def sentences(part):
    return [(frame, lu, pattern.format(name) + " .") for name, (frame, lu, pattern) in product(NAMES[part], PATTERNS)]


def english(name="en", exemplars=(), release="FrameNet 0.1", rename=None):
    """`exemplars` are more sentences outside the documents, as (frame, LU, sentence)."""

    def records():
        catalogue = Catalogue()
        catalogue.add(About(release=release))
        number, frames, lus = 0, {}, {}
        every = [(part, *one) for part in NAMES for one in sentences(part)] + [(None, *one) for one in exemplars]
        for part in filter(None, NAMES):
            catalogue.add(Document(part, part, part))
        for number, (part, frame, lu, marked) in enumerate(every, 1):
            frame = (rename or {}).get(frame, frame)
            frames[frame] = frames.get(frame) or catalogue.add_frame(frame)
            lus[frame, lu] = lus.get((frame, lu)) or catalogue.add_lu(frames[frame], lu)
            text, target, _, _ = markup.parse(marked.replace("{x}", "{en:Frame}"))
            catalogue.add(Sentence(number, text, document=part, position=part and number))
            catalogue.add(Annotation(lus[frame, lu].key, number, target, words(text, target)))
        catalogue.add_lu(
            catalogue.add_frame("Ingestion"), "eat.v", definition="COD: put food into the mouth and swallow it."
        )
        return catalogue.drain()

    return Resource(name, "en", records)
