import pytest
import xlsxwriter
from hypothesis import given
from hypothesis import strategies as st
from python_calamine import CalamineWorkbook

from framelex.errors import FramelexError, SourceError
from framelex.loaders.files import open_files
from framelex.loaders.tables import reader, sheets, writer
from framelex.records import FE, LU, Annotation, Frame, FrameRelation, Remark, SourceLink
from tests import build
from tests.formats.lexicons import asfalda, content, gist, of_kind, read, resources

NOT_HELD = ("extra", "semtypes", "core_sets", "lexemes")


@pytest.fixture
def table(tmp_path):
    def records(text, name="t.csv", **options):
        return read(reader, build.write(tmp_path, {name: text}) / name, language="fr", **options)

    return records


@pytest.mark.parametrize(
    "text",
    [
        "frame,lu\nMotion,aller à.v\n",
        "\ufeffMy lexicon;\r\n;\r\nCADRE;Unité lexicale\r\n\r\n"
        "Motion;aller\u00a0à.v\u00a0\r\nMotion;aller a\u0300.v\r\n",
        "sep=|\nFrame name|Lemma|POS|definition\nMotion|aller à|VERB|NULL\n",
        'LU\tFrame\tnote\naller à.v\tMotion\t"so" they say\nLU\tFrame\tnote\n',
        'frame, lu\rMotion, "aller à.v"\r',
        "lu\nfr:Motion/aller à.v\n",
    ],
)
def test_untidy_files_give_the_same_lus(table, text):
    records = table(text)
    assert of_kind(records, LU) == [LU("Motion/aller à.v", "aller à.v", "Motion", "aller à", "v")]
    assert of_kind(records, Frame) == [Frame("Motion", "Motion", "borrowed")]


def test_the_summary_tells_the_columns(table):
    records = table("udtryk\tlemma\tlemklas\tframe\nabe efter\tefter\tadv.\tImitating\n")
    assert [(lu.name, lu.lemma, lu.pos) for lu in of_kind(records, LU)] == [("abe efter", "abe efter", None)]
    assert [remark.why for remark in of_kind(records, Remark)] == [
        'a table of LUs; read "udtryk" as lu, "frame" as frame',
        'unused: "lemma", "lemklas"',
    ]


def test_columns_are_mapped_by_heading_or_number(table):
    assert of_kind(table("Titel\nA;B\ngå;Motion\n", columns={"LU": "a", "frame": "B"}), LU)[0].key == "Motion/gå"
    assert len(of_kind(table("gå,Motion\nbrev,Text\n", columns={"lu": "1", "frame": "2"}), LU)) == 2
    with pytest.raises(SourceError, match='no column "verb"'):
        table("frame,lu\nA,b\n", columns={"lu": "verb"})
    with pytest.raises(FramelexError, match="Did you mean frame"):
        table("frame,lu\nA,b\n", columns={"fram": "1"})


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "empty"),
        ("a,b\n1,2\n", "no column of frames"),
        ("frame,lu,LU\nA,b,c\n", "row 1: .* could each be lu"),
        ("frame,lu\nA,b\n\nA,b,c\n", "row 4: it has 3 cells"),
        ('frame,lu\nA,"b\nA,c\n', "row 2: a cell opens"),
        (b"frame,lu\nA,\xe9\n", "--encoding"),
        ("frame,lu\n".encode("utf-16-le"), "--encoding"),
        ("frame,to_frame\nA,B\n", "row 2: nothing says how"),
        ("frame,to_frame,kind\nA,fn17:B,modifed\n", "Did you mean modified"),
        ("sentence,frame,target\nva va,A,va\n", "2 times"),
        ("sentence,frame,target,start,end\nil va,A,va,3,4\n", 'offsets mark "v"'),
        ("sentence,frame,start,end\nil va,A,3,x\n", "whole numbers"),
        ("sentence,frame\n[il]{Theme} [va,A\n", "row 2: .* never closed"),
        pytest.param("frame,lu\nA," + "b" * 1_000_001, "limit", id="long cell"),
    ],
)
def test_a_mistake_is_named_with_its_row(table, text, message):
    with pytest.raises(SourceError, match=message):
        table(text)


@pytest.mark.parametrize(
    "text",
    [
        "sentence,lu\n[Zoe\u0308]{Buyer} 🙂 [买]{fn17:Buy}了 []{Seller DNI},买.v\n",
        "sentence,frame,lu\n[Zoe\u0308]{Buyer} 🙂 [买]{Target}了 []{Seller DNI},Buy,买.v\n",
        "text,frame,lu,target,fe,filler,ni\nZoe\u0308 🙂 买了,Buy,买.v,买,Buyer,Zoë\n"
        "Zoe\u0308 🙂 买了,Buy,买.v,买,Seller,,DNI\n",
        "text,frame,lu,start,end,fe,fe start,fe end,ni\n"
        + "Zoe\u0308 🙂 买了,Buy,买.v,7,8,Buyer,0,4\n" * 2
        + "Zoe\u0308 🙂 买了,Buy,买.v,7.0,8,Seller,,,DNI\n",
    ],
)
def test_brackets_words_and_offsets_give_the_same_annotation(table, text):
    [annotation] = of_kind(table(text), Annotation)
    assert (annotation.lu, annotation.spans) == ("Buy/买.v", [(7, 8)])
    fills = [(fill.fe, fill.spans, fill.null_instantiation) for fill in annotation.fills]
    assert fills == [("Buy/Buyer", [(0, 4)], None), ("Buy/Seller", [], "DNI")]


def test_what_spreadsheets_and_typists_add_is_seen_through(table):
    records = table("```\nframe,lu,id\nMotion,go.v,12.0\nMOTION,run.v,\n```\n")
    assert [(lu.key, lu.source_id) for lu in of_kind(records, LU)] == [("Motion/go.v", 12), ("MOTION/run.v", None)]
    assert [one.place for one in of_kind(records, Remark) if one.what == "frame name"] == ["MOTION and Motion"]
    records = table("sentence,frame,lu,fe,filler\nI go\u00a0home,A,go.v,Theme,I\nI go home,A,go.v,Goal,home\n")
    assert [len(one.fills) for one in of_kind(records, Annotation)] == [2]


def test_a_split_target_is_found(table):
    records = table("Satz,Frame,LU,Target\nEr gibt den Stab ab.,Giving,abgeben.v,gibt ab\n")
    assert of_kind(records, Annotation)[0].spans == [(3, 7), (17, 19)]


def test_links_and_relations(table):
    records = table("from,to,kind\nfr:Achat,fn17:Buy,close to\nfr:Achat/Acheteur,fn17:Buy/Buyer,\n")
    assert of_kind(records, SourceLink) == [
        SourceLink("Achat", "modified", "fn17", "Buy"),
        SourceLink("Achat", "same", "fn17", "Buy", "Acheteur", "Buyer"),
    ]
    assert [fe.key for fe in of_kind(records, FE)] == ["Achat/Acheteur"]
    records = table("frame,relation,related frame\nA,Is Inherited by,B\nA,Precedes,B\nA,Using,B\n")
    assert of_kind(records, FrameRelation) == [
        FrameRelation("B", "INHERITS_FROM", "A"),
        FrameRelation("A", "PRECEDES", "B"),
        FrameRelation("A", "USES", "B"),
    ]


def test_every_sheet_is_read(tmp_path):
    with xlsxwriter.Workbook(tmp_path / "t.xlsx") as workbook:
        workbook.add_worksheet("Notes").write(0, 0, "Hello")
        workbook.add_worksheet("Blank")
        for rows in (
            [["lu", "frame", "id"], ["go.v", "Motion", 7], ["be.v"]],
            [["frame", "definition"], ["Motion", "Moving."]],
        ):
            sheet = workbook.add_worksheet()
            for number, row in enumerate(rows, 2):
                sheet.write_row(number, 1, row)
    records = read(reader, tmp_path / "t.xlsx")
    assert of_kind(records, Frame) == [Frame("Motion", "Motion", "defined", "Moving.")]
    assert of_kind(records, LU)[0].source_id == 7
    left_out = [remark.place for remark in of_kind(records, Remark) if remark.left_out]
    assert left_out == ["t.xlsx, sheet Sheet3, row 5", "t.xlsx, sheet Notes"]


def test_a_merged_cell_counts_for_each_of_its_rows(tmp_path):
    with xlsxwriter.Workbook(tmp_path / "t.xlsx") as workbook:
        sheet = workbook.add_worksheet()
        sheet.write_column("C2", ["lu", "go.v", "run.v", "be.v"])
        sheet.write("B2", "frame")
        sheet.merge_range("B3:B4", "Motion")
    assert [lu.key for lu in of_kind(read(reader, tmp_path / "t.xlsx"), LU)] == ["Motion/go.v", "Motion/run.v"]


def test_workbooks_past_the_limits_are_refused(table, tmp_path, monkeypatch):
    with pytest.raises(SourceError, match="cannot be read as a workbook"):
        table(b"PK\x03\x04 no", "bad.xlsx")
    with xlsxwriter.Workbook(tmp_path / "t.xlsx") as workbook:
        sheet = workbook.add_worksheet()
        sheet.write(0, 0, "frame")
        sheet.write(1_000_000, 16_000, "x")
    with pytest.raises(SourceError, match="stray cell"):
        read(reader, tmp_path / "t.xlsx")
    monkeypatch.setattr(sheets, "MAX_UNPACKED_BYTES", 100)
    with pytest.raises(SourceError, match="unpacks to more"):
        read(reader, tmp_path / "t.xlsx")


def test_only_tables_are_recognised(tmp_path):
    texts = dict.fromkeys(("LICENSE", "README.txt", "a.csv", "b.txt", "c.md"), "frame,lu\n") | {
        "d.txt": "A frame, a word."
    }
    with open_files(build.write(tmp_path, texts)) as files:
        assert [file.name for file in files if reader.recognises(file)] == ["a.csv", "b.txt"]


@given(resources(), st.sampled_from([("out", ","), ("out", "\t"), ("out.xlsx", ",")]))
def test_what_is_written_is_read_back(tmp_path_factory, resource, how):
    path = tmp_path_factory.mktemp("tables") / how[0]
    writer.write(resource, path, delimiter=how[1])
    assert gist(content(read(reader, path)), *NOT_HELD) == gist(resource, *NOT_HELD)


def test_formulas_stay_text_and_long_tables_go_on(tmp_path, monkeypatch):
    names = ["=1+1.n", "<r>b</r>", "c.n"]
    resource = content(list(build.resource("x", {"A": {"lus": dict.fromkeys(names, ())}}).records()))
    resource.lus["A/c.n"].definition = "🙂" * 20_000
    assert writer.write(resource, tmp_path / "t.csv") == {"rows of the table of frames": 1}
    assert "A,'=1+1.n," in (tmp_path / "t.csv").read_text("utf-8")
    monkeypatch.setattr(writer, "EXCEL_ROWS", 3)
    assert "ends of cells with more than Excel's 32,767 characters" in writer.write(resource, tmp_path / "t.xlsx")
    assert CalamineWorkbook.from_path(tmp_path / "t.xlsx").sheet_names == ["lus", "lus 2", "frames"]
    assert [lu.name for lu in of_kind(read(reader, tmp_path / "t.xlsx"), LU)] == names


def test_the_danish_lexicon_needs_no_options(data):
    with open_files(data / "danish") as files:
        [file] = filter(reader.recognises, files)
    lus = {lu.key: lu for lu in of_kind(read(reader, file.origin), LU)}
    rows = [line.split("\t") for line in file.origin.read_text("utf-8").splitlines()[1:]]
    assert lus.keys() == {
        f"{row[6].strip()}/{' '.join(row[2].split())}" for row in rows if "NULL" not in (row[2], row[6])
    }
    assert {(lu.lemma, lu.pos) for lu in lus.values() if lu.name == "abe efter"} == {("abe efter", None)}


def test_asfalda_comes_back_from_tables(data, tmp_path):
    original = asfalda(data)
    writer.write(original, tmp_path / "out")
    back, wanted = gist(content(read(reader, tmp_path / "out")), *NOT_HELD), gist(original, *NOT_HELD)
    for part in ("frames", "fes", "lus", "frame_relations", "source_links", "sentences"):
        assert set(map(str, back[part])) == set(map(str, wanted[part])), part
