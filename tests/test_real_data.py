"""The published FrameNets, in a database of their own. The expected counts were taken apart from framelex."""

import os
from collections import Counter

import pytest
from lxml import etree

import framelex
from benchmarks import published
from tests.build import SMALL, files_of, values
from tests.conftest import other_server
from tests.formats.test_framenet import seen_by_nltk, validate

WHOLE = bool(os.environ.get("FRAMELEX_TEST_WHOLE"))
STEP = 1 if WHOLE else 100


def thinned(release, folder, step):
    """A release with every so many of the files in lu/, or with none."""
    (folder / "lu").mkdir(parents=True)
    units = sorted((release / "lu").glob("*.xml"))[::step] if step else []
    for path in [*(path for path in release.iterdir() if path.name != "lu"), *units]:
        (folder / path.relative_to(release)).symlink_to(path.resolve())
    return folder


@pytest.fixture(scope="module")
def real(data, tmp_path_factory):
    folder = tmp_path_factory.mktemp("real")
    # The exemplars of 1.5 would add minutes, and are read as those of 1.7 are.
    releases = {
        "fn17": thinned(data / "framenet_v17", folder / "fn17", STEP),
        "fn15": thinned(data / "framenet_v15", folder / "fn15", None),
    }
    with other_server(folder) as server, framelex.connect(server.start().uri, "neo4j", server.password) as lexicon:
        lexicon.summaries = {one.name: lexicon.add(one) for one in published.resources(data, **releases)}
        lexicon.releases = releases
        yield lexicon


def count(lexicon, pattern, name):
    return values(lexicon, f"MATCH {pattern} WHERE n.resource = $name RETURN count(*)", name=name)[0]


@pytest.mark.parametrize(
    ("pattern", "fn17", "fn15"),
    [
        ("(n:Frame)", 1221, 1019),
        ("(n:FE)", 11428, 9634),
        ("(n:Frame)-->(:Frame {resource: $name})", 2070, 1676),
        ("(n:FE)-[:BINDS_TO]->()", 12393, 10020),
        ("(n:SemType)", 109, 73),
        ("(n:Document)", 107, 78),
        ("(n:Sentence)-[:IN]->()", 10147, 5946),
        ("(n:Annotation)-[:IN]->()-[:IN]->(:Document {split: 'test'})", 6728, 4458),
    ],
)
def test_berkeleys_counts(real, pattern, fn17, fn15):
    assert (count(real, pattern, "fn17"), count(real, pattern, "fn15")) == (fn17, fn15)


def sets_with_a_target(release):
    files = [*(release / "fulltext").glob("*.xml"), *(release / "lu").glob("*.xml")]
    layers = (layer for file in files for layer in etree.parse(file).iterfind(".//{*}layer[@name='Target']"))
    return len({layer.getparent().get("ID") for layer in layers if len(layer)})


def test_every_annotation_is_stored_or_named_in_the_summary(real):
    for name, total in (("fn17", 202866 if WHOLE else sets_with_a_target(real.releases["fn17"])), ("fn15", 23940)):
        ids = values(real, "MATCH (n:Annotation {resource: $name}) RETURN count(DISTINCT n.sourceId)", name=name)[0]
        findings = real.summaries[name].findings
        left_out = [f.count for f in findings if f.left_out and f.what == "annotation set" and "no target" not in f.why]
        assert ids + sum(left_out) == total
    assert count(real, "(n:LU)", "fn17") == 13631


def test_asfaldas_counts(real):
    assert [count(real, f"(n:{label})", "asfalda") for label in ("Frame", "FE", "LU", "SourceLink")] == [
        121,
        552,
        3848,
        60,
    ]
    assert count(real, "(n:Annotation)-[:OF]->()-[:EVOKES]->(f WHERE f.name <> 'Other_sense')", "asfalda") == 16261
    assert real.frame("asfalda:Other_sense").status == "dummy"


def test_asfalda_against_the_release_that_it_was_written_for(real):
    framelex.align(real, "fn15", "asfalda", sample=1, **SMALL)
    tables = framelex.report(real, "fn15", "asfalda").tables

    assert list(tables["link_counts"][1].values()) == ["asfalda", "annotated", 105, 46, 27, 9, 4, 19]
    assert sum(row["annotated"] for row in tables["core_differences"]) == 5
    assert not tables["pending_links"]
    assert not real.frame("asfalda:Other_sense").candidates()


def test_the_renamed_frames_and_fes_are_found_by_id(real):
    from framelex.lexicon import linking, writes

    writes.write(real.database, "linking", lambda writing: linking.update(writing, "fn15", "fn17"))
    renamed = "(n:Frame)-[:ALIGNS_WITH]->(old {resource: 'fn15'} WHERE old.name <> n.name)"

    assert count(real, renamed, "fn17") == 46


def test_the_other_sets_counts(real):
    sizes = {row["resource"]: row["annotations"] for row in real.resources()}

    assert [sizes[name] for name in ("latvian", "any-de", "ted-en", "ted-de")] == [20682, 1658, 1130, 265]
    assert len(real.frames("latvian")) == 539
    assert "abe efter" in [lu.lemma for lu in real.frame("danish:Imitating").lus]


def test_the_thesiss_paraphrases_and_classes_reach_both_releases(real):
    classes = Counter(row["class"] for row in real.query("@using_classes", resource="fn15"))

    assert classes == {"1": 95, "2": 42, "3a": 95, "3b": 197, "4": 61}
    # 431 have the same names in 1.7, and the rest are found through the renamings.
    assert len(real.query("@using_classes", resource="fn17")) > 431
    for name, purpose in (("fn15", "Intended_purpose"), ("fn17", "Inherent_purpose")):
        assert len(real.paraphrases(name, origin="thesis")) == 8
        assert f"Purpose = {purpose}" in real.paraphrases(f"{name}:Adopt_selection")[0]["roles"]
        sisters = [row for row in real.paraphrases(f"{name}:Get_a_job") if row["to"] == f"{name}:Hiring"]
        assert "Employee = Employee" in sisters[0]["roles"]


def test_the_talk_and_its_translation(real, data):
    result = framelex.parallel(real, "ted-en", "ted-de", data / "ted/EN-DE.tsv", **SMALL)
    both = "MATCH (one)-[:TRANSLATES]->(other) WHERE (one)<-[:IN]-() AND (other)<-[:IN]-() RETURN count(*)"

    assert values(real, both) == [55]
    assert 0.5 < result.survival["share"] < 1


@pytest.mark.parametrize("name", ["asfalda", "ted-de", *(["latvian", "danish"] if WHOLE else [])])
def test_the_own_format_gives_the_same_bytes_again(real, lexicon, tmp_path, name):
    framelex.export(real, name, tmp_path / "first")
    lexicon.add(framelex.read(tmp_path / "first", name=name))
    framelex.export(lexicon, name, tmp_path / "second")

    assert files_of(tmp_path / "second") == files_of(tmp_path / "first")


def test_nltk_sees_the_same_in_an_export_of_1_7(real, data, tmp_path):
    source = data / "framenet_v17"
    framelex.export(real, "fn17", tmp_path / "out", format="framenet")
    units = [int(path.stem[2:]) for path in sorted((source / "lu").glob("*.xml"))[::100]]
    documents = [path.name for path in sorted((source / "fulltext").glob("*.xml"))[::20]]

    validate(tmp_path / "out", data, step=50)
    for ours, theirs in zip(
        *(seen_by_nltk(folder, units, documents) for folder in (tmp_path / "out", source)), strict=True
    ):
        assert ours == theirs


def test_diff_finds_what_was_renamed_between_the_releases(real):
    renamed = Counter(row["what"] for row in framelex.diff(real, "fn15", "fn17", change="renamed"))

    assert renamed == {"frame": 46, "FE": 517, "LU": 264}
