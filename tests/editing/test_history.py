import random
import subprocess
import sys
from contextlib import suppress
from datetime import date, timedelta

import pytest

import framelex
from framelex.errors import ConflictError, EditConflict, FramelexError, NotFoundError
from framelex.lexicon.editing import changes, undoing
from tests.build import SMALL, values
from tests.conftest import wipe
from tests.editing.shop import BUY, annotation, fill, links, state


def test_the_history_is_filtered_by_item_author_and_date(shop, cli, monkeypatch):
    shop.set(f"{BUY}/buy.v", "definition", "to pay for")
    monkeypatch.setenv("FRAMELEX_AUTHOR", "editor2")
    shop.rename(BUY, "Buying")
    shop.delete("en:Commerce_sell/sell.v")
    shop.query("MATCH (f:Frame {key: 'de:Erhalten'}) SET f.seen = true", write=True)

    def kinds(*filters):
        return [row["kind"] for row in cli.json("history", *filters)]

    assert kinds() == ["query", "delete", "rename", "set", "import", "import"]
    assert kinds("en:Buying") == kinds("en:Buying/buy.v") == ["rename", "set"]
    assert kinds("en:Commerce_sell/sell.v") == ["delete"]
    assert kinds("de") == ["rename", "import"]
    assert kinds("en", "--author", "Tester") == ["set", "import"]
    assert len(kinds("--since", date.today(), "--until", date.today())) == 6
    assert kinds("--since", date.today() + timedelta(2)) == kinds("--until", "2020-01-01 10:00") == []
    assert [(row["before"], row["after"]) for row in shop.history("en:Buying")] == [
        ("Commerce_buy", "Buying"),
        (None, "to pay for"),
    ]
    assert "Did you mean" in cli.error("history", "en:Geting")
    assert "not a date" in cli.error("history", "--since", "yesterday")
    assert "went with change 5" in cli.error("set", "en:Commerce_sell/sell.v", "status", "x")
    assert "it is a query" in cli.error("undo")


def test_undo_brings_back_a_deleted_frame_with_its_links_and_scores(shop):
    framelex.align(shop, "en", "de", **SMALL)
    framelex.add_paraphrase(shop, BUY, "en:Getting", roles=["Buyer=Recipient"], when=["presence Seller"])
    before = state(shop)

    deleted = shop.delete(BUY)
    after = state(shop)
    assert values(shop, "MATCH (n) WHERE n.key STARTS WITH $key OR n:SideCondition RETURN n", key=BUY) == []
    undone = shop.undo(deleted)

    assert state(shop) == before
    assert BUY in [row["key"] for row in shop.neighbours("en:Getting")]
    with pytest.raises(ConflictError, match=f"undone already, by change {undone.id}"):
        shop.undo(deleted)
    shop.undo(undone)
    assert state(shop) == after


def test_a_retyped_annotation_makes_its_frames_scores_stale(shop):
    framelex.align(shop, "en", "de", **SMALL)
    shop.set(annotation(shop, "bought"), "annotated", f"He [bought]{{{BUY}}} [milk from us]{{Goods}}.")

    assert [row["frame"] for row in shop.query("@stale", a="en", b="de")] == [BUY]
    framelex.align(shop, "en", "de", **SMALL)
    assert shop.query("@stale", a="en", b="de") == []


IN_THE_WAY = [
    (lambda x: x.set(BUY, "definition", "A"), lambda x: x.set(BUY, "definition", "B")),
    (lambda x: x.add_frame("en:New"), lambda x: x.add_lu("en:New/new.a")),
    (lambda x: x.add_frame("en:New"), lambda x: x.set("en:New", "definition", "Work to keep")),
    (lambda x: x.delete(f"{BUY}/buy.v"), lambda x: x.add_lu(f"{BUY}/buy.v")),
    (lambda x: x.delete(f"{BUY}/buy.v"), lambda x: x.delete(f"{BUY}/Seller")),
    (lambda x: x.rename(BUY, "Buying"), lambda x: x.add_frame(BUY)),
    (lambda x: x.unlink(BUY, "en:Getting"), lambda x: x.link("en:Getting", BUY, relation="INHERITS_FROM")),
    (
        lambda x: x.link(BUY, "en:Commerce_sell", relation="USES"),
        lambda x: x.link(f"{BUY}/Goods", "en:Commerce_sell/Goods", relation="BINDS_TO"),
    ),
    (
        lambda x: x.delete(annotation(x, "sold")),
        lambda x: x.set(values(x, "MATCH (s {text: 'I sold it.'}) RETURN s.id")[0], "text", "Then I sold it."),
    ),
]


def test_undo_names_the_later_change_that_stands_in_the_way(shop):
    before = state(shop)
    for first, later in IN_THE_WAY:
        one, other = first(shop), later(shop)
        shop.set("en:Getting", "definition", "Unrelated")
        shop.undo()

        with pytest.raises(ConflictError, match=f"Undo change {other.id} .tester"):
            shop.undo(one)
        shop.undo(other)
        shop.undo(one)
        assert state(shop) == before


def test_undo_reaches_past_changes_that_are_not_in_the_way(shop):
    deleted = shop.delete(f"{BUY}/buy.v")
    renamed = shop.rename(BUY, "Buying")
    shop.add_lu("en:Buying/shop.v")

    shop.undo(deleted)
    assert shop.lu("en:Buying/buy.v").annotation_count == 2
    shop.undo(renamed)
    assert [lu.key for lu in shop.frame(BUY).lus] == [f"{BUY}/{name}.v" for name in ("acquire", "buy", "shop")]


def test_undo_says_when_the_obstacle_bypassed_the_history(shop):
    change = shop.set(BUY, "definition", "A")
    shop.database.writing(lambda tx: tx.query("MATCH (f:Frame) SET f.definition = 'B'", {}), "Browser")

    with pytest.raises(ConflictError, match="outside the history"):
        shop.undo(change)


def test_the_second_of_two_editors_gets_a_conflict_with_both_values(shop, cli):
    frame, lu = shop.frame(BUY), shop.lu(f"{BUY}/buy.v")
    shop.set(frame, "definition", "First")
    shop.set(lu, "polarity", "neutral")

    with pytest.raises(EditConflict) as raised:
        shop.set(frame, "definition", "Second")
    assert (raised.value.was, raised.value.now, raised.value.yours) == (None, "First", "Second")
    for refused in (lambda: shop.delete(frame), lambda: shop.set(lu, "polarity", "positive")):
        with pytest.raises(EditConflict):
            refused()
    assert "it is    First" in cli.error("set", BUY, "definition", "Second", "--was", "")
    assert not shop.set(frame, "definition", "First")
    assert shop.rename(frame, "Buying")
    assert "before: First" in cli("set", "en:Buying", "definition", "Third").stdout
    shop.delete("en:Buying/buy.v")
    with pytest.raises(NotFoundError, match="no longer has"):
        shop.set(lu, "status", "x")


def test_a_confirmed_delete_takes_only_what_was_shown(shop):
    preview = shop.delete(f"{BUY}/buy.v", dry_run=True)
    shop.add_annotation(f"[Buy]{{{BUY}}} now!")

    with pytest.raises(ConflictError, match="since the preview"):
        shop.delete(f"{BUY}/buy.v", preview=preview)


def random_edit(lexicon, rng):
    items = values(lexicon, "MATCH (n:Frame|FE|LU|Annotation) RETURN labels(n)[0], coalesce(n.key, n.id) ORDER BY n.id")

    def any_(*labels):
        return rng.choice([key for label, key in items if label in labels] or ["en:None"])

    name = rng.choice(["Goods", "Theme", "New", "Getting", "buy.v"])
    relation = rng.choice(["INHERITS_FROM", "PERSPECTIVE_ON", "SUBFRAME_OF", None])
    return rng.choice(
        [
            lambda: lexicon.add_frame(f"en:{name}"),
            lambda: lexicon.add_fe(f"{any_('Frame')}/{name}"),
            lambda: lexicon.add_annotation(f"[It]{{Goods}} [goes]{{{any_('LU')}}}."),
            lambda: lexicon.add_lu(f"{any_('Frame')}/{name}"),
            lambda: lexicon.set(any_("Frame"), "status", rng.choice(["dummy", "defined"])),
            lambda: lexicon.rename(any_("Frame", "FE", "LU"), name),
            lambda: lexicon.delete(any_("Frame", "FE", "LU", "Annotation")),
            lambda: lexicon.link(any_("Frame"), any_("Frame"), relation=relation),
            lambda: lexicon.link(any_("Frame"), any_("Frame"), relation=relation, roles={"Goods": "Goods"}),
            lambda: lexicon.unlink(any_("Frame"), any_("Frame")),
            lambda: lexicon.merge(any_("Frame"), any_("Frame")),
            lambda: lexicon.merge(any_("FE"), any_("FE")),
            lambda: lexicon.move(any_("LU"), any_("Frame"), roles={"Buyer": None} if rng.random() < 0.5 else {}),
            lambda: framelex.add_paraphrase(lexicon, any_("Frame"), any_("Frame"), when=["presence Goods"]).change,
        ]
    )()


BROKEN = """
MATCH (a:Annotation)-[:FILLS]->(fe) WHERE NOT (a)-[:OF]->()-[:EVOKES]->()-[:HAS_FE]->(fe) RETURN a.id AS id
UNION MATCH (f:Frame)-[:HAS_FE|EVOKES]-(m) WHERE m.key <> f.key + '/' + m.name RETURN m.id AS id
UNION MATCH (n:FE|LU|Annotation)
  WHERE COUNT { (n)<-[:HAS_FE]-() } + COUNT { (n)-[:EVOKES|OF]->() } <> 1 RETURN n.id AS id
UNION MATCH (n:Paraphrase|RoleMapping) WHERE COUNT { (n)-[:FROM|TO]->() } <> 2 RETURN n.id AS id
UNION MATCH (n:Frame)-[:INHERITS_FROM*]->(n) RETURN n.id AS id
"""


@pytest.mark.parametrize("seed", range(4))
def test_any_edits_keep_the_lexicon_whole_and_undo_in_turn(shop, seed):
    rng, made = random.Random(seed), []
    while len(made) < 14:
        before = state(shop)
        with suppress(FramelexError):
            if change := random_edit(shop, rng):
                made.append((change, before))
                assert values(shop, BROKEN) == [], change
                assert not any(row["derived"] or row["outdated"] for row in shop.derive_paraphrases()), change

    for change, before in reversed(made):
        shop.undo(change)
        assert state(shop) == before, change


EDITOR = """
import sys, framelex
with framelex.connect() as lexicon:
    for turn in range(6):
        print(lexicon.add_lu(f"en:Getting/{sys.argv[1]}x{turn}.v").id)
        while True:
            frame = lexicon.frame("en:Commerce_buy")
            try:
                print(lexicon.set(frame, "definition", f"{frame.definition or ''} {sys.argv[1]}x{turn}").id)
                break
            except framelex.EditConflict:
                pass
"""


def test_eight_editors_and_a_scoring_job_lose_nothing_and_the_history_replays(shop):
    command = [sys.executable, "-c", EDITOR]
    editors = [subprocess.Popen([*command, f"e{n}"], stdout=subprocess.PIPE, text=True) for n in range(8)]
    while any(editor.poll() is None for editor in editors):
        framelex.align(shop, "en", "de", **SMALL)
    acknowledged = sorted(int(line) for editor in editors for line in editor.communicate()[0].split())

    wanted = {f"e{n}x{turn}" for n in range(8) for turn in range(6)}
    final = shop.frame(BUY).definition, [(lu.id, lu.key) for lu in shop.frame("en:Getting").lus], links(shop)
    assert [editor.returncode for editor in editors] == [0] * 8
    assert acknowledged == list(range(3, 99))
    assert sorted(final[0].split()) == sorted(wanted)
    assert {lu.lemma for lu in shop.frame("en:Getting").lus} == {*wanted, "get"}
    patches = [shop.change(number).patch for number in acknowledged]
    wipe(shop)
    with framelex.connect() as new:
        fill(new)
        for patch in patches:
            changes.make(new.database, "replay", lambda draft, patch=patch: undoing.apply(draft, patch) or "Replayed")
        assert (new.frame(BUY).definition, [(lu.id, lu.key) for lu in new.frame("en:Getting").lus], links(new)) == final
