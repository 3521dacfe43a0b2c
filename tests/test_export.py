import json
import subprocess

import networkx
import pytest
from hypothesis import given
from hypothesis import strategies as st

import framelex
from framelex.content import Content
from framelex.errors import SourceError
from framelex.loaders.own import writer
from framelex.records import FE, LU, Annotation, Document, Fill, Frame, Resource, Sentence, clean_name, words
from tests.build import RELEASE, files_of, values, write

EDGES = """
    MATCH (a)-[e:ALIGNS_WITH|SIMILAR_TO|REJECTED|FITS]->(b) OPTIONAL MATCH (run:Run {id: e.run})
    RETURN a.key, type(e), b.key, e {.*, run: run.resources} ORDER BY a.key, type(e), b.key"""


@pytest.fixture
def filled(lexicon, tmp_path):
    lexicon.add(framelex.read(write(tmp_path / "release", RELEASE), name="fn", language="en"))
    return lexicon


def test_the_graph_gives_back_the_records_that_it_was_given(filled, tmp_path):
    framelex.export(filled, "fn", tmp_path / "through")
    straight = Content.of(framelex.read(tmp_path / "release", name="fn", language="en"))
    straight.about.source = "release"
    writer.write(straight, tmp_path / "straight")

    assert files_of(tmp_path / "through") == files_of(tmp_path / "straight")


def test_links_and_scores_survive_in_any_order_and_alone(aligned, cli, tmp_path):
    aligned.query("MATCH (f:Frame {key: 'de:Sleep'}) SET f.note = 'ask Ann'", write=True)
    before = values(aligned, EDGES)
    for name in ("en", "de"):
        cli("export", name, tmp_path / name)
    for name in ("en", "de"):
        aligned.remove(name)

    cli("import", tmp_path / "de", "--as", "de")
    cli("export", "de", tmp_path / "alone")
    cli("import", tmp_path / "en", "--as", "en")

    assert files_of(tmp_path / "alone") == files_of(tmp_path / "de")
    assert values(aligned, EDGES) == before
    assert values(aligned, "MATCH (f:Frame {key: 'de:Sleep'}) RETURN f.note") == ["ask Ann"]
    assert not aligned.query("@stale", a="en", b="de")
    assert not aligned.query("MATCH (n:PendingEdge) RETURN n")


def test_an_edit_is_one_line_of_a_git_diff_and_the_repository_stays(filled, cli, tmp_path):
    folder = tmp_path / "repository"

    def git(*arguments):
        return subprocess.check_output(["git", "-C", folder, *arguments], text=True)

    cli("export", "fn", folder)
    git("init", "--quiet")
    write(folder, {"README.md": "ours", "frames/notes.txt": "ours"})
    git("add", ".")
    filled.query("MATCH (fe:FE {name: 'Goods'}) SET fe.coreType = 'Peripheral'", write=True)
    filled.query("MATCH (f:Frame {name: 'Getting'})-[:HAS_FE|EVOKES]-(n) DETACH DELETE f, n", write=True)

    assert "--force" in cli.error("export", "fn", folder)
    cli("export", "fn", folder, "--force")

    assert git("diff", "--name-status").split() == ["M", "frames/Commerce_buy.jsonl", "D", "frames/Getting.jsonl"]
    assert git("diff", "--numstat").split()[:2] == ["1", "3"]
    assert sorted(path.name for path in folder.iterdir() if path.name[0] == ".") == [".git"]


def test_a_first_export_into_a_folder_deletes_nothing(filled, cli, tmp_path):
    folder = write(tmp_path / "home", {"documents/diary.jsonl": "{}"})
    cli("export", "fn", folder, "--force")

    assert (folder / "documents/diary.jsonl").exists()


@pytest.mark.parametrize(
    ("file", "old", "new", "message"),
    [
        (
            "frames/Commerce_buy",
            '"end":"Getting"',
            '"end":"Geting"',
            r'line 6: there is no Frame "Geting". Did you mean Getting',
        ),
        (
            "frames/Commerce_buy",
            '"coreType":"Peripheral"',
            '"coretype":"Peripheral"',
            "line 4: .* Did you mean coreType",
        ),
        ("frames/Commerce_buy", '"coreSets":[1]', '"coreSets":"1"', "line 2: Expected `array`"),
        ("frames/Getting", '{"fe"', '<<<<<<< HEAD\n{"fe"', "line 2: a merge conflict"),
        ("examples/Commerce_buy", "We buy", "We all buy", 'line 2: .* mark "all buy ", not "buy back"'),
        ("resource", '"framelex":1', '"framelex":4', "Upgrade framelex"),
    ],
)
def test_a_slip_in_the_own_format_is_named(tmp_path, file, old, new, message):
    writer.write(
        Content.of(framelex.read(write(tmp_path / "release", RELEASE), name="fn", language="en")), tmp_path / "own"
    )
    path = tmp_path / "own" / f"{file}.jsonl"
    path.write_text(path.read_text().replace(old, new))

    with pytest.raises(SourceError, match=message):
        list(framelex.read(tmp_path / "own", name="fn").records())


def test_the_order_of_a_lines_names_does_not_matter(aligned, tmp_path):
    framelex.export(aligned, "de", tmp_path / "de")
    before = list(framelex.read(tmp_path / "de", name="de").records())
    for path in (tmp_path / "de").rglob("*.jsonl"):
        path.write_text(
            "\n".join(json.dumps(json.loads(line), sort_keys=True) for line in path.read_text().splitlines())
        )

    assert list(framelex.read(tmp_path / "de", name="de").records()) == before


names = st.text('aAe\u0301é語한🙂/:. \\"', min_size=1, max_size=6).map(clean_name).filter(bool)


@st.composite
def resources(draw):
    frames = draw(st.lists(names.filter(lambda name: "/" not in name), min_size=1, max_size=3, unique=True))
    records = [Frame(name, name) for name in frames]
    members = {}
    for frame in frames:
        fe, lu = draw(names), draw(names)
        members[frame] = (f"{frame}/{fe}", f"{frame}/{lu}")
        records += [FE(f"{frame}/{fe}", fe, frame), LU(f"{frame}/{lu}", lu, frame, lu)]
    texts = draw(st.lists(st.text("ae\u0301語한🙂 \n\u2028", min_size=1, max_size=9), min_size=1, max_size=3))
    records += [Document("d", "d"), *(Sentence(at, text, None, "d", at) for at, text in enumerate(texts, 1))]

    def spans(text):
        start = draw(st.integers(0, len(text) - 1))
        return [(start, draw(st.integers(start + 1, len(text))))]

    for at, text in enumerate(texts, 1):
        fe, lu = members[draw(st.sampled_from(frames))]
        other = draw(st.integers(1, len(texts)))
        target, filler = spans(text), spans(texts[other - 1])
        fill = Fill(fe, filler, words(texts[other - 1], filler), sentence=None if other == at else other)
        records.append(Annotation(lu, at, target, words(text, target), [fill]))
    return Resource("x", "en", lambda: iter(records))


@given(resources())
def test_the_own_format_holds_any_names_and_text(tmp_path_factory, resource):
    folder = tmp_path_factory.mktemp("own") / "export"
    before = Content.of(resource)
    writer.write(before, folder)
    after = Content.of(framelex.read(folder, name="x"))

    assert (after.frames, after.fes, after.lus) == (before.frames, before.fes, before.lus)
    assert list(after.passages()) == list(before.passages())


@pytest.mark.parametrize(
    ("path", "format_"),
    [
        ("a", "framenet"),
        ("a.xml", None),
        ("a.conll", None),
        ("a.jsonl", None),
        ("a", "webanno"),
        ("a", "tsv"),
        ("a.xlsx", None),
    ],
)
def test_each_export_is_told_by_its_content_and_comes_back(aligned, cli, tmp_path, path, format_):
    cli("export", "de", tmp_path / path, *(["--format", format_] if format_ else []))
    cli("import", tmp_path / path, "--as", "copy", "--lang", "de")
    annotations = """
        MATCH (a:Annotation {resource: $name})-[:OF]->()-[:EVOKES]->(frame)
        RETURN frame.name, a.target,
               COLLECT { MATCH (a)-[f:FILLS]->(fe) WHERE f.text IS NOT NULL RETURN fe.name ORDER BY fe.name }"""

    assert sorted(values(aligned, annotations, name="copy")) == sorted(values(aligned, annotations, name="de"))


def test_an_export_says_what_it_could_not_hold(aligned, cli, tmp_path):
    printed = cli("export", "de", tmp_path / "de.jsonl").stdout

    assert "definitions" in printed
    assert "links to other resources" in printed
    assert len([json.loads(line) for line in (tmp_path / "de.jsonl").read_text().splitlines()]) >= 124


def test_a_failed_export_leaves_nothing(filled, cli, tmp_path):
    (tmp_path / "out").mkdir()

    assert "has no vectors" in cli.error("export", "fn", tmp_path / "out/fn.vec")
    assert "does not tell a format" in cli.error("export", "fn", tmp_path / "out/fn.docx")
    assert "Did you mean salsa" in cli.error("export", "fn", tmp_path / "out/fn", "--format", "salsa2")
    assert not list((tmp_path / "out").iterdir())


def test_graphml_opens_in_networkx(filled, cli, tmp_path):
    cli("export", "fn", tmp_path / "fn.graphml")
    graph = networkx.read_graphml(tmp_path / "fn.graphml")

    assert graph.edges["fn:Commerce_buy", "fn:Getting"]["type"] == "INHERITS_FROM"
    assert graph.nodes["fn:Commerce_buy/buy back.v"]["lexemes"] == "buy; back"


@pytest.mark.parametrize("name", ["de.vec", "de.bin"])
def test_vectors_open_in_gensim(aligned, cli, tmp_path, name):
    gensim = pytest.importorskip("gensim")

    cli("export", "de", tmp_path / name)
    vectors = gensim.models.KeyedVectors.load_word2vec_format(tmp_path / name, binary=name.endswith("bin"))

    assert vectors.most_similar("de:Awareness/Bescheid_wissen.v")[0][0] == "de:Awareness"
