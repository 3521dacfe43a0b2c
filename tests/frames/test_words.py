import io

import pytest
import xlsxwriter
from hypothesis import given
from hypothesis import strategies as st

from framelex.embeddings import Occurrence
from framelex.errors import SourceError
from framelex.loaders import texts
from framelex.models.frames.data import Entry, Inventory, fingerprint
from framelex.models.frames.matching import Matcher
from framelex.models.words import cropped, words

PROSE = st.lists(
    st.sampled_from(["Go", "on", "é", "中文", "🙂", ".", "?", " ", " ", "\n", "\r\n", "Dr.", "x" * 300]), max_size=60
).map("".join)


@given(PROSE | st.text().filter(lambda text: "\0" not in text), st.integers(1, 50))
def test_sentences_hold_all_of_the_text_at_their_offsets(text, block):
    pieces = list(texts._sentences((text[at : at + block] for at in range(0, len(text), block)), "en", None, None))

    assert all(text[start : start + len(piece)] == piece for piece, start, _, _ in pieces)
    assert "".join("".join(piece.text.split()) for piece in pieces) == "".join(text.split())
    assert all(len("".join(piece.text.split()).encode()) <= texts.MAX_SENTENCE_BYTES for piece in pieces)


def test_a_sentence_goes_on_over_a_line_end_and_a_block_but_not_a_blank_line(monkeypatch):
    monkeypatch.setattr(texts, "BLOCK", 40)
    stream = io.StringIO("A title\r\n\r\nDr. Kim went\r\nhome at 3.30 today. Then he slept.", newline="")

    found = [piece.text for piece in texts.from_stream(stream, "en", None, "x")]

    assert found == ["A title", "Dr. Kim went\r\nhome at 3.30 today.", "Then he slept."]


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.csv", 'id,text\n1,"Yes, so."\n2,Zoë ran.\n'),
        ("a.csv", "\ufeffMy notes\r\n\r\n TEXT ;id\r\nYes, so.;1\r\n;\r\nZoë ran.;2\r\n"),
        ("a.csv", "text\nYes, so.\nZoë ran.\n"),
        ("a.tsv", "Text\tid\nYes, so.\t1\nZoë ran.\t2"),
        ("a.jsonl", '{"Text": "Yes, so."}\n\n{"text": null}\n"Zo\\u00eb ran."\n'),
        ("a.xlsx", None),
    ],
)
def test_a_column_is_read_as_people_save_it(tmp_path, name, content):
    if content:
        (tmp_path / name).write_bytes(content.encode())
    else:
        with xlsxwriter.Workbook(tmp_path / name) as workbook:
            workbook.add_worksheet().write_column(2, 1, ["Text", "Yes, so.", "Zoë ran."])

    assert [piece.text for piece in texts.from_files([tmp_path], "en", None, "utf-8-sig")] == ["Yes, so.", "Zoë ran."]


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("a.csv", "id,sentence\n1,Go.\n", 'no column "text". Name one of id, sentence'),
        ("a.csv", "id,text\n1,Yes, so.\n", "row 2: it has 3 cells and the header 2"),
        ("a.jsonl", '{"text": "Go."}\n{"txt": "Go."}\n', 'line 2: there is no field "text". Did you mean txt'),
        ("a.jsonl", '{"text": "Go."\n', "line 1: not JSON"),
        ("a.jsonl", '{"text": ["Go."]}\n', 'line 1: "text" is not text'),
        ("a.csv", 'text\nGo.\n"Go," he said.\n', 'row 3: a cell opens with "'),
        ("a.json", '[\n{"text": "Go."}]', "line 1: not JSON Lines"),
        ("a.txt", "G\0o\0", "not plain text"),
    ],
)
def test_bad_input_is_refused_with_its_place(tmp_path, name, content, message):
    (tmp_path / name).write_text(content)

    with pytest.raises(SourceError, match=message):
        list(texts.from_files([tmp_path / name], "en", None, "utf-8-sig"))


@pytest.mark.parametrize(
    ("language", "lus", "text", "wanted"),
    [
        ("en", "pick up.v", "She picks the old book up", ["picks up"]),
        ("en", "pick up.v", "She picked it, up there", []),
        ("en", "high point.n", "A high turning point and high points", ["high points"]),
        ("en", "well-known.a|know.v", "Well-known", ["Well known", "known"]),
        ("de", "anfangen.v|Haus.n", "Er fängt morgen mit den Häusern an, sagt sie", ["fängt an", "Häusern"]),
        ("fr", "se dire.v", "Il se l'est dit", ["se dit"]),
        ("fr", "parce que.conj|se dire.v", "parce qu’il s'est dit", ["parce qu", "s dit"]),
        ("zh", "购买.v", "她购买了车", ["购 买"]),
        ("hi", "किताब.n", "यह किताब है", ["किताब"]),
        ("xx", "café.n", "CAFE\u0301", ["CAFE\u0301"]),
    ],
)
def test_the_lexicons_words_are_found_inflected_and_in_pieces(language, lus, text, wanted):
    entries = [Entry(name, *name.rsplit(".", 1), 0, None) for name in lus.split("|")]
    spans = words(text)

    matches = Matcher(Inventory("x", language, [], entries, [], []), {}).matches(text, spans)

    assert [" ".join(text[slice(*spans[at])] for at in match.at) for match in matches] == wanted


@given(PROSE.filter(words), st.integers(1, 5), st.data())
def test_cropping_keeps_the_target_and_no_more_words_than_asked(text, reach, data):
    start, end = data.draw(st.sampled_from(words(text)))

    short, ((left, right),) = cropped(Occurrence(text, ((start, end),)), reach)

    assert short[left:right] == text[start:end]
    assert len(words(short[:left])) == min(reach, len(words(text[:start])))
    assert len(words(short[right:])) == min(reach, len(words(text[end:])))


def test_a_fingerprint_ignores_spacing_case_and_punctuation_but_no_word():
    assert (
        fingerprint("I do n't know , Zoë .") == fingerprint("i don’t know, Zoe\u0308") != fingerprint("I do know, Zoë")
    )
