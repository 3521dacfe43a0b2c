import framelex
from tests.build import SMALL, add_demo, values
from tests.editing.shop import BUY, links
from tests.editing.test_sheets import load, save


def test_decisions_on_links_outlive_the_next_alignment(shop, cli):
    shop.add_annotation("Sie [bekommt]{de:Erhalten/bekommen.v} ein Auto.")
    framelex.align(shop, "en", "de", **SMALL)
    first, second = shop.proposals("de", kinds="link", top=2)
    assert (first["item"], "Sie ⟦bekommt⟧ ein Auto." in first["itemEvidence"]) == ("de:Erhalten", True)

    screen = cli("review", "de", "--kind", "link", "--top", 3, "--ask", input="maybe\nr\nmodified\n")
    framelex.align(shop, "en", "de", **SMALL)

    assert "not a decision" in screen.stderr
    assert ("LUs: bekommen.v" in screen.stdout, "3 of 3" in screen.stdout) == (True, False)
    assert links(shop)[1:] == [("de:Erhalten", "modified", second["proposal"])]
    assert first["proposal"] not in [one.other.key for one in shop.frame("de:Erhalten").candidates()]
    assert cli.json("review", "--kind", "link") == []
    assert shop.decide([first | {"decision": "accept"}]).conflicts[0]["now"] == "rejected"


def test_a_review_goes_out_to_a_spreadsheet_and_comes_back(lexicon, cli, tmp_path):
    add_demo(lexicon, "en", "de")
    framelex.align(lexicon, "en", "de", **SMALL)
    framelex.propose_paraphrases(lexicon, "en")

    def tag(top):
        framelex.tag(lexicon, "He bought a hat. We sold it.", "en", frames="en", save=True, top=top, **SMALL)

    tag(1)
    cli("review", "-o", tmp_path / "review.csv")
    rows = load(tmp_path / "review.csv")
    chosen = {
        kind: [row for row in rows if row["kind"] == kind][:2] for kind in ("translation", "paraphrase", "annotation")
    }
    chosen["annotation"].sort(key=lambda row: row["item"])
    for accepted, rejected in chosen.values():
        accepted["decision"], rejected["decision"] = "Accept", "no"
    assert chosen["annotation"][0]["proposal"] == f"He [bought]{{{BUY}/buy.v}} a hat."
    chosen["annotation"][0]["proposal"] = f"[He]{{Buyer}} [bought]{{{BUY}/buy.v}} a hat."
    tag(2)

    cli("review", "--apply", save(tmp_path / "decided.csv", rows), "--yes")
    framelex.align(lexicon, "en", "de", **SMALL)
    framelex.propose_paraphrases(lexicon, "en")
    tag(3)

    left = {(row["item"], row["proposal"]) for row in lexicon.proposals()}
    assert not left & {(row["item"], row["proposal"]) for pair in chosen.values() for row in pair}
    assert values(lexicon, "MATCH (p:Prediction) WHERE p.target IN ['bought', 'sold'] RETURN p") == []
    assert "[He]{Buyer} ⟦bought⟧ a hat." in [row["annotated"] for row in lexicon.examples(BUY)]
    translation, paraphrase = chosen["translation"][0], chosen["paraphrase"][0]
    assert [link.other.key for link in lexicon.lu(translation["item"]).alignments()] == [translation["proposal"]]
    assert (paraphrase["item"], paraphrase["proposal"]) in [
        (p["from"], p["to"]) for p in lexicon.paraphrases(origin="editor")
    ]
    assert not framelex.apply_decisions(lexicon, tmp_path / "decided.csv").change

    framelex.export(lexicon, "en", tmp_path / "own")
    lexicon.add(framelex.read(tmp_path / "own", name="copy"))
    ruled_out = "MATCH (a)-[:REJECTED {kind: 'paraphrase'}]->(b) RETURN a.resource, b.resource ORDER BY a.resource"
    assert values(lexicon, ruled_out) == [("copy", "copy"), ("en", "en")]
