"""What holds for every corpus format."""

from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory

import pytest
from hypothesis import given
from hypothesis import strategies as st

from framelex.errors import SourceError
from framelex.loaders.files import open_files
from tests.formats import test_conll, test_fulltext, test_salsa, test_webanno
from tests.formats.corpora import (
    awkward,
    content_of,
    outline,
    read,
    reader,
    round_trip,
    saved,
    write,
)

SAMPLES = [
    ("conll", test_conll.LAMP + test_conll.FELL),
    ("conll", test_conll.SESAME),
    ("conll", test_conll.ANY_LANGUAGE),
    ("fulltext", test_fulltext.WEBTOOL),
    ("salsa", test_salsa.SALSA),
    ("webanno", test_webanno.SLOTS),
    ("jsonl", '{"text": "a b", "annotations": [{"frame": "F", "target": [[0, 1]], "roles": {"R": [2, 3]}}]}\n'),
]
OTHERS = ["frame\tlu\nMotion\tgo.v\n", "1\tMotion\tgo.v\t\tx\n", "# Read me\n\n1. Unpack.\n", "<corpus><a/></corpus>"]
WRITTEN = {"conll": "a.conll", "salsa": "a.xml", "webanno": "a.tsv", "jsonl": "a.jsonl"}


@pytest.mark.parametrize("format_", [*WRITTEN, "fulltext"])
def test_another_formats_file_is_neither_claimed_nor_read(tmp_path, format_):
    for text in OTHERS + [text for name, text in SAMPLES if name != format_]:
        with open_files(saved(tmp_path / "file", text)) as files:
            assert not reader(format_).recognises(files[0])
        with pytest.raises(SourceError):
            read(format_, tmp_path / "file", forced=True)


@pytest.mark.parametrize(("format_", "text"), SAMPLES, ids=range(len(SAMPLES)))
def test_a_file_saved_on_windows_reads_the_same(tmp_path, format_, text):
    plain = read(format_, saved(tmp_path / "file", text))
    assert read(format_, saved(tmp_path / "file", "\ufeff" + text.replace("\n", "\r\n"))) == plain


@pytest.mark.parametrize(("format_", "text"), SAMPLES, ids=range(len(SAMPLES)))
@given(data=st.data())
def test_a_damaged_file_is_read_or_refused_and_what_is_read_can_be_written(format_, text, data):
    start = data.draw(st.integers(0, len(text)))
    damaged = (
        text[:start] + data.draw(st.text('\t\n_-1["|;\\ ', max_size=2)) + text[start + data.draw(st.integers(0, 4)) :]
    )
    with TemporaryDirectory() as folder, suppress(SourceError):
        content = content_of(read(format_, saved(Path(folder, "file"), damaged), "und", forced=True))
        for other, name in WRITTEN.items():
            write(other, content, Path(folder, name))


@pytest.mark.parametrize(
    ("format_", "lost"),
    [
        ("conll", {"null-instantiated roles", "line breaks and repeated spaces", "sentences without annotations"}),
        ("salsa", {"line breaks and repeated spaces", "sentence IDs", "sentences without words"}),
        ("webanno", {"null-instantiated roles", "sentences without words"}),
    ],
)
def test_a_writer_says_what_it_could_not_hold(format_, lost):
    records, losses = round_trip(format_, awkward(), WRITTEN[format_])
    [(lu, target, roles)] = outline(records)
    assert (lu, target, roles["Buyer"]) == ("Commerce_buy/buy.v", "bought", "She")
    assert losses == dict.fromkeys({"control characters", "roles on no word", *lost}, 1)
