import json
from collections import Counter

import pytest

import framelex
from framelex.loaders import demo, published
from framelex.loaders.files import open_files
from framelex.records import LU, SchemaLabel, Sentence
from tests.build import files_of, resource, snapshot, values, write

FILES = {
    "English and German.csv": "IMAGE_SCHEMA_ANNOTATION,"
    '"FrameNet (frame), MetaNet (framedata)","FrameNet (frame), MetaNet (framedata)",Language,LinguisticExamples,\n'
    "CENTER-PERIPHERY ,framedata:Proximity,frame:Love,en, We are close. ,\n"
    "CONTAINMENT,frame:Containers,frame:Love,,=I am in love,\n"
    "FORCE,,,en,We are close.,\n"
    "SCALE,,,de,Riesig!,\n",
    "Some French.csv": "SuperordinateSchema;LinguisticExamples\nPATH;Il arrive, enfin\n;Rien\n",
    "zh.csv": "\ufeffSuperordinateSchema;Language;LinguisticExamples;English\n"
    "VERTICALITY;zh;gao shan(高山);high hill\nPATH;zh;zou lu [walk-road] 走路，回家;walk\n",
    "news.csv": "Russian,English,ImageSchema,,\nОна идёт.,She goes.,path + part whole,Motion,\n",
}
LABELS = """MATCH (s:Sentence)-[e:EXPRESSES]->(i:ImageSchema)
RETURN s.language AS language, s.text AS text, i.key AS schema, e.sourceFrame ORDER BY language, text, schema"""
EXPECTED = [
    ("de", "Riesig!", "SCALE", None),
    ("en", "=I am in love", "CONTAINMENT", "Containers"),
    ("en", "We are close.", "CENTER-PERIPHERY", None),
    ("en", "We are close.", "FORCE", None),
    ("fr", "Il arrive, enfin", "SOURCE_PATH_GOAL", None),
    ("ru", "Она идёт.", "PART-WHOLE", None),
    ("ru", "Она идёт.", "SOURCE_PATH_GOAL", None),
    ("zh", "走路，回家", "SOURCE_PATH_GOAL", None),
    ("zh", "高山", "VERTICALITY", None),
]


def labels(path, **options):
    records = list(framelex.read(path, name="x", **options).records())
    texts = {one.key: one.text for one in records if isinstance(one, Sentence)}
    return [(one.language, texts[one.sentence], one.schema) for one in records if isinstance(one, SchemaLabel)]


@pytest.fixture
def folder(tmp_path):
    return write(tmp_path / "in", FILES)


def test_tables_of_every_layout_import_once(lexicon, cli, folder):
    printed = cli("import", folder, "--as", "is").stdout
    before = snapshot(lexicon)

    assert values(lexicon, LABELS) == EXPECTED
    assert "Some French.csv, row 3" in printed
    assert lexicon.resource("is")["language"] == "mul"
    assert "Nothing was changed" in cli("import", folder, "--as", "is").stdout
    assert snapshot(lexicon) == before


def test_added_labels_join_their_sentences_and_are_not_doubled(lexicon, cli, folder):
    more = write(folder.parent, {"more.tsv": "Satz\tLabel\nRiesig!\tscale; My own\n"}) / "more.tsv"
    cli("import", folder, "--as", "is")
    cli("import", more, "--as", "is", "--add", "--lang", "de", "--column", "text=Satz", "--column", "schema=2")

    assert values(lexicon, LABELS) == [("de", "Riesig!", "MY_OWN", None), *EXPECTED]
    assert values(lexicon, "MATCH (s:Sentence {text: 'Riesig!'}) RETURN count(s)") == [1]
    assert lexicon.resource("is")["language"] == "mul"


@pytest.mark.parametrize("name", ["own", "labels.csv", "labels.tsv"])
def test_an_export_brings_every_label_back(lexicon, cli, folder, tmp_path, name):
    cli("import", folder, "--as", "is")
    assert "does not hold" not in cli("export", "is", tmp_path / name).stdout
    assert "9 labels of image schemas" in cli.error("remove", "is")
    cli("remove", "is", "--yes")
    assert values(lexicon, "MATCH (n:ImageSchema|Sentence) RETURN n") == []

    cli("import", tmp_path / name, "--as", "is")

    assert values(lexicon, LABELS) == EXPECTED
    if name == "own":
        cli("export", "is", tmp_path / "again")
        assert files_of(tmp_path / "again") == files_of(tmp_path / name)
        assert json.loads((tmp_path / name / "resource.jsonl").read_text())["framelex"] == 3
    else:
        assert "'=I am in love" in (tmp_path / name).read_text()


def test_a_format_without_image_schemas_says_how_many_it_drops(lexicon, folder, tmp_path):
    lexicon.add(resource("en", {"Love": {"lus": {"close.a": ["We are [close]{en:Love}."]}}}))
    table = write(tmp_path, {"t.csv": "text,schema\nWe are close.,CONTACT\n"}) / "t.csv"
    lexicon.add(framelex.read(table, name="en", language="en"), extend=True)

    assert values(lexicon, "MATCH (:Annotation)-[:IN]->()-[:EXPRESSES]->(i) RETURN i.name") == ["CONTACT"]
    for name in ("a.jsonl", "a.csv", "a.graphml"):
        assert framelex.export(lexicon, "en", tmp_path / name)["labels of image schemas"] == 1


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("text,schema\nUp,SCALE\n", "does not say its language"),
        ("text,schema,language\nUp,SCALE,klingon!\n", 'row 2: "klingon!" is not a language code'),
        ("text,schema,language\nUp, up,SCALE,en\n", "row 2: it has 4 cells and the header 3"),
        ("text,schema,language\nUp,SCALE;none,en\n", "NONE does not go with"),
        (f"text,schema,language\n{'a' * 10_001},SCALE,en\n", "up to 10,000 characters"),
    ],
    ids=range(5),
)
def test_a_faulty_table_is_refused_with_its_cause(tmp_path, text, message):
    with pytest.raises(framelex.FramelexError, match=message):
        labels(write(tmp_path, {"t.csv": text}))


def test_a_slash_parts_two_schemas_but_not_the_halves_of_one(tmp_path):
    table = "text,schema\na,part/whole\nb,Source/Path/Goal + up/down\nc,force/scale\nd,n/a\n"

    found = labels(write(tmp_path, {"t.csv": table}), language="en")

    assert [" ".join(one[1:]) for one in found] == [
        "a PART-WHOLE",
        "b SOURCE_PATH_GOAL",
        "b UP_DOWN",
        "c FORCE",
        "c SCALE",
    ]


def test_a_source_frame_may_be_given_by_its_key(tmp_path):
    table = write(tmp_path, {"t.csv": "text,schema,source frame\na,FORCE,fn17:Motion\nb,FORCE,framedata:Motion\n"})

    records = framelex.read(table, name="x", language="en").records()

    assert [one.source_frame for one in records if isinstance(one, SchemaLabel)] == ["Motion", None]


def test_a_workbook_with_a_title_reads_like_a_plain_table(tmp_path):
    import xlsxwriter

    with xlsxwriter.Workbook(tmp_path / "a.xlsx") as book:
        sheet = book.add_worksheet()
        for number, row in enumerate([["My examples"], [], ["Sentence", "Image schema"], ["Hoch!", "verticality"]]):
            sheet.write_row(number, 1, row)

    assert labels(tmp_path / "a.xlsx", language="de") == [("de", "Hoch!", "VERTICALITY")]


def test_a_column_called_schema_can_still_be_read_as_the_frames(tmp_path):
    table = write(tmp_path, {"t.csv": "LU,Schema,Example\nrise.v,Motion,It rose.\n"})

    records = framelex.read(table, name="x", language="en", columns={"frame": "Schema"}).records()

    assert [one.key for one in records if isinstance(one, LU)] == ["Motion/rise.v"]


def test_the_demos_examples_say_that_a_model_labelled_them():
    found = [one for one in demo.schema_examples().records() if isinstance(one, SchemaLabel)]

    assert {one.status for one in found} == {"model-labelled"}
    assert len({one.schema for one in found}) == 8


def test_the_published_files_give_the_papers_counts(data):
    from framelex.models.schemas.settings import EIGHT

    found = labels(data / "image-schemas")

    assert Counter(language for language, _, schema in found if schema in EIGHT) == (
        {"en": 1535, "de": 414, "fr": 40, "ru": 35, "zh": 55}
    )
    assert not any(character.isascii() for language, text, _ in found if language == "zh" for character in text)
    with open_files(data / "image-schemas") as files:
        assert published.checksum(files) == published.PUBLISHED["image-schemas"].sha256
