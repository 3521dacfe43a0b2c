"""Whole resources for the tests of the formats that hold a lexicon."""

import json

from hypothesis import strategies as st

from framelex.content import Content
from framelex.loaders.catalogue import Catalogue
from framelex.loaders.files import open_files
from framelex.loaders.formats import Options
from framelex.loaders.framenet import release
from framelex.records import (
    CORE_TYPES,
    LINK_KINDS,
    About,
    Annotation,
    Document,
    FERelation,
    Fill,
    FrameRelation,
    Resource,
    Sentence,
    SourceLink,
    words,
)

WORDS = [
    "Zoe\u0308",
    "Zoë",
    "买了",
    "샀다",
    "\u1109\u1161",
    "🙂",
    "👩‍👩‍👧",
    "a<b>&",
    '"so"',
    "=1+1",
    "'-",
    "x,y;z",
    "[{\\}]",
]


def read(reader, path, **options):
    with open_files(path) as files:
        return list(reader.read(files, Options(**options)))


def content(records, language="fr"):
    return Content.of(Resource("sample", language, lambda: iter(records)))


def asfalda(data):
    """All of its lexicon, and every eighth LU's sentences."""
    with open_files(data / "asfalda") as files:
        some = [file for at, file in enumerate(files) if at % 8 == 0 or not file.name.startswith("lu/")]
        return content(list(release.read(some, Options("fr"))))


def of_kind(records, kind):
    return [record for record in records if isinstance(record, kind)]


def gist(resource, *without):
    """Everything in a Content, whatever its order and its sentences' keys."""

    def plain(record, *more):
        fields = {name: getattr(record, name) for name in record.__slots__ if name not in (*without, *more)}
        if "fills" in fields:
            fields["fills"] = sorted(plain(fill, "extra") for fill in record.fills)
        return json.dumps(fields, sort_keys=True)

    said = {name: sorted(map(plain, getattr(resource, name).values())) for name in ("semtypes", "frames", "fes", "lus")}
    for name in ("frame_relations", "fe_relations", "source_links"):
        said[name] = sorted(map(plain, getattr(resource, name)))
    said["sentences"] = sorted(
        (plain(document) if document else "", plain(sentence, "key"), sorted(plain(one, "sentence") for one in some))
        for document, sentences in resource.passages()
        for sentence, some in sentences
    )
    return said


@st.composite
def resources(draw, awkward=False):
    """`awkward` adds what only a lossless format holds: repeated names, odd characters and other formats' extras."""

    def some(options, low=0):
        return draw(st.lists(st.sampled_from(options), min_size=low, max_size=3, unique_by=None if awkward else id))

    def one(*options):
        return draw(st.sampled_from(options))

    def id_():
        return one(None, 1, 2, "s1", "007", 2**40)

    def extra():
        return one(None, {"layers": 3, "order": [], "sets": [1], "cDate": "now", "lexeme": "x"}) if awkward else None

    catalogue = Catalogue()
    catalogue.add(About("fr", "A title", release=one(None, "FrameNet 1.5")))
    odd = ["CON", "../up", "A/b", "A\x01", "MOTION", "F" * 300] if awkward else []
    for name in some(["Motion", "motion", "Économie", "移动", "=Sum", "12", *odd], 1):
        definition = one(None, "A <b>café</b> & more.\nTwo lines.", "=1")
        status = "defined" if definition else "borrowed"
        frame = catalogue.add_frame(name, status=status, definition=definition, source_id=id_(), extra=extra())
        for fe in some(["Theme", "theme", "Élan", "주체"]):
            catalogue.add_fe(frame, fe, core_type=one(None, "Odd", *CORE_TYPES), source_id=id_(), extra=extra())
        for lu in some(["aller.v", "(in/out of) line.n", "abe efter", "买.v", "-ism.n", "🙂.intj"]):
            catalogue.add_lu(frame, lu, status=one(None, "New", "Problem"), source_id=id_(), extra=extra())
    frames, fes, lus = (list(items.values()) for items in (catalogue.frames, catalogue.fes, catalogue.lus))
    for type_ in dict.fromkeys(some(["INHERITS_FROM", "PRECEDES", "METAPHOR_OF", "Communicates"])):
        start, end = one(*frames), one(*frames)
        catalogue.add(FrameRelation(start.key, type_, end.key, id_()))
        ends = [[fe.key for fe in fes if fe.frame == frame.key] for frame in (start, end)]
        if all(ends):
            catalogue.add(FERelation(ends[0][0], "BINDS_TO", ends[1][-1], type_, id_()))
    for resource in dict.fromkeys(some(["fn17", "FrameNet 1.5"])):
        catalogue.add(SourceLink(one(*frames).key, one(*LINK_KINDS), resource, "Motion"))
    name = one("Story", "é 1", "007")
    catalogue.add(document := Document(name, name, one(None, "dev")))
    in_document = draw(st.integers(1, 2))
    for key in range(1, in_document + draw(st.integers(0, 3)) + 1):
        text = " ".join(some([*WORDS, "a\r\nb", *(["\x0b\x00"] if awkward else [])], 2))
        place = (document.key, key) if key <= in_document else (None, None)
        tokens = {"tokens": [[0, 1], [1, 2, "x", "NOUN"]]} if awkward else None
        catalogue.add(Sentence(key, text, id_(), *place, one(extra(), tokens)))
        for lu in some(lus) if lus else []:
            spans = one([(0, 1)], [(0, 1), (len(text) - 1, len(text))])
            fills = []
            for fe in (fe for fe in fes if fe.frame == lu.frame):
                null = Fill(fe.key, [], null_instantiation=one("DNI", "UNI"))
                fills.append(one(null, Fill(fe.key, [(0, len(text))], text, ["Ext"], ["NP"], rank=one(None, 3))))
            catalogue.add(
                Annotation(lu.key, key, spans, words(text, spans), fills, one(None, "MANUAL"), id_(), extra())
            )
    return content(list(catalogue.drain()))
