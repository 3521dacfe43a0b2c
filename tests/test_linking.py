import pytest

import framelex
from tests.build import SMALL, resource, values

LINKS = "MATCH (a:Frame)-[l:ALIGNS_WITH]->(b) RETURN a.key, b.key, l.kind, l.origin ORDER BY a.key, b.key"
FE_LINKS = "MATCH (a:FE)-[:ALIGNS_WITH]->(b) RETURN a.key, b.key ORDER BY a.key, b.key"

OLD = {
    "Becoming": {"id": 1, "core": "Entity#10 State#11"},
    "Motion": {"id": 2, "core": "Theme#20"},
    "Placing": {"id": 3},
}
NEW = {
    "Transition": {"id": 1, "core": "Thing#10 State#11"},
    "Becoming": {"id": 9, "core": "Entity#90"},
    "Motion": {"id": 2, "core": "Theme#20"},
    "Putting": {"id": 3},
}
FRENCH = {
    "Becoming": {"core": "Entity"},
    "FR_Motion": {
        "core": "Theme",
        "links": [("merged", "FrameNet 1.5", "Motion"), ("merged", "FrameNet 1.5", "Placing")],
    },
    "Other_sense": {},
}


def align(lexicon, a, b):
    return framelex.align(lexicon, a, b, **SMALL)


def test_releases_are_matched_by_id_from_the_newer_to_the_older(lexicon):
    lexicon.add(resource("new", NEW, release="FrameNet 1.7"))
    lexicon.add(resource("old", OLD, release="FrameNet 1.5"))
    align(lexicon, "new", "old")

    assert [link[:2] for link in values(lexicon, LINKS)] == [
        ("new:Motion", "old:Motion"),
        ("new:Putting", "old:Placing"),
        ("new:Transition", "old:Becoming"),
    ]
    assert ("new:Transition/Thing", "old:Becoming/Entity") in values(lexicon, FE_LINKS)


def test_links_written_against_one_release_find_renamed_items_in_another(lexicon):
    lexicon.add(resource("fr", FRENCH, "fr"))
    lexicon.add(resource("new", NEW, release="FrameNet 1.7"))
    assert align(lexicon, "new", "fr").unresolved == ["FR_Motion → Placing (FrameNet 1.5)"]
    assert [row["frame"] for row in lexicon.query("@pending_links", a="new", b="fr")] == ["fr:FR_Motion"]

    lexicon.add(resource("old", OLD, release="FrameNet 1.5"))
    align(lexicon, "new", "fr")

    assert values(lexicon, LINKS) == [
        ("fr:Becoming", "new:Transition", "same", "name"),
        ("fr:FR_Motion", "new:Motion", "merged", "source"),
        ("fr:FR_Motion", "new:Putting", "merged", "source"),
    ]
    assert values(lexicon, FE_LINKS) == [
        ("fr:Becoming/Entity", "new:Transition/Thing"),
        ("fr:FR_Motion/Theme", "new:Motion/Theme"),
    ]
    assert not lexicon.query("@pending_links", a="new", b="fr")


def test_unrelated_english_resources_are_not_matched_by_their_ids(lexicon):
    lexicon.add(resource("a", {"Motion": {"id": 1}, "Giving": {"id": 2}}, release="FrameNet"))
    lexicon.add(resource("b", {"Kick": {"id": 1}, "Motion": {"id": 2}}, release="FrameNet"))
    align(lexicon, "a", "b")

    assert values(lexicon, LINKS) == [("b:Motion", "a:Motion", "same", "name")]


def test_either_order_gives_the_same_links_and_dummies_get_none(lexicon):
    for name in ("first", "second"):
        lexicon.add(resource(name, {"Motion": {}, "Other_sense": {}}))
    for pair in (("first", "second"), ("second", "first")):
        align(lexicon, *pair)
        assert values(lexicon, LINKS) == [("second:Motion", "first:Motion", "same", "name")]


def test_what_an_editor_decided_outlives_the_job(lexicon):
    frames = {"Motion": {"core": "Theme"}, "Giving": {"core": "Theme"}, "Taking": {}}
    lexicon.add(resource("a", frames))
    lexicon.add(resource("b", frames))
    align(lexicon, "a", "b")
    edit = "MATCH (x:Frame {key: $x}), (y:Frame {key: $y}) CREATE (x)-[:%s]->(y)"
    lexicon.query(edit % "REJECTED", x="a:Motion", y="b:Motion", write=True)
    lexicon.query(edit % "ALIGNS_WITH {kind: 'modified', origin: 'editor'}", x="a:Taking", y="b:Taking", write=True)
    align(lexicon, "a", "b")

    assert values(lexicon, LINKS) == [
        ("a:Taking", "b:Taking", "modified", "editor"),
        ("b:Giving", "a:Giving", "same", "name"),
    ]
    assert values(lexicon, FE_LINKS) == [("b:Giving/Theme", "a:Giving/Theme")]


def test_the_lexicographic_score_follows_its_formula(lexicon):
    taking = {"core": "Agent Theme", "other": "Source Time", "relations": [("INHERITS_FROM", "Getting")]}
    nehmen = {"core": "Agent Theme Source Possessor", "relations": [("INHERITS_FROM", "Getting"), ("USES", "Motion")]}
    lexicon.add(resource("en", {"Getting": {}, "Motion": {}, "Empty": {}, "Taking": taking, "Lent": {"core": "A"}}))
    lent = {"core": "A", "status": "borrowed"}
    lexicon.add(resource("de", {"Getting": {}, "Motion": {}, "Empty": {}, "Taking": nehmen, "Lent": lent}, "de"))
    align(lexicon, "en", "de")

    scores = {row["frame"]: row["lexicographic"] for row in lexicon.query("@links", a="en", b="de")}
    # 4 of 6 core FEs agree; 4 of 8 FEs agree and 2 half agree; 2 of 3 relations agree.
    assert scores["Taking"] == pytest.approx(0.5 * 4 / 6 + 0.25 * 5 / 8 + 0.25 * 2 / 3)
    assert scores["Empty"] is None
    assert scores["Lent"] is None
