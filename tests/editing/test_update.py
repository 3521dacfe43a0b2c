from copy import deepcopy
from dataclasses import replace

import pytest

import framelex
from framelex.errors import ConflictError, DatabaseError
from framelex.lexicon import linking
from framelex.lexicon.writes import write
from tests.build import RELEASE, resource, values
from tests.build import write as write_files
from tests.editing.shop import BUY, annotation, links, state

OLD = {
    "Getting": {"id": 1, "core": "Recipient#10 Theme#11", "lus": {"get.v": ["[I]{Recipient} [got]{en:x} it."]}},
    "Commerce_buy": {
        "id": 2,
        "core": "Buyer#20 Goods#21",
        "other": "Seller#22 Place#23",
        "relations": [("INHERITS_FROM", "Getting")],
        "lus": {
            "buy.v": ["[He]{Buyer} [bought]{en:x} milk.", "[We]{Buyer} [buy]{en:x} it.", "[Buy]{en:x} now."],
            "shop.v": ["[They]{Buyer} [shop]{en:x}."],
        },
    },
    "Becoming": {"id": 3, "core": "Entity#30"},
    "Old_used": {"id": 4, "core": "Agent#40", "lus": {"use.v": [], "wield.v": []}},
    "Old_unused": {"id": 5, "core": "Agent#50", "lus": {"idle.v": ["[It]{Agent} [idles]{en:x}."]}},
}
NEW = {
    "Getting": OLD["Getting"] | {"relations": [("USES", "Transition")]},
    "Purchase": {
        "id": 2,
        "core": "Customer#20 Goods#21 Seller#22",
        "other": "Money#24",
        "lus": {
            "buy.v": [
                "[He]{Customer} [bought]{en:x} [milk]{Goods}.",
                "[We]{Customer} [buy]{en:x} [it]{Goods}.",
                "[You]{Customer} [buy]{en:x} [for a penny]{Money}.",
            ],
            "shop.v": ["[They]{Customer} [shop]{en:x}.", "[Shop]{en:x} here."],
        },
    },
    "Transition": {"id": 3, "core": "Entity#30"},
    "Becoming": {"id": 6, "core": "Entity#60"},
    "Renting": {"id": 7, "core": "Lessee#70"},
}


def content(lexicon, name):
    frames = lexicon.frames(name)
    return {
        frame.name: (
            sorted((fe.key.partition(":")[2], fe.core_type, fe.source_id) for fe in frame.fes),
            [lu.key.partition(":")[2] for lu in frame.lus],
            sorted(row["annotated"] for row in lexicon.examples(frame.key)),
            [[key.partition(":")[2] or key for key in relation] for relation in frame.relations],
        )
        for frame in frames
    }


def test_an_update_of_an_untouched_resource_gives_the_new_release_and_can_be_undone(lexicon):
    lexicon.add(resource("en", OLD))
    lexicon.add(resource("fresh", NEW))
    before = state(lexicon)
    assert lexicon.update(resource("en", NEW), dry_run=True).change.counts("added")["frame"] == 2
    assert state(lexicon) == before

    update = lexicon.update(resource("en", NEW))

    assert (update.conflicts, update.retired) == ([], [])
    assert content(lexicon, "en") == content(lexicon, "fresh")
    assert values(lexicon, "MATCH (s:Sentence) RETURN s.resource, count(*) ORDER BY s.resource") == [
        ("en", 6),
        ("fresh", 6),
    ]
    assert not lexicon.update(resource("en", NEW)).change
    assert lexicon.add(resource("en", NEW)).unchanged
    lexicon.undo()
    assert state(lexicon) == before


def test_an_update_keeps_the_teams_work_and_lists_the_conflicts(lexicon):
    lexicon.add(resource("en", OLD))
    lexicon.add(replace(resource("de", {"Becoming": {}, "Kaufen": {}, "Getting": {}}, "de"), based_on="en"))
    with lexicon.batch() as team:
        team.link("de:Kaufen", BUY)
        team.unlink("de:Getting", "en:Getting")
        team.set(f"{BUY}/Seller", "coreType", "Extra-Thematic")
        team.set(annotation(lexicon, "bought"), "annotated", f"He [bought]{{{BUY}}} milk.")
        team.add_annotation(f"[Al]{{Buyer}} [buys]{{{BUY}}} [here]{{Place}}.")
        team.delete(f"{BUY}/shop.v")
        team.add_annotation("We [use]{en:Old_used} it.")
        team.add_frame("en:Renting", definition="Ours")
    lexicon.add(resource("en", {"Getting": {"lus": {"obtain.v": []}}}), extend=True)
    lexicon.database.writing(lambda tx: tx.query("MATCH (f:Frame {sourceId: 2}) SET f.definition = 'Ours'", {}), "")

    update = lexicon.update(resource("en", NEW))
    write(lexicon.database, "linking", lambda writing: linking.update(writing, "en", "de"))

    now = content(lexicon, "en")
    assert sorted(now) == ["Becoming", "Getting", "Old_used", "Purchase", "Renting", "Transition"]
    assert now["Purchase"][1:3] == (
        ["Purchase/buy.v"],
        [
            "He ⟦bought⟧ milk.",
            "[Al]{Customer} ⟦buys⟧ [here]{Place}.",
            "[We]{Customer} ⟦buy⟧ [it]{Goods}.",
            "[You]{Customer} ⟦buy⟧ [for a penny]{Money}.",
        ],
    )
    assert (now["Getting"][1], now["Old_used"][1]) == (["Getting/get.v", "Getting/obtain.v"], ["Old_used/use.v"])
    assert now["Renting"][0] == [("Renting/Lessee", "Core", 70)]
    assert [lexicon.frame(f"en:{name}").definition for name in ("Purchase", "Renting")] == ["Ours", "Ours"]
    assert update.retired == ["en:Old_used", "en:Old_used/Agent", "en:Old_used/use.v", "en:Purchase/Place"]
    assert lexicon.frame("en:Old_used").retired
    assert links(lexicon) == [("de:Becoming", "same", "en:Transition"), ("de:Kaufen", "same", "en:Purchase")]
    assert [(row["what"], row["team"], row["source"]) for row in update.conflicts] == [
        ("coreType", "Extra-Thematic", "Core"),
        ("annotation", f"He [bought]{{{BUY}/buy.v}} milk.", "changed"),
        ("annotation", "(deleted)", "added"),
    ]
    assert sum(row["what"] == "conflict" for row in lexicon.query("@findings", resource="en")) == 3

    third = deepcopy(NEW) | {"Old_used": OLD["Old_used"]}
    assert lexicon.update(resource("en", third)).conflicts == []
    assert content(lexicon, "en")["Purchase"] == now["Purchase"]
    assert not lexicon.frame("en:Old_used").retired


def test_an_lu_that_the_source_moves_takes_the_teams_annotations_that_fit(lexicon, tmp_path, cli):
    moved = dict(RELEASE)
    start = RELEASE["frame/Getting.xml"].index("<lexUnit")
    moved["frame/Getting.xml"] = RELEASE["frame/Getting.xml"][:start] + "</frame>"
    moved["frame/Commerce_buy.xml"] = RELEASE["frame/Commerce_buy.xml"].replace(
        "</frame>", RELEASE["frame/Getting.xml"][start:]
    )
    old, new = write_files(tmp_path / "old", RELEASE), write_files(tmp_path / "new", moved)
    cli("import", old, "--as", "en", "--lang", "en")
    lexicon.add_annotation("[We]{Recipient} [gain]{en:Getting}.")
    lexicon.add_annotation("[Gain]{en:Getting} it!")

    assert [(row["change"], row["b"]) for row in cli.json("diff", old, new)] == [("moved", "Commerce_buy/(re)gain.v")]
    assert "--update" in cli.error("import", new, "--as", "en")
    assert "Retired" in cli("import", new, "--as", "en", "--update").stdout
    assert [row["target"] for row in lexicon.examples(f"{BUY}/(re)gain.v")] == ["Gain"]
    assert [row["target"] for row in lexicon.examples("en:Getting/(re)gain.v")] == ["gain"]
    assert lexicon.lu(f"{BUY}/buy back.v").annotation_count == 2


def test_a_part_of_a_resource_does_not_pass_for_a_release(lexicon):
    lexicon.add(resource("en", OLD))
    bare = resource(
        "en", {name: entry | {"lus": {lu: [] for lu in entry.get("lus", ())}} for name, entry in OLD.items()}
    )

    with pytest.raises(ConflictError, match="0 annotations where the source of en had 6"):
        lexicon.update(bare)
    assert lexicon.update(bare, shrink=True).change.counts("deleted")["annotation"] == 6


def test_diff_follows_ids_and_not_names(lexicon, cli):
    lexicon.add(resource("old", OLD))
    lexicon.add(resource("new", NEW))

    assert [(row["change"], row["a"], row["b"]) for row in cli.json("diff", "old", "new", "--what", "frame")] == [
        ("renamed", "Becoming", "Transition"),
        ("renamed", "Commerce_buy", "Purchase"),
        ("added", None, "Becoming"),
        ("added", None, "Renting"),
        ("removed", "Old_unused", None),
        ("removed", "Old_used", None),
    ]
    changed = framelex.diff(lexicon, "old", "new", change="changed")
    assert [(row["property"], row["before"], row["after"]) for row in changed] == [
        ("coreType", "Peripheral", "Core"),
        ("annotations", 1, 2),
    ]
    assert "no difference" in cli("diff", "old", "old").stdout
    assert 'no resource "nwe"' in cli.error("diff", "old", "nwe")


AS_SCHEMA_1 = """
MATCH (root:Lexicon) SET root.schemaVersion = $version
WITH root MATCH (change:Change) REMOVE change.resources
WITH DISTINCT root MATCH (part:Baseline) DELETE part
"""


def test_a_lexicon_of_schema_1_is_migrated_and_can_then_be_updated(lexicon):
    lexicon.add(resource("en", OLD))
    lexicon.add(resource("fresh", NEW))
    lexicon.database.writing(lambda tx: tx.query(AS_SCHEMA_1, {"version": 1}), "ageing")
    lexicon.query("DROP INDEX paraphrase_id", write=True)

    with framelex.connect() as migrated:
        assert [row["kind"] for row in migrated.history("en")] == ["import"]
        assert "paraphrase_id" in values(migrated, "SHOW INDEXES YIELD name")
        assert migrated.update(resource("en", NEW)).conflicts == []
        assert content(migrated, "en") == content(migrated, "fresh")
    lexicon.database.writing(lambda tx: tx.query(AS_SCHEMA_1, {"version": 3}), "ageing")
    with pytest.raises(DatabaseError, match="Upgrade framelex"):
        framelex.connect()
