import shutil
import subprocess
import threading
import time
from concurrent.futures import ThreadPoolExecutor

import pytest

import framelex
from framelex.errors import ConflictError
from framelex.lexicon import writes
from tests.build import FRAMELEX, RELEASE, resource, snapshot, values, write


@pytest.fixture
def release(tmp_path):
    return write(tmp_path / "release", RELEASE)


def test_a_release_becomes_the_graph(lexicon, cli, release):
    cli("import", release, "--as", "fn", "--lang", "EN")

    frame = lexicon.frame("fn:Commerce_buy")
    assert (frame.definition, frame.language, frame.source_id) == ("A Buyer pays at a café.\nI bought it.", "en", 2)
    assert frame.relations == [("fn:Commerce_buy", "INHERITS_FROM", "fn:Getting")]
    assert [(fe.name, fe.core_type, fe.requires, fe.excludes, fe.semtypes) for fe in frame.fes] == [
        ("Buyer", "Core", ["Goods"], [], ["Human"]),
        ("Goods", "Core", [], [], []),
        ("Seller", "Peripheral", [], ["Buyer"], []),
    ]
    assert [[fe.name for fe in core_set] for core_set in frame.core_sets] == [["Buyer", "Goods"]]
    assert [(lu.lemma, lu.pos, lu.lexemes) for lu in frame.lus] == [("buy back", "v", ["buy", "back"])]
    assert values(
        lexicon, "MATCH (a)-[e:BINDS_TO|SUBTYPE_OF]->(b) RETURN a.name AS a, e.relation, b.name ORDER BY a"
    ) == [
        ("Buyer", "INHERITS_FROM", "Recipient"),
        ("Human", None, "Sentient"),
    ]


def test_offsets_count_characters_and_a_repeated_annotation_is_stored_once(lexicon, release):
    lexicon.add(framelex.read(release, name="fn", language="en"))

    assert values(lexicon, "MATCH (a:Annotation) RETURN a.target, a.starts, a.ends ORDER BY a.sourceId") == [
        ("bought back", [6, 16], [12, 20]),
        ("buy back", [3], [11]),
    ]
    fills = (
        "MATCH ()-[f:FILLS]->(fe) RETURN fe.name, f.text, f.starts, f.gf, f.pt, f.nullInstantiation ORDER BY fe.name"
    )
    assert values(lexicon, fills) == [
        ("Buyer", "Zoë", [0], "Ext", "NP", None),
        ("Goods", "it", [13], "Obj", "NP", None),
        ("Seller", None, None, None, None, "DNI"),
    ]
    assert values(lexicon, "MATCH (s:Sentence)-[:IN]->(d) RETURN s.sourceId, d.name") == [(70, "Shop")]


def test_the_summary_names_what_was_left_out(lexicon, cli, release):
    printed = cli("import", release, "--as", "fn", "--lang", "en").stdout

    assert "1 annotation set: its target lies outside the sentence" in printed
    assert "(ID 712)" in printed
    assert ["lu/lu30.xml" in row["place"] for row in lexicon.query("@findings", resource="fn")] == [True]


def test_the_same_content_again_changes_nothing_even_from_a_zip(lexicon, cli, release, tmp_path):
    cli("import", release, "--as", "fn", "--lang", "en")
    before = snapshot(lexicon)
    archive = shutil.make_archive(tmp_path / "packed", "zip", tmp_path, "release")

    assert "Nothing was changed" in cli("import", archive, "--as", "fn", "--lang", "en").stdout
    assert snapshot(lexicon) == before


def test_other_content_under_a_name_in_use_is_refused(lexicon):
    lexicon.add(resource("fn", {"Motion": {}}))

    with pytest.raises(ConflictError, match="other content"):
        lexicon.add(resource("fn", {"Giving": {}}))
    assert [frame.name for frame in lexicon.frames("fn")] == ["Motion"]


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("</subCorpus>", "", "line 17: not well-formed XML"),
        ('start="3"', 'start="three"', "line 14: a label needs whole numbers"),
        ("<text>We buy back shares.</text>", "", "line 13: <sentence> has no <text>"),
    ],
)
def test_a_broken_file_is_named_and_nothing_comes_in(lexicon, cli, release, old, new, message):
    write(release, {"lu/lu30.xml": RELEASE["lu/lu30.xml"].replace(old, new)})
    before = snapshot(lexicon)

    error = cli.error("import", release, "--as", "fn", "--lang", "en")

    assert f"lu30.xml, {message}" in error
    assert "Nothing was imported." in error
    assert snapshot(lexicon) == before


def test_xml_reads_no_other_file(lexicon, cli, release, tmp_path):
    (tmp_path / "secret").write_text("hunter2")
    doctype = f'<!DOCTYPE frame [<!ENTITY x SYSTEM "{(tmp_path / "secret").as_uri()}">]>'
    write(release, {"frame/Getting.xml": doctype + RELEASE["frame/Getting.xml"].replace("Someone", "&x;")})

    assert "hunter2" not in cli.error("import", release, "--as", "fn", "--lang", "en")
    assert not lexicon.resources()


@pytest.mark.parametrize("name", ["a:b", "a/b", "", "two words"])
def test_a_name_that_would_spoil_keys_is_refused(cli, release, name):
    assert "cannot name a resource" in cli.error("import", release, "--as", name, "--lang", "en")


def test_a_killed_import_leaves_nothing(lexicon, release):
    sentence = '<sentence ID="{0}"><text>We buy {0}.</text><annotationSet ID="9{0}"><layer name="Target">'
    sentence += '<label start="3" end="5" name="Target"/></layer></annotationSet></sentence>'
    many = "".join(map(sentence.format, range(100_000)))
    write(release, {"lu/lu30.xml": RELEASE["lu/lu30.xml"].replace("</subCorpus>", many + "</subCorpus>")})
    before = snapshot(lexicon)
    process = subprocess.Popen([*FRAMELEX, "import", release, "--as", "fn", "--lang", "en"])
    writing = "SHOW TRANSACTIONS YIELD currentQuery WHERE currentQuery CONTAINS 'Add ' + 'annotations' RETURN 1"
    while not lexicon.query(writing):
        assert process.poll() is None
        time.sleep(0.01)
    process.kill()
    process.wait()

    assert snapshot(lexicon) == before
    assert lexicon.add(resource("fn", {"Motion": {}})).counts["frames"] == 1


def test_someone_who_has_to_wait_is_told_why(lexicon, caplog):
    locked = threading.Event()

    def hold(_):
        locked.set()
        deadline = time.monotonic() + 30
        while "Waiting" not in caplog.text and time.monotonic() < deadline:
            time.sleep(0.05)

    with ThreadPoolExecutor() as pool:
        holder = pool.submit(writes.write, lexicon.database, "importing fn17", hold)
        locked.wait()
        lexicon.add(resource("other", {"Motion": {}}))
        holder.result()

    assert "tester is importing fn17" in caplog.text


def test_two_imports_of_the_same_content_at_once_give_one_resource(lexicon):
    same = resource("fn", {"Motion": {"core": "Theme"}})
    with ThreadPoolExecutor() as pool:
        summaries = list(pool.map(lexicon.add, [same] * 4))

    assert sorted(summary.unchanged for summary in summaries) == [False, True, True, True]
    assert values(lexicon, "MATCH (n:FE) RETURN n.key") == ["fn:Motion/Theme"]


def test_remove_asks_first_and_leaves_the_others(lexicon, cli, release):
    lexicon.add(resource("other", {"Motion": {}}))
    cli("import", release, "--as", "fn", "--lang", "en")

    assert "--yes" in cli.error("remove", "fn")
    cli("remove", "fn", "--yes")

    assert set(values(lexicon, "MATCH (n) WHERE NOT n:Change RETURN coalesce(n.resource, n.key)")) == {"other", None}
