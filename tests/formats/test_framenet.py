from functools import cache

import pytest
from hypothesis import given
from lxml import etree
from nltk.corpus.reader.framenet import FramenetCorpusReader

from framelex.errors import SourceError
from framelex.loaders.files import open_files
from framelex.loaders.framenet import release, writer
from framelex.records import About, Frame
from tests import build
from tests.formats.lexicons import asfalda, content, gist, of_kind, read, resources

SCHEMAS = {"frame": "frame", "lu": "lexUnit", "fulltext": "fullText", "frRelation.xml": "frameRelations"}


def exported(resource, folder):
    writer.write(resource, folder / "out")
    return folder / "out"


@cache
def xsd(path):
    return etree.XMLSchema(file=str(path))


def validate(folder, data, step=1):
    for path in [*folder.glob("*.xml"), *folder.glob("fulltext/*"), *sorted(folder.glob("[fl][ru]*/*.xml"))[::step]]:
        part = path.relative_to(folder).parts[0]
        xsd(data / "framenet_v17/schema" / f"{SCHEMAS.get(part, path.stem)}.xsd").assertValid(etree.parse(path))


def nltk_reader(folder):
    import nltk

    # NLTK reads only below the folders on its path.
    nltk.data.path.append(str(folder))
    return FramenetCorpusReader(str(folder), ["frameIndex.xml"])


@pytest.fixture
def sample(tmp_path):
    return content(read(release, build.write(tmp_path / "in", build.RELEASE)), "en")


def test_nltk_reads_an_export(sample, tmp_path):
    framenet = nltk_reader(exported(sample, tmp_path))
    frame = framenet.frame("Commerce_buy")
    assert (frame.ID, frame.FE["Buyer"].requiresFE.name, frame.FE["Buyer"].semType.name) == (2, "Goods", "Human")
    assert [(one.Parent.name, one.feRelations[0].superFEName) for one in frame.frameRelations] == [
        ("Getting", "Recipient")
    ]
    first, second = frame.lexUnit["buy back.v"].exemplars
    assert (first.Target, second.Target) == ([(6, 12), (16, 20)], [(3, 11)])
    assert first.FE == ([(0, 3, "Buyer"), (13, 15, "Goods")], {"Seller": "DNI"})
    assert framenet.doc(60).sentence[0].POS == [(0, 3, "NP")]


def test_an_export_is_read_back_the_same(sample, tmp_path):
    assert gist(content(read(release, exported(sample, tmp_path)))) == gist(sample)


@given(resources(awkward=True))
def test_any_resource_comes_back_whole_and_opens_in_nltk(tmp_path_factory, resource):
    folder = exported(resource, tmp_path_factory.mktemp("xml"))
    records = read(release, folder)
    assert records[0] == resource.about
    assert gist(content(records)) == gist(resource)
    framenet = nltk_reader(folder)
    assert len(list(framenet.frames())) == len(resource.frames)
    assert framenet.semtypes() and list(framenet.docs())
    for lu in framenet.lus():
        assert all(sentence.Target for sentence in lu.get("exemplars", []))


@given(resources(awkward=True))
def test_any_resource_validates(tmp_path_factory, data, resource):
    validate(exported(resource, tmp_path_factory.mktemp("xml")), data)


def test_an_edited_definition_wins_over_its_markup(sample, tmp_path):
    sample.frames["Commerce_buy"].definition = "Money for goods."
    assert "<definition>Money for goods.</" in (exported(sample, tmp_path) / "frame/Commerce_buy.xml").read_text(
        "utf-8"
    )


def test_edits_to_the_xml_win_over_the_amendments(tmp_path):
    folder = exported(content(list(build.resource("x", {"motion": {"lus": {"go": ["[go]{x:}"]}}}).records())), tmp_path)
    path = folder / "frame/Motion.xml"
    path.write_text(path.read_text().replace("<definition></definition>", "<definition>Moving.</definition>", 1))
    unit = next((folder / "lu").iterdir())
    role = '<layer rank="1" name="FE"><label start="0" end="1" name="Placeholder"/></layer>'
    unit.write_text(unit.read_text().replace('<layer rank="1" name="FE"/>', role))
    back = content(read(release, folder))
    assert back.frames["motion"].definition == "Moving."
    assert (list(back.fes), list(back.lus)) == (["motion/Placeholder"], ["motion/go"])


@pytest.mark.parametrize("line", ["{", "[1]", '["About","",{"size":1}]', '["Frame","1 Getting",3]', "[" * 100_000])
def test_broken_amendments_are_refused(sample, tmp_path, line):
    folder = exported(sample, tmp_path)
    (folder / "framelex.jsonl").write_text(line)
    with pytest.raises(SourceError, match="Delete it"):
        read(release, folder)


def test_the_readme_alone_names_the_release(sample, tmp_path):
    sample.about.release = "FrameNet 1.7"
    (exported(sample, tmp_path) / "framelex.jsonl").unlink()
    assert of_kind(read(release, tmp_path / "out"), About)[0].release == "FrameNet 1.7"


def test_frame_files_are_read_without_their_folder(tmp_path):
    folder = build.write(tmp_path, {"a.xml": "<!-- x -->" + build.RELEASE["frame/Getting.xml"], "b.xml": "<frames/>"})
    with open_files(folder) as files:
        assert [release.recognises(file) for file in files] == [True, False]
    for path in (folder, folder / "a.xml"):
        assert [frame.name for frame in of_kind(read(release, path), Frame)] == ["Getting"]


def test_asfalda_validates_and_comes_back_whole(data, tmp_path):
    original = asfalda(data)
    folder = exported(original, tmp_path)
    validate(folder, data)
    assert gist(content(read(release, folder, language="fr"))) == gist(original)
    assert len(list(nltk_reader(folder).frames())) == 121


def seen_by_nltk(folder, units, documents):
    def plain(item):
        return {name: value for name, value in dict.items(item) if isinstance(value, str | int)}

    def sets(sentences):
        layers = ("Target", "FE", "FE2", "FE3", "GF", "PT", "POS", "NER", "Other", "Sent", "Verb", "Noun")
        return [
            (plain(sentence), [(plain(one), [one.get(name) for name in layers]) for one in sentence.annotationSet])
            for sentence in sentences
        ]

    framenet = nltk_reader(folder)
    for frame in sorted(framenet.frames(), key=lambda frame: frame.ID):
        yield plain(frame), [[fe.name for fe in fes] for fes in frame.FEcoreSets], [one.ID for one in frame.semTypes]
        for fe in frame.FE.values():
            yield plain(fe), [other and other.ID for other in (fe.semType, fe.requiresFE, fe.excludesFE)]
        for lu in frame.lexUnit.values():
            yield plain(lu), dict(lu.sentenceCount), list(map(dict, lu.lexemes)), [one.ID for one in lu.semTypes]
    for one in sorted(framenet.frame_relations(), key=lambda one: one.ID):
        yield plain(one), plain(one.type), sorted(map(plain, one.feRelations), key=lambda binding: binding["ID"])
    yield list(map(plain, framenet.semtypes()))
    yield from (sets(framenet.lu(id_).exemplars) for id_ in units)
    for entry in sorted(framenet.docs_metadata(), key=lambda entry: entry.ID):
        if entry.filename in documents:
            yield plain(entry), sets(framenet.doc(entry.ID).sentence)
