import pytest
from hypothesis import given

from framelex.errors import SourceError
from framelex.records import FE, Annotation, Document, Frame, Sentence
from tests.formats.corpora import (
    corpora,
    of_type,
    outline,
    positions,
    read,
    remarks,
    round_trip,
    saved,
)

SALSA = """<?xml version="1.0" encoding="UTF-8"?>
<corpus corpusname="probe">
<head><frames xmlns="http://www.clt-st.de/framenet/frame-database">
 <frame name="Abnehmer1-salsa"><element name="Abnehmer"/></frame><frame name="Unannotated"/>
</frames></head>
<body>
<s id="s9"><graph><terminals>
  <t id="s9_1" word="Die" lemma="der" pos="ART"/><t id="s9_2" word="Frau" lemma="Frau" pos="NN" morph="Nom"/>
  <t id="s9_3" word="kauft" lemma="kaufen" pos="VVFIN"/><t id="s9_4" word="ein" lemma="ein" pos="PTKVZ"/>
 </terminals><nonterminals>
  <nt id="s9_500" cat="NP"><edge label="NK" idref="s9_1"/><edge label="NK" idref="s9_2"/><secedge idref="s9_3"/></nt>
 </nonterminals></graph>
 <sem><frames>
  <frame name="Commerce_buy" id="f1" usp="yes"><target><fenode idref="s9_4"/><fenode idref="s9_3"/></target>
   <fe name="Buyer" id="e1"><fenode idref="s9_500"/></fe><fe name="Goods" id="e2"><fenode idref="s10_1_s0"/></fe>
   <flag name="Metapher">Source</flag></frame>
  <frame name="Shopping" id="f2"><target lemma="einkaufen"><fenode idref="s9_3"/></target></frame>
  <frame name="Unannotated" id="f3"><target lemma="Frau"><fenode idref="s9_2"/></target></frame>
 </frames><usp><uspframes><uspblock><uspitem idref="f1"/><uspitem idref="f2"/></uspblock></uspframes></usp></sem></s>
<s id="s10"><graph><terminals><t id="s10_1" word="Ölabnehmer" lemma="Ölabnehmer" pos="NN"/></terminals></graph>
 <sem><frames><frame name="Abnehmer1-salsa" id="f4"><target lemma="Abnehmer"><fenode idref="s10_1_s1"/></target>
   <fe name="Ware" id="e3"><fenode idref="s10_1_s0"/></fe></frame></frames>
  <splitwords><splitword idref="s10_1"><part word="Öl" id="s10_1_s0"/><part word="Abnehmer" id="s10_1_s1"/></splitword>
  </splitwords></sem></s>
</body></corpus>
"""
EXPECTED = [
    ("Commerce_buy/einkaufen.v", "kauft ein", {"Buyer": "Die Frau", "Goods": "Öl"}),
    ("Shopping/einkaufen.v", "kauft", {}),
    ("Abnehmer1-salsa/Abnehmer.n", "abnehmer", {"Ware": "Öl"}),
]


@pytest.fixture
def records(tmp_path):
    return read("salsa", saved(tmp_path / "a.xml", SALSA))


def test_split_verbs_compounds_and_phrases(records):
    assert outline(records) == EXPECTED
    assert of_type(Annotation, records)[0].fills[0].pts == ["NP"]


def test_a_role_in_the_next_sentence_puts_both_in_a_document(records):
    first, second = of_type(Sentence, records)
    assert first.document == second.document == of_type(Document, records)[0].key
    assert (first.source_id, of_type(Annotation, records)[0].fills[1].sentence) == ("s9", second.key)


def test_only_proto_frames_are_defined(records):
    statuses = {frame.name: frame.status for frame in of_type(Frame, records)}
    assert statuses == {"Abnehmer1-salsa": "defined", "Commerce_buy": "borrowed", "Shopping": "borrowed"}
    assert of_type(FE, records)[0].key == "Abnehmer1-salsa/Abnehmer"


def test_flags_underspecification_and_the_tree_go_out_again(records):
    again, _ = round_trip("salsa", records, "b.xml")
    assert of_type(Sentence, again) == of_type(Sentence, records)
    assert [item.fills for item in of_type(Annotation, again)] == [item.fills for item in of_type(Annotation, records)]
    assert [item.extra for item in of_type(Annotation, again)] == [
        {"flags": [["Metapher", "Source"]], "usp": 1},
        {"usp": 1},
        None,
    ]


def test_files_for_each_lemma_share_their_sentences(tmp_path):
    saved(tmp_path / "a.xml", SALSA)
    saved(tmp_path / "b.xml", SALSA.replace("Shopping", "Getting"))
    records = read("salsa", tmp_path)
    assert (len(of_type(Sentence, records)), len(of_type(Annotation, records))) == (2, 4)


def test_a_role_in_a_missing_sentence_is_reported(tmp_path):
    records = read("salsa", saved(tmp_path / "a.xml", SALSA.replace('idref="s10_1_s0"', 'idref="s77_1"')))
    assert remarks(records)["its node is in none of the sentences"] == 2
    assert not of_type(Document, records)


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ('label="NK" idref="s9_1"', 'idref="s9_500"', "line 7: the sentence's phrases contain themselves"),
        ('label="NK" idref="s9_1"', 'idref="x"', 'line 11: the edge leads to "x"'),
        ('word="Die"', "", "line 8: <t> has no word"),
        ("</corpus>", "", "not well-formed"),
    ],
)
def test_a_fault_is_named_with_its_line(tmp_path, old, new, message):
    with pytest.raises(SourceError, match=message):
        read("salsa", saved(tmp_path / "a.xml", SALSA.replace(old, new)))


def test_an_entity_reads_no_other_file(tmp_path):
    other = saved(tmp_path / "other.txt", "private")
    doctype = f'<!DOCTYPE corpus [<!ENTITY x SYSTEM "{other.as_uri()}">]><corpus '
    with pytest.raises(SourceError, match="not well-formed"):
        read("salsa", saved(tmp_path / "a.xml", SALSA.replace("<corpus ", doctype).replace("Source", "&x;")))


@given(corpora())
def test_round_trip(records):
    assert positions(round_trip("salsa", records, "a.xml")[0]) == positions(records)
