import csv
import io
import json
import tracemalloc

import pytest

import framelex
from framelex.jobs.frames import tagging
from framelex.reports import tagged
from tests.build import SMALL, add_demo, resource, values

TEXT = "🙂 Zoë ran the company.  Then she\r\ngave the plan up!\n\nWe gave up the search, and Ben ran across the field."
FOUND = [("ran", "Leadership"), ("gave up", "Activity_stop"), ("gave up", "Activity_stop"), ("ran", "Self_motion")]


def found(rows):
    return [(row["target"], row["frame"]) for row in rows]


@pytest.fixture
def tag(en, model):
    return ["tag", "--lang", "en", "--model", model]


def test_targets_in_one_piece_or_two_get_frames_and_offsets_into_the_input(cli, tag):
    rows = cli.json(*tag, TEXT)

    assert found(rows) == FOUND
    assert [TEXT[row["start"] : row["end"]] for row in rows] == ["ran", "gave the plan up", "gave up", "ran"]
    assert [TEXT[start:end] for start, end in rows[1]["spans"]] == ["gave", "up"]
    assert all(0.5 < row["score"] <= 1 and row["key"] == f"en:{row['frame']}" for row in rows)
    assert cli(*tag, "--format", "json", input=TEXT.encode()).stdout == cli(*tag, TEXT, "--format", "json").stdout


def test_the_frames_of_a_target_are_ranked_and_add_up_to_one(en, model):
    rows = framelex.tag(en, "Zoë ran the company.", "en-GB", model=model, top=5)

    assert [(row["rank"], row["frame"]) for row in rows] == [(1, "Leadership"), (2, "Self_motion")]
    assert sum(row["score"] for row in rows) == pytest.approx(1, abs=1e-3)


def test_many_texts_can_be_read_twice_and_one_string_is_one_text(en, model):
    tagger = framelex.Tagger(en, "en", model=model)
    many = tagger.texts([TEXT, "Zoë ran the company."])

    assert found(many.rows()) == found(many.rows()) == [*FOUND, ("ran", "Leadership")]
    assert found(tagger.texts(TEXT).rows()) == FOUND


def test_a_byte_order_mark_is_no_text_under_any_name_of_utf_8(en, model, tmp_path):
    (tmp_path / "a.jsonl").write_text(json.dumps({"text": TEXT}), encoding="utf-8-sig")

    assert found(framelex.Tagger(en, "en", model=model).files(tmp_path / "a.jsonl", encoding="UTF8").rows()) == FOUND


def test_a_frame_with_only_a_definition_is_found_without_the_lexicon(en, model):
    rows = framelex.tag(en, "Zoë eats", "en", model=model, use_lexicon=False, threshold=0)

    assert found(rows)[1] == ("eats", "Ingestion")


def test_text_with_no_frames_gives_an_empty_result(cli, tag):
    assert cli.json(*tag, "Nothing of that sort.") == cli.json(*tag, "") == []
    assert cli(*tag, "--format", "csv", input=b" \n").stdout == ",".join(tagging.COLUMNS) + "\n"


def test_a_text_without_any_punctuation_is_tagged_to_its_end(en, model):
    text = "so Zoë bought a car " * 3000

    rows = framelex.tag(en, text, "en", model=model, threshold=0.05)

    assert [row["start"] for row in rows] == list(range(7, len(text), 20))


def test_memory_does_not_grow_with_the_text(en, model, monkeypatch):
    monkeypatch.setattr(tagging, "SENTENCES_AT_ONCE", 32)
    tagger = framelex.Tagger(en, "en", model=model)
    tagger.text("Zoë bought a car.").rows()

    def peak(count):
        tracemalloc.start()
        assert sum(1 for _ in tagger.texts("Zoë bought a car." for _ in range(count))) == count
        try:
            return tracemalloc.get_traced_memory()[1]
        finally:
            tracemalloc.stop()

    assert peak(1000) < 2 * peak(100)


def test_each_format_shows_the_same_and_keeps_text_as_text(cli, tag, tmp_path, page):
    source = tmp_path / "=a.csv"
    source.write_text('id;Text\n1;"<script>x</script> Zoë bought a car. \x1b[2J"\n2;Ben gave the plan up .\n')
    run = [*tag, "--file", source, "--threshold", 0.05, "--format"]
    wanted = [("bought", "Commerce_buy"), ("gave up", "Activity_stop")]

    assert found(map(json.loads, cli(*run, "jsonl").stdout.splitlines())) == wanted
    rows = list(csv.DictReader(io.StringIO(cli(*run, "csv").stdout)))
    assert (found(rows), [row["row"] for row in rows]) == (wanted, ["2", "3"])
    text = cli(*run, "text").stdout
    assert "Ben [gave] the plan [up]{Activity_stop 1.00} ." in text
    assert "\x1b" not in text
    assert "Activity_stop" in cli(*run, "table").stdout.splitlines()[-1]
    cli(*run[:-1], "-o", tmp_path / "page.html")
    page.goto((tmp_path / "page.html").as_uri())
    assert page.locator(".role").all_inner_texts() == ["bought", "gave", "up"]
    assert "<script>x</script>" in page.locator(".tagged").inner_text()
    assert "--force" in cli.error(*run[:-1], "-o", tmp_path / "page.html")


def test_a_terminal_gets_colours(en, model):
    shown = "".join(
        tagged.stream(framelex.Tagger(en, "en", model=model).text("Zoë bought a car."), "text", terminal=True)
    )

    assert shown.startswith("Zoë \x1b[")
    assert "‹Commerce_buy 1.00›" in shown


def test_an_interrupted_job_resumes_to_the_same_file_and_the_same_predictions(en, cli, tag, tmp_path, monkeypatch):
    monkeypatch.setattr(tagging, "SENTENCES_AT_ONCE", 4)
    (tmp_path / "in.txt").write_text("".join(f"Person {number} bought a car.\n" for number in range(20)))
    run = [*tag, "--file", tmp_path / "in.txt", "--threshold", 0.05, "-o"]
    cli(*run, tmp_path / "whole.json")
    chunk, seen = tagged.Writer.chunk, []

    def interrupting(self, sentences):
        seen.append(sentences[0].piece.text)
        if len(seen) == 3:
            raise KeyboardInterrupt
        return chunk(self, sentences)

    monkeypatch.setattr(tagged.Writer, "chunk", interrupting)
    cli(*run, tmp_path / "resumed.json", "--save", code=130)
    assert not (tmp_path / "resumed.json").exists()
    cli(*run, tmp_path / "resumed.json", "--save")

    assert [text.split()[1] for text in seen] == ["0", "4", "8", "8", "12", "16"]
    assert (tmp_path / "resumed.json").read_text() == (tmp_path / "whole.json").read_text()
    assert values(en, "MATCH (p:Prediction)-[:IN]->(s) RETURN count(p), count(DISTINCT s.text)") == [(20, 20)]
    assert not list(tmp_path.glob(".*"))


def test_predictions_are_apart_from_annotations_and_go_with_their_resource(en, cli, tag, tmp_path):
    size = en.resource("en")
    framelex.export(en, "en", tmp_path / "before.csv")

    cli(*tag, TEXT, "--save")
    cli(*tag, TEXT, "--save")
    cli(*tag, TEXT, "--save", "--top", 2)

    assert (
        values(
            en,
            "MATCH (s)<-[:IN]-(p:Prediction)-[:PREDICTS {rank: 1}]->(f), (:Run {id: p.run, command: 'tag', top: 2}) "
            "WHERE substring(s.text, p.starts[0], p.ends[0] - p.starts[0]) IN ['ran', 'gave', 'gave up'] "
            "RETURN p.target, f.name ORDER BY p.id",
        )
        == FOUND
    )
    assert values(en, "MATCH (p:Prediction) RETURN count(p)") == [4]
    assert [row["target"] for row in en.query("@predictions", frame="en:Leadership")] == ["ran"]
    assert en.resource("en") == size
    assert values(en, "MATCH (s:Sentence {resource: 'en'}) RETURN count(s)") == [150]
    en.remove("en")
    assert values(en, "MATCH (n:!Change&!Lexicon) RETURN labels(n)") == []


def test_raw_text_is_measured_against_the_test_documents(cli, en, model):
    # One gold target goes, so that 29 are left and the tagger's 30th counts against it.
    en.query(
        "MATCH (s:Sentence {text: 'Kim bought a car .'})<-[:IN]-(a) SET a.starts = [13], a.ends = [16]", write=True
    )

    row = cli.json("frames", "evaluate", "en", "--model", model, "--raw")[0]

    assert (row["lexicon"], row["targets"]) == (True, 30)
    assert [row[name] for name in ("targetPrecision", "targetRecall", "frameF1")] == pytest.approx([29 / 30] * 3)


def test_it_works_straight_after_an_import_in_a_language_with_a_lexicon_or_without(lexicon, cli, caplog):
    add_demo(lexicon, "en", "de")
    encoder = ["--encoder", SMALL["encoder"]]

    own = cli.json("tag", "Sie kaufte ein Haus.", "--lang", "de", *encoder)
    english = cli.json("tag", "Sie kaufte ein Haus.", "--lang", "de", "--frames", "en", *encoder)
    new = cli("tag", "Ella compró una casa.", "--lang", "es", "--frames", "en", "--format", "json", *encoder)

    assert [(row["target"], row["key"]) for row in own + english] == [
        ("kaufte", "de:Commerce_buy"),
        ("kaufte", "en:Commerce_buy"),
    ]
    assert ("compró", "Commerce_buy") in found(json.loads(new.stdout))
    assert "no lexicon of es" in caplog.text


def test_a_word_that_has_only_a_dummy_frame_is_no_target(lexicon):
    frames = {
        "Commerce_buy": {"lus": {"acheter.v": []}},
        "Giving": {"lus": {"donner.v": []}},
        "Other_sense": {"status": "dummy", "lus": {"dormir.v": []}},
    }
    lexicon.add(resource("fr", frames, "fr"))

    assert found(framelex.tag(lexicon, "Il l'achète et il dort.", "fr", **SMALL)) == [("achète", "Commerce_buy")]


def test_mistakes_are_named(cli, tag, tmp_path):
    (tmp_path / "latin.txt").write_bytes("Zoë ran.".encode("cp1252"))

    assert "latin.txt: not utf-8 text" in cli.error(*tag, "--file", tmp_path / "latin.txt")
    assert "no such file" in cli.error(*tag, "--file", tmp_path / "none.txt")
    assert "not a language code" in cli.error("tag", "x", "--lang", "German")
    assert "Did you mean en?" in cli.error(*tag, "x", "--frames", "eng")
