"""Reading and writing corpora without a database, and small ones to try it on."""

from collections import Counter
from importlib import import_module
from pathlib import Path
from tempfile import TemporaryDirectory

from hypothesis import strategies as st

from framelex.content import Content
from framelex.loaders.corpus_builder import CorpusBuilder, Role
from framelex.loaders.files import open_files
from framelex.loaders.formats import FORMATS, Options
from framelex.loaders.tokens import join_forms
from framelex.records import Remark, Resource

WORDS = [
    *("buy", "Haus", "cafe\u0301", "café", "买", "汽车", "샀다", "\u1112\u1161\u11ab", "😀", "👩\u200d🔬", "𠮷"),
    *("_", "#", "*", "a|b", "[1]", "x;y", "->", "\\", "\\t", "<&>", '"', ",", "1", "O", "Y"),
]


def reader(format_):
    return import_module(f"framelex.loaders.{FORMATS[format_].reader}")


def write(format_, content, path):
    return import_module(f"framelex.loaders.{FORMATS[format_].writer}").write(content, path)


def read(format_, path, language="en", *, forced=False):
    with open_files(path) as files:
        chosen = [file for file in files if forced or reader(format_).recognises(file)]
        assert chosen
        return list(reader(format_).read(chosen, Options(language)))


def saved(path, text):
    path.write_text(text, encoding="utf-8", newline="")
    return path


def content_of(records):
    return Content.of(Resource("sample", "en", lambda: iter(records)))


def of_type(kind, records):
    return [record for record in records if isinstance(record, kind)]


def remarks(records):
    return Counter(remark.why for remark in of_type(Remark, records))


def outline(records):
    """Each annotation as its LU, its target, and its roles' words."""
    return [
        (annotation.lu, annotation.target, {fill.fe.partition("/")[2]: fill.text for fill in annotation.fills})
        for passage in content_of(records).passages()
        for _, annotations in passage.sentences
        for annotation in annotations
    ]


def positions(records):
    """Each annotation as its sentence, its LU and the characters that it marks, however these are cut into spans."""
    sentences = [pair for passage in content_of(records).passages() for pair in passage.sentences]
    texts = {sentence.key: sentence.text for sentence, _ in sentences}

    def marked(key, spans):
        return texts[key], [at for start, end in spans for at in range(start, end) if texts[key][at] != " "]

    return sorted(
        (
            item.lu,
            marked(item.sentence, item.spans),
            sorted((fill.fe, marked(fill.sentence or item.sentence, fill.spans)) for fill in item.fills),
        )
        for _, annotations in sentences
        for item in annotations
    )


def round_trip(format_, records, name):
    with TemporaryDirectory() as folder:
        losses = write(format_, content_of(records), Path(folder, name))
        return read(format_, Path(folder, name)), losses


@st.composite
def corpora(draw, *, across=True):
    """A document whose targets and roles may have gaps or lie inside words. The roles of a target do not overlap."""
    builder = CorpusBuilder("en")
    document = builder.document("talk")
    sentences = []
    for number in range(draw(st.integers(1, 3))):
        forms = draw(st.lists(st.tuples(st.sampled_from(WORDS), st.booleans()), min_size=1, max_size=7))
        text, spans = join_forms(forms)
        sentences.append((builder.new_sentence(text, f"s{number}", document), spans))
    for sentence, spans in sentences:
        free = draw(st.permutations(spans))
        while free:
            target = [free.pop() for _ in range(min(len(free), draw(st.integers(1, 2))))]
            home, places = draw(st.sampled_from(sentences)) if across else (sentence, spans)
            names = [draw(st.sampled_from([None, "Target", "Re\u0301cipient_1", "买方"])) for _ in places]
            roles = [
                Role(name, [span for span, own in zip(places, names, strict=True) if own == name], sentence=home)
                for name in dict.fromkeys(filter(None, names))
            ]
            frame = draw(st.sampled_from(["Commerce_buy", "Kaufen1-salsa"]))
            lu = draw(st.sampled_from(["buy.v", "(in/out of) line.n", "买", "사다.v", "a.m..adv"]))
            builder.annotate(sentence, frame, lu, target, roles, place="")
    return list(builder.drain())


def awkward():
    """What no format for words can hold whole, with the extras of other formats."""
    builder = CorpusBuilder("en")
    extra = {"tokens": [["She"], 3], "phrases": "none", "morph": 1}
    sentence = builder.new_sentence(" She\x00 bought\tit\nthen ", "not an ID", extra=extra)
    roles = [Role("Buyer", [(1, 4)], extra={"flags": 3, "usp": "x"}), Role("Seller", [], "INI"), Role("Gap", [(5, 6)])]
    builder.annotate(sentence, "Commerce_buy", "buy.v", [(6, 12)], roles, place="", extra={"flags": [[1]]})
    builder.new_sentence("")
    return list(builder.drain())
