import pytest

from framelex.records import About, Annotation, Sentence
from tests.formats.corpora import (
    of_type,
    outline,
    read,
    remarks,
    saved,
)

WEBTOOL = """<?xml version="1.0" encoding="UTF-8"?>
<?xml-stylesheet type="text/xsl" href="fullText.xsl"?>
<fullTextAnnotation>
<sentence ID="7"><text>Er gab es auf.</text>
 <annotationSet ID="1" frameName="Activity_stop" luName="aufgeben.v">
  <layer name="target"><label start="0" end="0"/><label start="10" end="12"/></layer>
  <layer name="fe"><label name="Agent" start="0" end="1"/><label name="Agent" start="0" end="1"/></layer>
  <layer name="target"><label start="3" end="5"/><label start="3" end="5"/></layer>
  <layer name="fe"><label name="Time" start="-1" end="-1" itype="INI"/><label name="Place" start="3" end="99"/></layer>
 </annotationSet>
</sentence>
<sentence ID="8"><text>I see</text>
 <annotationSet frameName="Grasp" luName="I see.idio">
  <layer name="target"><label start="0" end="0"/><label start="2" end="4"/></layer></annotationSet>
 <annotationSet frameName="Grasp" luName="visualise.v">
  <layer name="target"><label start="0" end="0"/><label start="2" end="4"/></layer></annotationSet>
 <annotationSet frameName="People" luName="me.n"><layer name="target"><label start="0" end="0"/></layer></annotationSet>
</sentence>
</fullTextAnnotation>
"""


def test_the_webtools_repeats_and_false_targets_are_dropped(tmp_path):
    records = read("fulltext", saved(tmp_path / "talk.xml", WEBTOOL))
    assert outline(records) == [
        ("Activity_stop/aufgeben.v", "gab auf", {"Agent": "Er", "Time": None}),
        ("Grasp/I see.idio", "I see", {}),
        ("Grasp/visualise.v", "see", {}),
        ("People/me.n", "I", {}),
    ]
    assert of_type(Annotation, records)[0].fills[1].null_instantiation == "INI"
    assert [(sentence.source_id, sentence.position) for sentence in of_type(Sentence, records)] == [(7, 1), (8, 2)]
    assert remarks(records)["it lies outside the sentence"] == 1
    assert not of_type(About, records)


def test_a_language_in_the_file_comes_first(tmp_path):
    text = WEBTOOL.replace("<fullTextAnnotation>", '<fullTextAnnotation xml:lang="de">')
    assert read("fulltext", saved(tmp_path / "talk.xml", text))[0] == About("de")


@pytest.mark.parametrize(("language", "sentences", "annotations"), [("en", 251, 1130), ("de", 62, 265)])
def test_ted(data, language, sentences, annotations):
    records = read("fulltext", data / "ted" / f"doc_ted_{language}.xml")
    assert (len(of_type(Sentence, records)), len(of_type(Annotation, records))) == (sentences, annotations)


def test_berkeleys_files_keep_functions_and_phrase_types(data):
    records = read("fulltext", data / "framenet_v17" / "fulltext" / "ANC__110CYL067.xml")
    assert any(
        fill.gfs == ["Ext"] and fill.pts == ["NP"] for item in of_type(Annotation, records) for fill in item.fills
    )
