import re

import pytest

import framelex
from framelex import cypher
from framelex.errors import ConflictError
from framelex.lexicon import linking
from framelex.lexicon.writes import write
from tests.build import RELEASE, snapshot, values
from tests.build import write as write_files
from tests.editing.shop import BUY, annotation, links, state


def relink(lexicon):
    write(lexicon.database, "linking", lambda writing: linking.update(writing, "en", "de"))


def test_a_frame_is_built_from_the_command_line(shop, cli):
    cli("add", "frame", "en:Renting", "-d", "Paying for use.", "-m", "It was missing")
    cli("add", "fe", "en:Renting/Lessee", "--core-type", "core")
    cli("add", "lu", "en:Renting/rent (out).v")
    cli("link", "en:Renting", "inherits from", BUY, "--role", "lessee=Buyer")
    cli("add", "annotation", "[We]{Lessee gf=Ext pt=NP} [rented]{en:Renting} a flat.")

    frame = shop.frame("en:Renting")
    assert (frame.definition, frame.language, frame.fes[0].core_type) == ("Paying for use.", "en", "Core")
    assert (frame.lus[0].lemma, frame.lus[0].pos) == ("rent", "v")
    assert shop.examples("en:Renting")[0]["annotated"] == "[We]{Lessee} ⟦rented⟧ a flat."
    assert shop.valence("en:Renting")[0]["pattern"] == "Lessee.Ext.NP"
    assert shop.search("renting")[0]["key"] == "en:Renting"
    assert [(row["to"], row["roles"]) for row in shop.paraphrases("en:Renting")] == [(BUY, ["Lessee = Buyer"])]
    first = cli.json("history", "en:Renting")[-1]
    assert (first["author"], first["reason"], first["kind"]) == ("tester", "It was missing", "add")


REFUSED = [
    (["link", "en:Getting", "INHERITS_FROM", BUY], f"cycle of INHERITS_FROM: en:Getting → {BUY} → en:Getting"),
    (["link", BUY, "INHERITS_FROM", "en:Getting"], "already"),
    (["link", BUY, "USES", BUY], "to itself"),
    (["link", BUY, "USES", "de:Erhalten"], "within one resource"),
    (["link", BUY, "en:Getting"], "relation's type"),
    (["link", BUY, "INHERITS", "en:Transfer"], "Did you mean INHERITS_FROM"),
    (["link", f"{BUY}/Buyer", "REQUIRES", "en:Getting/Theme"], "its own frame"),
    (["link", f"{BUY}/Buyer", "BINDS_TO", "en:Commerce_sell/Seller"], "one relation"),
    (["link", f"{BUY}/Buyer", "de:Erhalten"], "like with like"),
    (["add", "frame", "en:commerce buy"], f"has the frame {BUY} already"),
    (["add", "frame", "en:A/B"], "cannot name a frame"),
    (["add", "frame", "fr:New"], 'no resource "fr"'),
    (["add", "fe", f"{BUY}/BUYER"], "already"),
    (["add", "fe", f"{BUY}/Money", "--core-type", "Cor"], "Did you mean Core"),
    (["add", "lu", f"{BUY}/buy.v"], "already"),
    (["add", "lu", "en:Comerce_buy/shop.v"], f"Did you mean {BUY}"),
    (["add", "annotation", f"[She]{{Recipient}} [buys]{{{BUY}}}."], 'has no FE "Recipient"'),
    (["add", "annotation", f"She [rents]{{{BUY}}}."], f"{BUY}/rent.v"),
    (["add", "annotation", f"We [buy]{{{BUY}}} it."], "same LU already"),
    (["add", "annotation", f"[Buy]{{{BUY}}}! []{{Buyer XYZ}}"], "no null instantiation"),
    (["rename", f"{BUY}/Buyer", "Goods"], "already"),
    (["rename", "en", "english"], "never changes"),
    (["set", BUY, "defnition", "x"], "Did you mean definition"),
    (["set", BUY, "name", " "], "cannot be empty"),
    (["set", BUY, "semtypes", "Odd"], 'no semantic type "Odd"'),
    (["move", f"{BUY}/buy.v", "en:Getting"], "use Buyer, Goods, Seller, which en:Getting lacks"),
    (["delete", BUY], "That takes away 1 frame, 3 FEs, 2 LUs, 3 annotations, 2 relations, 3 links, 6 roles"),
    (["delete", "en"], "framelex remove en"),
]


def test_an_edit_that_would_break_the_lexicon_is_refused_with_the_reason(shop, cli):
    before = snapshot(shop)

    for arguments, cause in REFUSED:
        assert cause in cli.error(*arguments), arguments
    assert snapshot(shop) == before


def test_no_query_of_an_edit_reads_the_whole_graph_though_it_was_planned_for_an_empty_one(lexicon):
    def operators(plan):
        return [plan["operatorType"], *(name for child in plan.get("children", ()) for name in operators(child))]

    for path in (cypher.FOLDER / "internal/edit").glob("*.cypher"):
        plan = lexicon.database._driver.execute_query(f"EXPLAIN {path.read_text()}").summary.plan
        assert not re.search(r"All(Nodes|Relationships)Scan", " ".join(operators(plan))), path.name


def test_a_dry_run_lists_what_would_change_and_changes_nothing(shop, cli):
    before = snapshot(shop)

    rows = cli.json("delete", f"{BUY}/acquire.v", "--dry-run")
    assert sorted((row["action"], row["what"]) for row in rows) == [
        ("deleted", what) for what in ("LU", "annotation", "role", "role")
    ]
    assert "nothing was changed" in cli("rename", BUY, "Buying", "--dry-run").stdout
    assert snapshot(shop) == before


def test_a_rename_carries_keys_links_and_paraphrases_along(shop):
    framelex.add_paraphrase(shop, BUY, "en:Getting", roles=["Buyer=Recipient"], when=["presence Seller"])
    shop.set(f"{BUY}/buy.v", "incorporatedFE", "seller")

    shop.rename(BUY, "Buying")
    shop.rename("en:Buying/Seller", "Vendor")
    shop.rename("en:Buying/buy.v", "buy up.v")
    shop.add_frame(BUY)
    relink(shop)

    lu = shop.lu("en:Buying/buy up.v")
    assert (lu.lemma, lu.annotation_count, lu.seen["incorporatedFE"]) == ("buy up", 2, "Vendor")
    assert links(shop) == [("de:Commerce_buy", "same", "en:Buying")]
    assert [link.other.key for link in shop.fe("de:Commerce_buy/Buyer").alignments()] == ["en:Buying/Buyer"]
    assert values(shop, "MATCH (n:Paraphrase|SideCondition) RETURN DISTINCT n.name ORDER BY n.name") == [
        "Buying → Commerce_sell",
        "Buying → Getting",
        "presence Vendor",
    ]
    assert shop.search("vendor")[0]["key"] == "en:Buying/Vendor"


def test_an_editors_links_and_unlinks_outlive_linking(shop, cli):
    cli("link", "en:Getting", "de:Erhalten", "--kind", "split", "--role", "Recipient=Empfänger")
    cli("unlink", BUY, "de:Commerce_buy")
    relink(shop)

    assert links(shop) == [("de:Erhalten", "merged", "en:Getting")]
    assert values(shop, "MATCH (a:FE)-[:ALIGNS_WITH]->(b) RETURN a.name, b.name ORDER BY a.name") == [
        ("Empfänger", "Recipient"),
        ("Theme", "Theme"),
    ]
    assert "--was merged" in cli.error("link", "de:Erhalten", "en:Getting", "--kind", "same")
    assert "--was rejected" in cli.error("link", BUY, "de:Commerce_buy")
    cli("link", BUY, "de:Commerce_buy", "--was", "rejected")
    assert len(links(shop)) == 2


def test_an_lu_moves_with_its_annotations_and_a_role_mapping(shop):
    shop.move(f"{BUY}/buy.v", "en:Getting", roles={"Buyer": "Recipient", "Goods": "Theme", "Seller": None})

    assert [row["annotated"] for row in shop.examples("en:Getting/buy.v")] == [
        "[He]{Recipient} ⟦bought⟧ [milk]{Theme} from us.",
        "[We]{Recipient} ⟦buy⟧ it.",
    ]


def test_a_merged_frame_hands_over_all_that_it_has(shop):
    shop.add_lu("en:Getting/acquire.v")

    shop.merge(BUY, "en:Getting", roles={"Buyer": "Recipient", "Goods": "Theme"})
    relink(shop)

    frame = shop.frame("en:Getting")
    assert sorted(fe.key for fe in frame.fes) == [f"en:Getting/{n}" for n in ("Recipient", "Seller", "Source", "Theme")]
    assert [(lu.name, lu.annotation_count) for lu in frame.lus] == [("acquire.v", 1), ("buy.v", 2), ("get.v", 1)]
    assert frame.relations == [("en:Getting", "PERSPECTIVE_ON", "en:Transfer")]
    assert shop.examples("en:Getting/acquire.v")[0]["annotated"] == "[They]{Recipient} ⟦acquired⟧ [a firm]{Theme}."
    assert links(shop) == [("de:Commerce_buy", "split", "en:Getting")]
    assert [link.other.key for link in shop.fe("de:Commerce_buy/Buyer").alignments()] == ["en:Getting/Recipient"]


def test_an_annotation_is_retyped_and_its_sentence_corrected(shop, cli):
    id_ = annotation(shop, "bought")
    (shown,) = cli.json("show", id_)
    assert shown["annotated"] == f"[He]{{Buyer}} [bought]{{{BUY}/buy.v}} [milk]{{Goods}} [from us]{{Seller}}."

    typed = f"[He]{{Buyer}} [bought]{{{BUY}}} [milk]{{Goods}} from us. []{{Seller dni}}"
    cli("set", id_, "annotated", typed, "--was", shown["annotated"])
    cli("set", shown["sentence"], "text", "Then he bought buttermilk from us.")

    assert shop.examples(f"{BUY}/buy.v")[0]["annotated"] == (
        "Then [he]{Buyer} ⟦bought⟧ [buttermilk]{Goods} from us. []{Seller DNI}"
    )
    assert "lacks words" in cli.error("set", shown["sentence"], "text", "Then he bought from us.")
    assert "not that of sentence" in cli.error("set", id_, "annotated", typed)


def test_a_second_annotation_of_a_text_shares_its_sentence(shop):
    shop.add_annotation("She got a [car]{en:Transfer/car.n}.")

    assert values(shop, "MATCH (s:Sentence {text: 'She got a car.'}) RETURN COUNT { (s)<-[:IN]-() }") == [2]


def test_a_batch_is_one_change_all_or_none(shop):
    before = state(shop)
    with pytest.raises(ConflictError), shop.batch() as batch:
        batch.add_frame("en:Renting")
        batch.add_lu(f"{BUY}/buy.v")
    assert state(shop) == before

    with shop.batch(reason="New") as batch:
        batch.add_frame("en:Renting")
        for number in range(6):
            batch.add_annotation(f"We [rent]{{en:Renting/rent.v}} {number} flats.")
        batch.rename("en:Renting", "Hiring")
    assert batch.change.counts("added") == {"frame": 1, "LU": 1, "sentence": 6, "annotation": 6}
    assert shop.lu("en:Hiring/rent.v").annotation_count == 6
    shop.undo()
    assert state(shop) == before


def test_edits_reach_an_export_as_framenet_xml(lexicon, tmp_path):
    lexicon.add(framelex.read(write_files(tmp_path / "in", RELEASE), name="en", language="en"))
    lexicon.set(BUY, "definition", "Someone pays.")
    lexicon.rename(f"{BUY}/Buyer", "Customer")
    lexicon.rename(f"{BUY}/buy back.v", "repurchase.v")
    lexicon.rename(BUY, "Buying")
    lexicon.set(lexicon.values(annotation(lexicon, "bought back"))["sentence"], "text", "Then Zoë 🙂 bought it back.")

    framelex.export(lexicon, "en", tmp_path / "out", format="framenet")
    (tmp_path / "out/framelex.jsonl").unlink(missing_ok=True)
    lexicon.add(framelex.read(tmp_path / "out", name="copy", language="en"))

    frame = lexicon.frame("copy:Buying")
    assert (frame.definition, frame.lus[0].lexemes) == ("Someone pays.", ["repurchase"])
    assert [[fe.name for fe in fes] for fes in frame.core_sets] == [["Customer", "Goods"]]
    assert lexicon.examples("copy:Buying/Customer")[0]["annotated"].startswith("Then [Zoë]{Customer} 🙂 ⟦bought⟧ [it]")
