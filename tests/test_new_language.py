import pytest
from hypothesis import given
from hypothesis import strategies as st

import framelex
from framelex import markup
from framelex.embeddings.checkpoint import SMALL_MODEL
from framelex.errors import FramelexError, SourceError
from framelex.jobs.frames import training
from framelex.jobs.language import fillers
from framelex.loaders import word_lists
from framelex.models.language.vocabulary import SURE, Reading, Vocabulary
from framelex.records import Sentence
from framelex.reports import concordance, tables
from tests.build import SMALL, add_demo, resource, snapshot, values, write

SPANISH = """Mi hermana compró una casa en el pueblo. Los turistas compran
recuerdos en el mercado. El ladrón robó el [viejo] cuadro del museo. Alguien ha
robado mi bicicleta. Los niños duermen toda la noche. El gato durmió en el
sofá. Ella vende flores en la plaza. Comemos pan con queso.
"""
ENCODER = ("--encoder", SMALL_MODEL)
SHOP = {
    "Getting": {"core": "Recipient", "lus": {"get.v": []}},
    "Commerce_buy": {"core": "Buyer Goods", "relations": [("INHERITS_FROM", "Getting")]},
    "Sleep": {"core": "Sleeper"},
    "Other_sense": {},
}


@pytest.fixture
def es(lexicon, cli, tmp_path):
    add_demo(lexicon, "en")
    cli("new", "es", "--lang", "es", "--from", "en")
    cli("import", write(tmp_path, {"cuentos.txt": SPANISH}) / "cuentos.txt", "--as", "es", "--add")
    return lexicon


def links(lexicon):
    return values(lexicon, "MATCH (a)-[link:ALIGNS_WITH]->(b) RETURN a.key AS a, b.key, link.kind ORDER BY a")


def test_a_new_resource_has_the_frames_and_relations_and_no_words(lexicon, cli):
    lexicon.add(resource("en", SHOP, release="FrameNet 1.7"))

    cli("new", "sv", "--lang", "SV", "--from", "en")

    size = lexicon.resource("sv")
    assert [size[name] for name in ("language", "basedOn", "frames", "fes", "lus")] == ["sv", "en", 3, 4, 0]
    keys = ["Commerce_buy", "Commerce_buy/Buyer", "Commerce_buy/Goods", "Getting", "Getting/Recipient"]
    assert links(lexicon) == [(f"sv:{key}", f"en:{key}", "same") for key in (*keys, "Sleep", "Sleep/Sleeper")]
    assert values(lexicon, "MATCH ({key: 'sv:Commerce_buy'})-[:INHERITS_FROM]->(b) RETURN b.key") == ["sv:Getting"]
    assert values(lexicon, "MATCH (r:Resource {key: 'sv'}) RETURN r.release") == [None]


def test_more_frames_join_those_that_were_renamed_meanwhile(lexicon, cli):
    lexicon.add(resource("en", SHOP))
    cli("new", "sv", "--lang", "sv", "--from", "en", "--frame", "en:Getting")
    lexicon.rename("sv:Getting", "Få")

    cli("new", "sv", "--lang", "sv", "--from", "en", "--frame", "Getting", "--frame", "Commerce_buy", "--add")

    assert sorted(frame.name for frame in lexicon.frames("sv")) == ["Commerce_buy", "Få"]
    assert values(lexicon, "MATCH ({key: 'sv:Commerce_buy'})-[:INHERITS_FROM]->(b) RETURN b.key") == ["sv:Få"]
    assert ("sv:Få", "en:Getting", "same") in links(lexicon)
    assert (
        "Nothing was changed" in cli("new", "sv", "--lang", "sv", "--from", "en", "--frame", "Getting", "--add").stdout
    )


def test_a_wrong_start_changes_nothing(lexicon, cli):
    lexicon.add(resource("en", SHOP))
    before = snapshot(lexicon)

    assert "en:Getting" in cli.error("new", "sv", "--lang", "sv", "--from", "en", "--frame", "Geting")
    assert "has a resource en" in cli.error("new", "en", "--lang", "sv", "--from", "en")
    assert 'no resource "fn17"' in cli.error("new", "sv", "--lang", "sv", "--from", "fn17")
    assert "no sentences in sv" in cli.error("concordance", "köpa", "--lang", "sv")
    assert "--lang" in cli.error("suggest", "frames", "köpa")
    assert snapshot(lexicon) == before


def sentences(path):
    records = framelex.read(path, name="x", language="es").records()
    return [(one.document, one.position, one.text) for one in records if isinstance(one, Sentence)]


def test_a_line_ends_a_sentence_only_where_the_text_is_not_wrapped(tmp_path):
    listed = "\ufeffEl título\r\nUno  más.\r\n¿Dos?\r\nTre\u0301s. Cuatro.\r\n"
    files = {"a/wrapped.txt": "Uno y\notro. Dos\ny 3. tres.", "b.txt": listed, "README.txt": "About.", "c.txt": " "}

    assert sentences(write(tmp_path, files)) == [
        ("a/wrapped", 1, "Uno y otro."),
        ("a/wrapped", 2, "Dos y 3. tres."),
        *(("b", at, text) for at, text in enumerate(["El título", "Uno más.", "¿Dos?", "Trés.", "Cuatro."], 1)),
    ]


@pytest.mark.parametrize(("content", "cause"), [("año.".encode("cp1252"), "--encoding"), ("a\tb\nc\td\n", "--format")])
def test_what_is_not_plain_text_is_refused(tmp_path, content, cause):
    with pytest.raises(SourceError, match=cause):
        sentences(write(tmp_path, {"a.txt": content}) / "a.txt")


@pytest.mark.parametrize(
    "text",
    [
        "köpa\r\n\r\n ge  upp \nköpa",
        "\ufeffWord\nköpa\nge upp\n",
        "Verbs\nn;lemma\n3;köpa\n2;ge upp",
        "köpa\t3\nge upp\t2",
    ],
)
def test_a_word_list_is_read_however_it_is_laid_out(tmp_path, text):
    assert word_lists.read(write(tmp_path, {"a.txt": text}) / "a.txt") == ["köpa", "ge upp"]


def test_a_list_whose_words_cannot_be_told_is_refused(tmp_path):
    with pytest.raises(SourceError, match="row 1: the first cell is no word"):
        word_lists.read(write(tmp_path, {"a.csv": "3,köpa\n2,sälja\n"}) / "a.csv")


def test_forms_that_no_dictionary_has_are_guessed_from_the_endings_of_other_words():
    stems = ["bal", "dor", "fen", "gul", "mir"]
    forms = {stem + ending: [Reading(stem + ending, False)] for stem in stems for ending in ("ak", "umi")}
    forms |= {"balcony": [Reading("balcony", False)], "dorumi": [Reading("dorumi", True)]}

    found = Vocabulary(forms).of("balak")

    assert found.keys() == {"balak", "balumi"}
    assert found["balumi"] < found["balak"] == SURE
    assert "dorumi" not in Vocabulary(forms).of("dorak")


def test_the_concordance_finds_split_verbs_and_phrases_and_follows_a_correction(lexicon, cli, tmp_path):
    text = "Der Film fängt heute an. Sie hat angefangen. Die Katze fängt Mäuse. Er nahm nun Abschied. Wir fingen ab."
    cli("import", write(tmp_path, {"a.txt": text}) / "a.txt", "--as", "de", "--lang", "de")

    def found(word):
        return cli.json("concordance", word, "--lang", "de", "--no-frames")

    assert [row["word"] for row in found("anfangen")] == ["fängt heute an", "angefangen"]
    lexicon.set(found("wir")[0]["sentence"], "text", "Wir fingen an.")
    assert [row["word"] for row in found("anfangen")][2:] == ["fingen an"]
    assert [(row["left"], row["right"]) for row in found("nehmen Abschied")] == [("Er ", ".")]


def test_a_line_of_the_concordance_becomes_an_annotation(es, cli):
    stolen, other = cli.json("concordance", "robar", "--lang", "es", *ENCODER)
    assert (stolen["word"], other["word"], stolen["frame"]) == ("robó", "robado", "Theft")
    assert stolen["annotation"] == r"El ladrón [robó]{es:Theft/robar.v} el \[viejo\] cuadro del museo."

    cli("add", "annotation", stolen["annotation"], "--sentence", stolen["sentence"])

    first, second = framelex.concordance(es, "es:Theft/robar.v", **SMALL)
    assert (first["annotated"], first["annotation"], second["annotated"]) == (["es:Theft/robar.v"], None, [])
    assert second["score"] > other["score"]
    assert "✓ Theft/robar.v" in cli("concordance", "robar", "--lang", "es", "--no-frames").stdout
    assert len(framelex.concordance(es, "robar", "es", unannotated=True, offer=False)) == 1


def test_the_dialogue_saves_each_annotation_and_asks_again_after_a_slip(es, cli):
    core = [fe.name for fe in es.frame("es:Commerce_buy").fes if fe.core_type == "Core"]
    assert core == ["Buyer", "Goods"]
    answers = [
        "Comerce_buy",
        "Commerce_buy",
        "",
        "99",
        "1-2",
        "una casa",
        "plaec",
        "",
        "1",
        "DNI",
        "",
        "seller",
        "5-7",
        "",
    ]

    said = cli(
        "concordance", "comprar", "--lang", "es", "--annotate", "-m", "why", *ENCODER, input="\n".join(answers) + "\n"
    )

    assert "Did you mean es:Commerce_buy" in said.stdout
    assert "numbers 1 to 8" in said.stdout
    assert "Saved 2 annotations" in said.stdout
    fills = "MATCH ({key: 'es:Commerce_buy/comprar.v'})<-[:OF]-(a)-[fill:FILLS]->(fe) "
    assert values(es, fills + "RETURN a.target AS t, fe.name AS n, coalesce(fill.text, 'absent') ORDER BY t, n") == [
        ("compran", "Buyer", "absent"),
        ("compran", "Seller", "en el mercado"),
        ("compró", "Buyer", "Mi hermana"),
        ("compró", "Goods", "una casa"),
    ]
    assert [row["reason"] for row in es.history(limit=2)] == ["why", "why"]
    assert "framelex new" in cli.error("concordance", "comprar", "--lang", "es", "--frames", "en", "--annotate")


def test_frames_are_suggested_with_sentences_and_without(es, cli, tmp_path):
    path = write(tmp_path, {"words.txt": "dormir\nvender\npreguntar.v\n"}) / "words.txt"

    rows = cli.json("suggest", "frames", "--file", path, "--lang", "es", "--top", 2, *ENCODER)

    assert [row["rank"] for row in rows] == [1, 2] * 3
    assert [(row["word"], row["lu"], row["sentences"]) for row in rows[::2]] == [
        ("dormir", "es:Sleep/dormir.v", 2),
        ("vender", "es:Commerce_sell/vender.v", 1),
        ("preguntar.v", "es:Questioning/preguntar.v", 0),
    ]
    assert rows[2]["example"] == "Ella ⟦vende⟧ flores en la plaza."


def test_lus_are_suggested_until_they_are_added_and_for_a_frame_of_the_teams_own(es, cli):
    best = cli.json("suggest", "lus", "es:Sleep", *ENCODER)[0]
    assert (best["lu"], best["frameRank"], len(best["examples"])) == ("es:Sleep/dormir.v", 1, 2)

    es.add_lu(best["lu"])
    es.add_frame("es:Mascotas")
    es.add_lu("es:Mascotas/perro.n")

    suggester = framelex.Suggester(es, "es", **SMALL)
    assert "dormir" not in [row["word"] for row in suggester.lus("Sleep")]
    assert suggester.frames("dormir")[0]["listed"]
    assert suggester.lus("Mascotas", ["casa", "cachorro", "comprar", "perro"])[0]["word"] == "cachorro"
    assert not any(
        row["listed"] or row["lu"] for row in framelex.suggest_frames(es, "dormir", "es", frames="en", **SMALL)
    )


def test_prototypes_are_made_again_only_when_their_examples_change(es, monkeypatch):
    def inputs():
        return training.prototypes(es, ["en"], SMALL_MODEL).about["inputs"]

    first = inputs()
    with monkeypatch.context() as patch:
        patch.delattr(training, "_make_prototypes")
        es.set("en:Sleep/Sleeper", "definition", "Who sleeps.")
        assert inputs() == first
        patch.delattr(training, "Frames")
        es.add_lu("es:Sleep/dormir.v")
        assert inputs() == first
    es.add_lu("en:Sleep/hibernate.v")
    assert inputs() != first


@given(st.lists(st.sampled_from(["é", "b", "猫", "[", "x}", "7", ","]), min_size=1), st.text("123 ,-b猫", max_size=6))
def test_any_answer_for_a_role_is_refused_or_can_be_typed(tokens, answer):
    text = " ".join(tokens)
    try:
        marks = fillers.marks(text, "Role", answer)
    except FramelexError:
        return

    assert markup.parse_marks(markup.render(text, marks)) == (text, marks)


@given(st.lists(st.tuples(*[st.text("ab 猫\n\x1b", max_size=90)] * 2), min_size=1), st.integers(60, 150))
def test_keywords_stand_one_below_the_other_within_the_width(contexts, width):
    blank = {"sentence": 7, "word": "KEY", "guessed": False, "annotated": [], "frame": None}
    lines = list(concordance.lines([blank | {"left": left, "right": right} for left, right in contexts], width))

    assert len({tables.width_of(line.partition("KEY")[0]) for line in lines}) == 1
    assert max(map(tables.width_of, lines)) <= width
    assert "\x1b" not in "".join(lines)
