import pytest
from hypothesis import given

from framelex.errors import SourceError
from framelex.records import Annotation, Document, Frame, Sentence
from tests.formats.corpora import (
    content_of,
    corpora,
    of_type,
    outline,
    positions,
    read,
    remarks,
    round_trip,
    saved,
    write,
)


def rows(text):
    return "".join(line + "\n" if line.startswith("#") else line.replace(" ", "\t") + "\n" for line in text.split("\n"))


LAMP = rows("""# sent_id = a1
# text = The old lamp, which burned there, fell.
1 The the DET _ _ 3 det _ _ _ _
2 old old ADJ _ _ 3 amod _ _ _ _
3 lamp lamp NOUN _ _ 9 nsubj _ _ _ Figure
4 , , PUNCT _ _ 6 punct _ _ _ _
5 which which PRON _ _ 6 nsubj _ _ _ _
6 burned burn VERB _ _ 3 acl _ Y Location_of_light _
7 there there ADV _ _ 6 advmod _ _ _ Ground
8 , , PUNCT _ _ 3 punct _ _ _ _
9 fell fall VERB _ _ 0 root _ _ _ _
10 . . PUNCT _ _ 9 punct _ _ _ _
""")
FELL = (
    LAMP.replace("Y\tLocation_of_light", "_\t_")
    .replace("Ground", "_")
    .replace("Figure", "Theme")
    .replace("root\t_\t_\t_", "root\t_\tY\tMotion")
)
SESAME = rows("""1 She _ she PRP PRP 0 _ _ _ _ _ _ _ S-Agent
2 put _ put VBD VBD 0 _ _ _ _ _ put_on.v Dressing O
3 a _ a DT DT 0 _ _ _ _ _ _ _ B-Clothing
4 hat _ hat NN NN 0 _ _ _ _ _ _ _ I-Clothing
5 on _ on RP RP 0 _ _ _ _ _ put_on.v Dressing O
""")
ANY_LANGUAGE = '1\tKinder\t_\t\t{}\n2\tkauften\t_\tCommerce_buy\t{"Buyer": " 1", "Goods": "9"}\n'


def test_a_head_gets_its_phrase_without_the_targets_clause(tmp_path):
    records = read("conll", saved(tmp_path / "a.conll", LAMP + FELL))
    assert outline(records) == [
        ("Location_of_light/burn.v", "burned", {"Figure": "The old lamp", "Ground": "there"}),
        ("Motion/fall.v", "fell", {"Theme": "The old lamp, which burned there"}),
    ]
    assert [sentence.source_id for sentence in of_type(Sentence, records)] == ["a1"]
    assert of_type(Annotation, records)[0].fills[0].extra == {"heads": [[8, 12]]}


def test_a_phrase_leaves_out_the_other_roles(tmp_path):
    records = read("conll", saved(tmp_path / "a.conll", LAMP.replace("amod\t_\t_\t_\t_", "amod\t_\t_\t_\tManner")))
    assert outline(records)[0][2] == {"Manner": "old", "Figure": "The lamp", "Ground": "there"}


def test_a_cycle_in_the_tree_ends(tmp_path):
    records = read("conll", saved(tmp_path / "a.conll", LAMP.replace("9\tnsubj", "1\tnsubj")))
    assert outline(records)[0][2]["Figure"] == "old lamp"


def test_bios_roles_a_split_target_and_the_split_in_the_files_name(tmp_path):
    records = read("conll", saved(tmp_path / "fn.dev.conll", SESAME))
    assert outline(records) == [("Dressing/put_on.v", "put on", {"Agent": "She", "Clothing": "a hat"})]
    assert of_type(Document, records)[0].split == "dev"


def test_conll_2009_has_a_role_column_for_each_target(tmp_path):
    text = rows("""1 We we _ PRP _ _ _ 2 _ SBJ _ _ _ Agent Theme
2 tried try _ VBD _ _ _ 0 _ ROOT _ Y Attempt _ _
3 going go _ VBG _ _ _ 2 _ OBJ _ Y Motion Goal _""")
    assert outline(read("conll", saved(tmp_path / "a.conll", text))) == [
        ("Attempt/try.v", "tried", {"Agent": "We", "Goal": "going"}),
        ("Motion/go.v", "going", {"Theme": "We"}),
    ]


def test_any_language_frames_are_lemmatised_and_rejected_files_skipped(tmp_path):
    saved(tmp_path / "a.fn", ANY_LANGUAGE)
    saved(tmp_path / "b.invalid", ANY_LANGUAGE)
    records = read("conll", tmp_path, "de")
    assert outline(records) == [("Commerce_buy/kaufen", "kauften", {"Buyer": "Kinder"})]
    assert remarks(records)["it is not on a word of the sentence"] == 1
    assert remarks(records)["it ends in .invalid, which marks a rejected sentence"] == 1


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (LAMP.replace("amod\t", ""), "line 4: 11 columns"),
        (LAMP.replace("3\tamod", "30\tamod"), "line 4: the head '30'"),
        (LAMP.replace("2\told", "7\told"), "line 4: not a CoNLL line"),
        (ANY_LANGUAGE.replace("{}", "[]"), "line 1: the fifth column"),
        (SESAME.replace("I-Clothing", "Clothing"), "line 4: the role 'Clothing' does not start"),
        ("", "no line with a word"),
    ],
)
def test_a_fault_is_named_with_its_line(tmp_path, text, message):
    with pytest.raises(SourceError, match=message):
        read("conll", saved(tmp_path / "a.conll", text), forced=True)


def test_the_writer_gives_open_sesames_columns(tmp_path):
    write("conll", content_of(read("conll", saved(tmp_path / "a.conll", SESAME))), tmp_path / "b.conll")
    assert (tmp_path / "b.conll").read_text() == SESAME


@given(corpora(across=False))
def test_round_trip(records):
    assert positions(round_trip("conll", records, "a.conll")[0]) == positions(records)


def test_latvian(data):
    records = read("conll", data / "latvian", "lv")
    assert [len(of_type(kind, records)) for kind in (Annotation, Frame, Sentence)] == [20_682, 539, 10_186]
    assert remarks(records) == {"it has no target with a frame": 2568, "UNDEFINED is no frame": 197}


@pytest.mark.parametrize(("language", "targets"), [("de", 1658), ("fr", 1745), ("en", 3921)])
def test_any_language_frames(data, language, targets):
    assert len(of_type(Annotation, read("conll", data / "any-language-frames" / language, language))) == targets
