import json
from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import framelex
from framelex.embeddings import cache
from framelex.jobs.checks import findings_of, outliers
from framelex.jobs.checks.rules import RULES
from framelex.jobs.checks.scope import Scope
from framelex.records import FERelation
from tests.build import ROOT, SMALL, add_demo, resource, snapshot, values
from tests.graphs import execute

FRAMES = {
    "Getting": {"core": "Recipient Theme", "other": "Time"},
    "Buying": {
        "core": "Buyer Theme",
        "relations": [("INHERITS_FROM", "Getting"), ("PRECEDES", "Paying")],
        "lus": {"buy.v": ["[Zoë 🙂]{Buyer} [bought]{:} [it]{Theme}"]},
    },
    "Paying": {"core": "Payer Money", "relations": [("PRECEDES", "Buying")], "lus": {"pay.v": []}},
}
NAMED = """MATCH (getting {key: 'fn:Getting'}), (buying {key: 'fn:Buying'}), (buyer {key: 'fn:Buying/Buyer'}),
(payer {key: 'fn:Paying/Payer'}), (money {key: 'fn:Paying/Money'}), (pay {key: 'fn:Paying/pay.v'}),
(kopen {key: 'nl:Buying'}),
(buy {key: 'fn:Buying/buy.v'})<-[of:OF]-(annotation)-[:IN]->(sentence), (annotation)-[fills:FILLS]->(buyer),
(paraphrase:Paraphrase {origin: 'editor'})-[when:WHEN]->(condition), (root:Lexicon) """
COPY = "CREATE (buy)<-[:OF]-(copy:Annotation)-[:IN]->(sentence) SET copy = properties(annotation)"
NEW_ID = "root.lastId = root.lastId + 1, copy.id = root.lastId"

DAMAGE = [
    ("E101", "REMOVE pay.id", "fn:Paying/pay.v: it has no id"),
    ("E101", "SET sentence.text = ['a']", "its text is of the type LIST<STRING>"),
    ("E101 E301", "SET annotation.starts = '6'", "its starts is of the type STRING"),
    ("E101 E102", "CREATE (:Frame {name: 'Selling'})", "it has no key"),
    ("E102", "DETACH DELETE sentence", "it has 0 sentences (IN)"),
    ("E102 E103", "CREATE (pay)-[:EVOKES]->(getting)", "fn:Paying/pay.v: it has 2 frames (EVOKES)"),
    ("E103", "SET getting.name = 'Obtaining'", "fn:Getting: its name and place give the key fn:Obtaining"),
    ("E103", "SET annotation.resource = 'nl'", "its resource is nl, and its owner's is fn"),
    ("E104", "SET pay.id = buy.id", "fn:Paying/pay.v: 2 items have the id"),
    ("E104", "SET pay.id = root.lastId + 1", "is above the Lexicon's lastId"),
    ("E105", "CREATE (pay)-[:INHERITS_FROM]->(getting)", "fn:Paying/pay.v: it has INHERITS_FROM to Frame fn:Getting"),
    ("E106", "SET getting.status = 'Defined'", 'fn:Getting: the status "Defined" is none of defined, borrowed, dummy'),
    ("E106", "CREATE (kopen)-[:ALIGNS_WITH]->(getting)", 'nl:Buying: the link kind ""'),
    ("E201 W202", "CREATE (getting)-[:INHERITS_FROM]->(buying)", "fn:Buying: INHERITS_FROM: Buying → Getting → Buying"),
    ("E201", "CREATE (getting)-[:SUBFRAME_OF]->(getting)", "fn:Getting: SUBFRAME_OF: Getting → Getting"),
    ("W202", "MATCH (buyer)-[binding:BINDS_TO]->() DELETE binding", "fn:Buying: it lacks fn:Getting/Recipient"),
    ("W203", "CREATE (buyer)-[:BINDS_TO {relation: 'USES'}]->(payer)", "their frames have no USES"),
    ("W203", "CREATE (buyer)-[:REQUIRES]->(payer)", "fn:Paying/Payer, of another frame"),
    ("E204", "CREATE (buying)-[:ALIGNS_WITH {kind: 'same'}]->(getting)", "fn:Getting, of its own resource"),
    ("E204", "CREATE (kopen)<-[:REJECTED]-(buying)", "nl:Buying: it is linked to fn:Buying, which is also rejected"),
    ("E301", "SET annotation.ends = [16]", "its target runs from 6 to 16 in a sentence of 15 characters"),
    ("E301", "SET fills.starts = [0, 3]", "its Buyer has 2 starts and 1 ends"),
    ("E301", "SET fills.sentence = 999", "its Buyer lies in a sentence that does not exist"),
    ("E302", "CREATE (annotation)-[:FILLS]->(payer)", "it evokes fn:Buying and fills fn:Paying/Payer"),
    (
        "E303",
        "SET sentence.text = 'Oh, ' + sentence.text",
        'its target is "bought", and the sentence has "ë 🙂 bo" there',
    ),
    ("W401", "SET money.name = 'Payer', money.key = payer.key + '~2'", "Payer~2: it has the name of fn:Paying/Payer"),
    (
        "W402",
        f"{COPY}, {NEW_ID} WITH * MATCH (annotation)-[old:FILLS]->(fe) WITH copy, old, fe "
        "CREATE (copy)-[new:FILLS]->(fe) SET new = properties(old)",
        "it repeats Annotation",
    ),
    ("", f"{COPY}, {NEW_ID}", ""),
    ("W403", "CREATE (buying)-[:INHERITS_FROM]->(getting)", "fn:Buying: it has INHERITS_FROM to fn:Getting 2 times"),
    ("W403", "CREATE (buying)-[:ALIGNS_WITH {kind: 'same'}]->(kopen)", "it has ALIGNS_WITH to fn:Buying 2 times"),
    ("E501", "DETACH DELETE payer", '"Buyer = Payer" does not join two FEs'),
    ("E501", "MATCH (paraphrase)-[from:FROM]->() DELETE from", "it has 0 frames (FROM)"),
    ("E502", "DETACH DELETE money", '"presence fn:Paying/Money" of Buying → Paying has lost an FE'),
    ("E502", "DELETE when", "belongs to no paraphrase"),
    ("E502", "SET condition.kind = 'mood'", "is of no known kind"),
    ("E502", "MATCH (time {name: 'Time'}) CREATE (condition)-[:ON]->(time)", "is on an FE of neither frame"),
]


@pytest.fixture
def sound(lexicon):
    plain = resource("fn", FRAMES)
    binding = FERelation("Buying/Buyer", "BINDS_TO", "Getting/Recipient", "INHERITS_FROM")
    lexicon.add(replace(plain, records=lambda: iter([*plain.records(), binding])))
    lexicon.add(resource("nl", {"Buying": {}}, "nl"))
    framelex.add_paraphrase(lexicon, "fn:Buying", "fn:Paying", roles={"Buyer": "Payer"}, when=["presence Money"])
    execute(
        lexicon, "MATCH (a {key: 'nl:Buying'}), (b {key: 'fn:Buying'}) CREATE (a)-[:ALIGNS_WITH {kind: 'same'}]->(b)"
    )
    return lexicon


def damage(lexicon, cypher):
    execute(lexicon, f"{NAMED} {cypher}")


class TakenBack(Exception):
    pass


def findings_after(lexicon, cypher):
    """The damage is never saved, so one lexicon serves for all."""

    def work(transaction):
        transaction.query(f"{NAMED} {cypher}", {})
        scope = Scope(transaction, ["fn", "nl"], [])
        raise TakenBack([finding for rule in RULES for finding in findings_of(rule, scope)])

    with pytest.raises(TakenBack) as taken:
        lexicon.database.writing(work, "testing")
    return taken.value.args[0]


def test_each_damage_is_found_by_its_rules_alone(sound):
    for codes, cypher, said in DAMAGE:
        findings = findings_after(sound, cypher)

        assert {finding["code"] for finding in findings} == set(codes.split()), cypher
        assert said in "\n".join(f"{f['item']}: {f['detail']}" for f in findings if f["code"] == codes[:4]), cypher


def test_edits_leave_nothing_to_find(sound):
    sound.rename("fn:Buying", "Purchase")
    sound.rename("fn:Purchase/Buyer", "Customer")
    deleted = sound.delete("fn:Paying/Money")
    assert not framelex.check(sound).findings

    sound.undo(deleted)
    sound.delete("fn:Getting")
    assert not framelex.check(sound).findings


def test_a_value_that_stops_one_rule_is_an_error_and_stops_no_other(sound):
    damage(
        sound, "SET buying.name = true, buyer.coreType = 1 CREATE (:Run {command: 'align', resources: ['fn', 'nl']})"
    )

    findings = framelex.check(sound).findings

    assert [f["item"] for f in findings if f["code"] == "E101"] == ["fn:Buying", "fn:Buying/Buyer"]
    assert [f["code"] for f in findings if "kept the rule from running" in f["detail"]] == ["W601"]


def test_every_rule_has_a_fixture_and_is_documented():
    manual = (ROOT / "docs/checks.md").read_text()

    assert {rule.code for rule in RULES} == {codes[:4] for codes, _, _ in DAMAGE if codes} | {"W601", "N701"}
    assert [rule.code for rule in RULES if f"| {rule.code} | {rule.sentence}" not in manual] == []


def test_only_errors_fail_unless_strict_and_known_findings_pass(sound, cli, tmp_path):
    before = snapshot(sound)
    assert cli("check", "--strict").stdout == "0 errors, 0 warnings, 0 notes.\n"
    assert snapshot(sound) == before
    damage(sound, "CREATE (buyer)-[:REQUIRES]->(payer)")

    known = tmp_path / "known.json"
    known.write_text(cli("check", "--format", "json").stdout, encoding="utf-16")
    assert "W203 A relation between FEs" in cli("check", "--strict", code=1).stdout
    assert "Left out as known: 1." in cli("check", "--strict", "--known", known).stdout
    damage(sound, "CREATE (buyer)-[:REQUIRES]->(money) REMOVE pay.id")

    found = json.loads(cli("check", "--known", known, "--format", "json", code=1).stdout)
    assert [(f["code"], f["severity"], f["resource"]) for f in found] == [
        ("E101", "error", "fn"),
        ("W203", "warning", "fn"),
    ]
    assert "and 1 more in fn" in cli("check", "--ignore", "e1", "--limit", 1).stdout
    assert [f["code"] for f in cli.json("check", "--select", "W2,E3")] == ["W203", "W203"]
    assert cli.json("check", "nl") == []
    assert "No rule has a code" in cli.error("check", "--ignore", "E9")
    assert "has no resource" in cli.error("check", "fm")
    assert "not a list of findings" in cli.error("check", "--known", ROOT / "LICENSE")


def test_stale_scores_and_a_stray_annotation_are_found_without_the_encoder(lexicon, monkeypatch, tmp_path):
    add_demo(lexicon, "en", "de")
    framelex.align(lexicon, "en", "de", **SMALL)
    monkeypatch.setattr(cache.VectorCache, "encoder", property(lambda _: pytest.fail("the encoder was loaded")))
    monkeypatch.setattr(outliers, "MIN_EXAMPLES", 4)
    assert framelex.check(lexicon, ignore="W202").passes(strict=True)
    (stray,) = values(lexicon, "MATCH (a:Annotation {resource: 'en', target: 'bought'}) RETURN min(a.id)")
    execute(
        lexicon,
        "MATCH (a:Annotation {id: $id})-[of:OF]->(), (lu:LU {key: 'en:Self_motion/walk.v'}) "
        "DELETE of CREATE (a)-[:OF]->(lu)",
        id=stray,
    )

    stale, first, *_ = framelex.check(lexicon, "en", select=["W6", "N"]).findings

    assert stale["detail"] == "en:Commerce_buy, en:Self_motion changed after `framelex align en de`"
    assert first["item"] == f"Annotation {stray}"
    assert "en:Self_motion/walk.v looks like Commerce_buy" in first["detail"]
    monkeypatch.setenv("FRAMELEX_CACHE", str(tmp_path))
    assert not framelex.check(lexicon, select="N").findings
    assert not list(tmp_path.iterdir())


@given(st.integers(0, 2**32), st.integers(0, 59))
def test_a_vector_from_another_frames_cluster_is_the_one_stray(seed, moved):
    lots = np.random.default_rng(seed)
    frames = np.repeat(np.arange(4), 15)
    sources = frames.copy()
    sources[moved] = (frames[moved] + 1) % 4

    margins, rivals = outliers.strays(lots.normal(size=(4, 64))[sources] + lots.normal(0, 0.2, (60, 64)), frames)

    assert (np.flatnonzero(margins > outliers.MARGIN).tolist(), rivals[moved]) == ([moved], sources[moved])
