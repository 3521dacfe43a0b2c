import json

import pytest
from hypothesis import given

from framelex.errors import SourceError
from framelex.records import About, Sentence
from tests.formats.corpora import (
    corpora,
    of_type,
    outline,
    read,
    remarks,
    round_trip,
    saved,
)

BUY = {"frame": "Commerce_buy", "lu": "buy.v"}
SHAPES = [
    {"annotations": [{**BUY, "target": [[4, 10]], "roles": [{"name": "Buyer", "spans": [[0, 3]]}]}]},
    {"annotations": [{**BUY, "start": 4, "end": 10, "target": "x", "fes": [{"fe": "Buyer", "start": 0, "end": 3}]}]},
    {"frames": [{"frameName": "Commerce_buy", "lu_name": "buy.v", "target": [4.0, "10"], "roles": {"Buyer": [0, 3]}}]},
    {**BUY, "target": {"start": 4, "end": 10}, "roles": {"Buyer": "She"}},
    {**BUY, "target": "bought", "roles": [{"role": "Buyer", "span": {"begin": 0, "end": 3}}]},
]


@pytest.mark.parametrize("shape", SHAPES)
def test_the_usual_shapes_mean_the_same(tmp_path, shape):
    records = read("jsonl", saved(tmp_path / "a.jsonl", json.dumps({"text": "She bought it", **shape})))
    assert outline(records) == [("Commerce_buy/buy.v", "bought", {"Buyer": "She"})]


def test_offsets_that_part_a_letter_from_its_accent_are_reported(tmp_path):
    records = read("jsonl", saved(tmp_path / "a.jsonl", json.dumps({"text": "cafe\u0301", **BUY, "target": [0, 4]})))
    assert any("accent" in why for why in remarks(records))


def test_lines_that_are_one_annotation_share_their_sentence(tmp_path):
    text = "\n".join(json.dumps({"text": "a b", **BUY, "target": word}) for word in "ab")
    assert len(of_type(Sentence, read("jsonl", saved(tmp_path / "a.jsonl", text)))) == 1


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ('{"text": "a"', "not JSON"),
        ('{"text": "\\ud800"}', "not JSON"),
        ('{"text": 1}', '"text" has to be text'),
        ('{"text": "a a", "frame": "F", "target": "a"}', 'the text has "a" 2 times'),
        ('{"text": "a", "frame": "F", "target": [0.5, 1]}', "a span has to be two whole numbers"),
        ('{"text": "a", "frame": "F", "target": "a", "roles": [{"sentence": -1}]}', "a role's .* leads out"),
        ('{"text": "a", "extra": {"a": ' + "[" * 300 + "]" * 300 + "}}", '"extra" is nested'),
        ('{"text": "a", "frame": "F", "target": ' + '{"span":' * 1000 + "1" + "}" * 1001, "a span has to be"),
    ],
    ids=range(8),
)
def test_a_fault_is_named_with_its_line(tmp_path, line, message):
    with pytest.raises(SourceError, match=f"line 2: {message}"):
        read("jsonl", saved(tmp_path / "a.jsonl", '{"text": ""}\n' + line))


@given(corpora())
def test_round_trip_is_exact(records):
    assert round_trip("jsonl", records, "a.jsonl") == ([About("en"), *records], {})
