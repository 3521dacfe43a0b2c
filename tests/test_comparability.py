import gzip
import re
from dataclasses import replace

import pytest

import framelex
from framelex import cypher
from framelex.loaders import demo, dictionary
from framelex.records import FE, Annotation, Frame, Sentence
from tests.build import ROOT, SMALL, add_demo, resource, values, write
from tests.conftest import wipe


@pytest.fixture(scope="module")
def aligned(server):
    """Tests that add a resource remove it again."""
    with framelex.connect() as lexicon:
        add_demo(lexicon, "en", "de", "fr")
        for name in ("de", "fr"):
            framelex.align(lexicon, "en", name, **SMALL)
        yield lexicon
        wipe(lexicon)


def test_every_measure_is_on_the_link_or_the_frame(aligned):
    (row,) = aligned.query("MATCH (a:Frame {key: 'de:Getting'})-[link:ALIGNS_WITH]->(b) RETURN a, link, b")
    a, link, b = row.values()

    assert link["usageLow"] < link["usage"] < link["usageHigh"]
    assert link["usagePercentile"] > 0.95
    assert link["xwc"] == pytest.approx(
        (a["iwc"] * a["examples"] + b["iwc"] * b["examples"]) / (a["examples"] + b["examples"])
    )
    assert link["xbc"] == pytest.approx(
        sum((x - y) ** 2 for x, y in zip(a["vector"], b["vector"], strict=True)), rel=1e-3
    )
    assert (link["xcl"], a["icl"]) == pytest.approx((link["xbc"] / link["xwc"], a["ibc"] / a["iwc"]))
    assert (
        link["abstractness"]
        == sum(relation.end == "en:Getting" for relation in aligned.frame("en:Getting").relations)
        > 0
    )
    assert link["neighbourhood"] == 1
    assert 0.5 < link["roles"] <= 1


def test_the_correlations_are_pearsons(aligned):
    import numpy as np

    links = aligned.query("@links", a="en", b="de")
    found = {(row["measure"], row["factor"]): row["r"] for row in aligned.query("@correlations", a="en", b="de")}
    usage = [link["usage"] for link in links]

    assert found["usage", "roles"] == pytest.approx(np.corrcoef(usage, [link["roles"] for link in links])[0, 1])
    frequency = np.log1p([link["examples"] for link in links])
    assert found["usage", "frequency in de"] == pytest.approx(np.corrcoef(usage, frequency)[0, 1])


def test_fes_and_lus_get_candidates(aligned):
    assert aligned.fe("de:Commerce_buy/Goods").candidates()[0].other.key == "en:Commerce_buy/Goods"
    assert aligned.lu("de:Commerce_sell/verkaufen.v").candidates()[0].other.key == "en:Commerce_sell/sell.v"


def test_candidates_are_the_same_when_names_ids_and_definitions_are_scrambled(aligned):
    german = next(sample for sample in demo.resources() if sample.name == "de")

    def scrambled():
        for record in german.records():
            if isinstance(record, Frame | FE):
                yield replace(record, name=record.name[::-1], definition="Sleep", source_id=1)
            elif hasattr(record, "lemma") or isinstance(record, Sentence | Annotation):
                yield record

    aligned.add(replace(german, name="xx", records=scrambled))
    assert not framelex.align(aligned, "en", "xx").links
    proposed = "MATCH (a:Frame {resource: $name})-[c:SIMILAR_TO {rank: 1}]->(b) RETURN b.key, c.score ORDER BY a.key"
    plain, blind = (values(aligned, proposed, name=name) for name in ("de", "xx"))
    aligned.remove("xx")

    assert [key for key, _ in blind] == [key for key, _ in plain]
    assert [score for _, score in blind] == pytest.approx([score for _, score in plain], abs=1e-3)


def test_a_lexicon_without_sentences_gets_candidates_and_a_neighbourhood_score(aligned):
    lus = {"Sleep": ["sove.v", "søvn.n"], "Køb": ["købe.v", "indkøb.n"], "Giving": ["give.v", "donere.v"]}
    aligned.add(resource("da", {name: {"lus": {lu: [] for lu in some}} for name, some in lus.items()}, "da"))
    framelex.align(aligned, "en", "da")
    best, links = aligned.frame("da:Køb").candidates()[0], aligned.query("@links", a="en", b="da")
    aligned.remove("da")

    assert (best.other.key, best.usage) == ("en:Commerce_buy", None)
    assert [(link["neighbourhood"], link["usage"]) for link in links] == [(1, None), (1, None)]


def test_an_lu_in_the_wrong_frame_is_shown_the_right_one(aligned):
    asleep = [
        f"{who} [schläft]{{:}} {how}."
        for who, how in zip(["Er", "Sie", "Es", "Oma", "Tom"], ["tief", "gut", "fest", "noch", "schon"], strict=True)
    ]
    others = {
        "Giving": {"lus": {"schlafen.v": asleep, "geben.v": ["Er [gibt]{:} ihr ein Buch.", "Sie [gab]{:} ihm Geld."]}},
        "Motion": {"lus": {"rollen.v": ["Der Ball [rollt]{:} ins Tor.", "Das Fass [rollte]{:} bergab."] * 3}},
        "Request": {"lus": {"bitten.v": ["Er [bat]{:} sie um Hilfe.", "Wir [bitten]{:} um Ruhe."] * 3}},
    }
    aligned.add(resource("odd", others, "de"))
    framelex.align(aligned, "en", "odd")
    misfit = aligned.query("@misfits", a="en", b="odd")[0]
    aligned.remove("odd")

    assert (misfit["lu"], misfit["counterpart"], misfit["betterFrame"]) == ("schlafen.v", "Giving", "Sleep")


def test_evaluate_counts_what_align_proposed(aligned, cli, tmp_path):
    write(tmp_path, {"words.csv": "English;German\nsell;verkaufen\npurchase;Kauf\ndog;Hund\n"})
    rows = {row["task"]: row for row in cli.json("evaluate", "en", "de", "--dictionary", tmp_path / "words.csv")}
    right = """
        MATCH (frame:Frame {resource: 'de'})-[:SIMILAR_TO {rank: 1}]->(best) WHERE (frame)-[:ALIGNS_WITH]-()
        RETURN count(*), avg(CASE WHEN (frame)-[:ALIGNS_WITH]-(best) THEN 1 ELSE 0 END)"""

    frames = rows["frames with 5 or more examples"]
    assert [(frames["items"], pytest.approx(frames["accuracy"]))] == values(aligned, right)
    assert frames["accuracy"] > 0.8
    assert (rows["LUs in the dictionary"]["items"], rows["LUs in the dictionary"]["accuracy"]) == (2, 1)


def test_a_freedict_file_is_read(tmp_path):
    entries = "kaufen /ˈkaʊfən/ <v>\n1. buy sth. <v>, to purchase\n2. get (for money)\n   Synonym: {holen}\n"
    entries += "\nTür /tyːɐ/\n [arch.] door\n"
    write(tmp_path, {"deu-eng.dict.dz": gzip.compress(entries.encode())})

    assert dictionary.read(tmp_path / "deu-eng.dict.dz") == {"kaufen": {"buy", "purchase", "get"}, "tür": {"door"}}


def test_neighbours_come_from_every_language_or_from_one(aligned, cli):
    everywhere = cli.json("neighbours", "de:Commerce_buy", "--limit", "2")
    (french,) = cli.json("neighbours", "de:Commerce_buy", "--resource", "fr", "--limit", "1")

    assert {row["key"]: row["linked"] for row in everywhere} == {"en:Commerce_buy": True, "fr:Commerce_buy": False}
    assert french["usage"] == pytest.approx(
        next(row["usage"] for row in everywhere if row["language"] == "fr"), abs=1e-4
    )
    assert "/" in cli.json("neighbours", "de:Commerce_buy/kaufen.v")[0]["key"]


def test_three_resources_give_a_matrix(aligned):
    report = framelex.report(aligned, "en", "de")
    same = [
        {f.name for f in aligned.frames(name) if "same" in [link.kind for link in f.alignments()]}
        for name in ("de", "fr")
    ]

    assert [(row["one"], row["other"], row["shared"]) for row in report.tables["language_matrix"]] == [
        ("de", "en", len(same[0])),
        ("de", "fr", len(same[0] & same[1])),
        ("en", "fr", len(same[1])),
    ]
    assert {row["frame"] for row in report.tables["universal_frames"]} == same[0] & same[1]
    assert "Language by language" in report.text()


def test_the_page_shows_a_pair_side_by_side_with_its_roles_coloured(aligned, page, tmp_path):
    framelex.report(aligned, "en", "de").save(tmp_path / "page.html")
    page.goto((tmp_path / "page.html").as_uri())
    page.locator("#links tr[data-frame=Commerce_buy]").click()

    assert page.locator("#pair h3").all_inner_texts() == ["de:Commerce_buy", "en:Commerce_buy"]
    sides = page.locator("#pair .sides > div").all()
    colours = {side.locator(".role:has(sub:text-is('Goods'))").first.get_attribute("class") for side in sides}
    assert (len(sides), len(colours)) == (2, 1)
    assert page.locator("#pair .role:has(sub:text-is('Buyer'))").first.get_attribute("class") not in colours
    assert page.locator("#frame_map circle.modified").count() == 20


PARAMETERS = {"schema": "FORCE", "a": "en", "b": "de", "resource": "en", "frame": "en:Commerce_buy", "lemma": "buy"}
# The sample has nothing for these to find. Other tests give some of them something.
EMPTY = {
    *(
        "documents",
        "findings",
        "frame_shifts",
        "frames_without_lus",
        "heirs",
        "pending_links",
        "renamed_frames",
        "stale",
    ),
    *("role_mappings", "unannotated_lus", "unused_core_fes", "co_occurring", "lu_fit", "misfits", "polysemous"),
    *("role_differences", "one_to_many", "side_conditions", "using_classes", "paraphrase_candidates", "shift_counts"),
    *("confusions", "predictions", "transfer"),
    *("image_schemas", "schema_examples", "schema_frames", "grounding", "grounding_differences", "source_domains"),
}


@pytest.mark.parametrize("query", cypher.named_queries(), ids=lambda query: query.name)
def test_every_named_query_runs_and_is_documented(aligned, query):
    parameters = {name: PARAMETERS[name] for name in query.parameters}
    rows = aligned.query(f"@{query.name}", parameters)

    assert rows or query.name in EMPTY
    assert len(aligned.query(f"CYPHER 25 {query.cypher}", parameters)) == len(rows)
    assert query.help.endswith(".")
    assert f"`@{query.name}`" in (ROOT / "docs/browser.md").read_text()


def test_the_manuals_py2neo_script_runs(aligned, server, capsys, monkeypatch):
    script = re.search(
        r"```python\n(import os\n\nfrom py2neo.*?)```", (ROOT / "docs/browser.md").read_text(), re.DOTALL
    )[1]
    monkeypatch.setenv("NEO4J_URI", server.start().uri)
    monkeypatch.setenv("NEO4J_PASSWORD", server.password)
    exec(script.replace("fn17", "en"), {})

    assert "de:Commerce_buy" in capsys.readouterr().out
