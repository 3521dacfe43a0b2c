import pytest
from hypothesis import given

from framelex.errors import SourceError
from framelex.loaders.corpus_builder import CorpusBuilder, Role
from tests.formats.corpora import (
    content_of,
    corpora,
    outline,
    positions,
    read,
    round_trip,
    saved,
    write,
)

SLOTS = """#FORMAT=WebAnno TSV 3.3
#T_SP=webanno.custom.FE|
#T_SP=webanno.custom.Frame|ROLE_webanno.custom.Frame:fes_webanno.custom.FrameFesLink|webanno.custom.FE|frame|lu


#Text=😀 Ann buys old carparts
1-1\t0-2\t😀\t_\t_\t_\t_\t_\t
1-2\t3-6\tAnn\t*\t_\t_\t_\t_\t
1-3\t7-11\tbuys\t_\tBuyer;Goods[1]|_[2]\t1-2;1-4[3]|*\tCommerce\\_buy[1]|Getting[2]\tbuy.v[1]|*[2]\t
1-4\t12-15\told\t*[3]\t_\t_\t_\t_\t
1-5\t16-24\tcarparts\t*[3]\t_\t_\t_\t_\t
1-5.1\t19-24\tparts\t_\tWhole\t1-5.2\tPart\\_whole\tpart.n\t
1-5.2\t16-19\tcar\t*\t_\t_\t_\t_\t
"""
EXPECTED = [
    ("Commerce_buy/buy.v", "buys", {"Buyer": "Ann", "Goods": "old carparts"}),
    ("Getting/buy", "buys", {}),
    ("Part_whole/part.n", "parts", {"Whole": "car"}),
]


def test_stacked_long_and_sub_token_spans_on_custom_layers(tmp_path):
    assert outline(read("webanno", saved(tmp_path / "a.tsv", SLOTS))) == EXPECTED


def test_tokens_are_found_where_offsets_count_an_emoji_once(tmp_path):
    text = SLOTS.replace("0-2", "0-1").replace("3-6", "2-5").replace("7-11", "6-10")
    assert outline(read("webanno", saved(tmp_path / "a.tsv", text))) == EXPECTED


def test_roles_may_be_relations(tmp_path):
    text = """#FORMAT=WebAnno TSV 3.2
#T_SP=webanno.custom.Frame|label
#T_RL=webanno.custom.Role|role|BT_webanno.custom.Frame


#Text=The dog ran
1-1\t0-3\tThe\t*[1]\tSelf\\_mover\t1-3[0_1]
1-2\t4-7\tdog\t*[1]\t_\t_
1-3\t8-11\tran\tSelf\\_motion\t_\t_
"""
    assert outline(read("webanno", saved(tmp_path / "a.tsv", text))) == [
        ("Self_motion/run", "ran", {"Self_mover": "The dog"})
    ]


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("1-4[3]", "1-4[9]", r"line 9: a role is linked to 1-4\[9\]"),
        ("1-2;", "", "line 9: 2 role"),
        ("\tAnn\t*\t_\t_", "\tAnn", "line 8: 6 columns"),
        ("\tAnn\t", "\tBob\t", 'line 8: the token "Bob"'),
    ],
)
def test_a_fault_is_named_with_its_line(tmp_path, old, new, message):
    with pytest.raises(SourceError, match=message):
        read("webanno", saved(tmp_path / "a.tsv", SLOTS.replace(old, new)))


def test_the_writer_counts_as_java_does_and_ends_without_a_blank_line(tmp_path):
    builder = CorpusBuilder("zh")
    builder.annotate(builder.sentence("😀买"), "Commerce_buy", "买.v", [(1, 2)], [Role("Buyer", [(0, 1)])], place="")
    builder.annotate(builder.sentence("Go"), "Motion", "go.v", [(0, 2)], place="")
    write("webanno", content_of(list(builder.drain())), tmp_path / "a.tsv")
    assert (tmp_path / "a.tsv").read_text(encoding="utf-8").partition("|category\n\n\n")[2] == (
        "#Text=😀买\n"
        "1-1\t0-2\t😀\t_\t_\t*[1]\t_\t_\t_\t\n"
        "1-2\t2-3\t买\tv\t买\t_\tBuyer[2]\t1-1[1]\tCommerce\\_buy[2]\t\n"
        "\n#Text=Go\n"
        "2-1\t4-6\tGo\tv\tgo\t_\t_[3]\t*\tMotion[3]\t\n"
    )


def test_a_folder_has_a_file_for_each_document(tmp_path):
    builder = CorpusBuilder("en")
    for document in (builder.document("../a"), builder.document("../A"), None):
        builder.new_sentence("Yes.", document=document)
    write("webanno", content_of(list(builder.drain())), tmp_path / "out")
    assert {file.name for file in (tmp_path / "out").iterdir()} == {"_a.tsv", "_A~2.tsv", "sentences-001.tsv"}


@given(corpora())
def test_round_trip(records):
    assert positions(round_trip("webanno", records, "a.tsv")[0]) == positions(records)
