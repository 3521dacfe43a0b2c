import pytest

import framelex
from framelex.errors import NotFoundError
from tests.build import RELEASE, SMALL, resource, values, write

ROLES = {"A": "[I]{Agent} [go]{en:x}.", "B": "[Go]{en:x} [now]{Time}.", "C": "[We]{Agent} [go]{en:x} [now]{Time}."}


@pytest.fixture
def shop(lexicon, tmp_path):
    lexicon.add(framelex.read(write(tmp_path, RELEASE), name="fn", language="en"))
    return lexicon


def test_examples_show_their_roles(shop, cli):
    assert [row["annotated"] for row in cli.json("examples", "fn:Commerce_buy")] == [
        "We ⟦buy back⟧ shares.",
        "[Zoë]{Buyer} 🙂 ⟦bought⟧ [it]{Goods} ⟦back⟧. []{Seller DNI}",
    ]
    assert len(shop.examples("fn:Commerce_buy/buy back.v", limit=1)) == 1
    assert [row["target"] for row in shop.examples("fn:Commerce_buy/Goods")] == ["bought back"]


def test_valence_counts_patterns_or_roles(shop, cli):
    assert [(row["pattern"], row["share"]) for row in cli.json("valence", "fn:Commerce_buy")] == [
        ("", 0.5),
        ("Buyer.Ext.NP Goods.Obj.NP Seller.DNI", 0.5),
    ]
    assert [row["pattern"] for row in shop.valence("fn:Commerce_buy", by_role=True)] == [
        "Buyer.Ext.NP",
        "Goods.Obj.NP",
        "Seller.DNI",
    ]


@pytest.mark.parametrize(
    ("pattern", "count"),
    [("buyer.ext", 1), ("Goods.NP.Obj Seller.DNI", 1), ("*.Obj", 1), ("Buyer.Obj", 0), ("Buyer Seller.PP", 0)],
)
def test_a_pattern_picks_examples(shop, pattern, count):
    assert len(shop.examples("fn:Commerce_buy", pattern=pattern)) == count


def test_a_misspelt_role_in_a_pattern_is_no_empty_result(shop):
    with pytest.raises(NotFoundError, match="Did you mean Buyer"):
        shop.valence("fn:Commerce_buy", pattern="Byer.Ext")


ENGLISH = {
    "Commerce_buy": {"lus": {"buy.v": ["She [bought]{:} a car yesterday."]}},
    "Vehicle": {"lus": {"car.n": ["She bought a [car]{:} yesterday."]}},
    "Liking": {"lus": {"like.v": ["The children [like]{:} the old house."]}},
    "Sleep": {"lus": {"sleep.v": ["My father [sleeps]{:} in the garden."]}},
}
GERMAN = {
    "Commerce_buy": {"lus": {"kaufen.v": ["Sie [kaufte]{:} gestern ein Auto."]}},
    "Pleasing": {"lus": {"gefallen.v": ["Das alte Haus [gefällt]{:} den Kindern."]}},
    "Locale": {"lus": {"Garten.n": ["Mein Vater schläft im [Garten]{:}."]}},
}


def test_parallel_text_shows_what_survives_and_what_shifts(lexicon, cli, tmp_path):
    lexicon.add(resource("en", {name: entry for name, entry in ENGLISH.items() if name != "Vehicle"}))
    lexicon.add(resource("de", GERMAN, "de"))
    rows = [
        "German;English",
        "Sie kaufte gestern ein Auto.;She bought a car yesterday.",
        "Das alte Haus gefällt den Kindern.;The children like the old house.",
        "Mein Vater schläft im Garten.;My father sleeps in the garden.",
        "Nichts.;Nothing.",
    ]
    pairs = write(tmp_path, {"pairs.csv": "\n".join(rows)}) / "pairs.csv"
    framelex.parallel(lexicon, "de", "en", pairs, **SMALL)
    result = framelex.parallel(lexicon, "en", "de", pairs)

    assert result.survival == {"sentencePairs": 3, "alignedAnnotations": 2, "sameFrame": 1, "share": 0.5}
    shift = {"frame": "Liking", "renderedAs": "Pleasing", "count": 1, "words": ["like → gefällt"]}
    assert result.shifts == [shift | {"shift": "unexplained", "explanation": None}]
    assert result.unmatched == [5]
    assert values(lexicon, "MATCH (a)-[e:RENDERED_AS]->(b) RETURN a.key, b.key, e.count ORDER BY a.key") == [
        ("en:Commerce_buy", "de:Commerce_buy", 1),
        ("en:Liking", "de:Pleasing", 1),
    ]
    assert "no row names a sentence" in cli.error("parallel", "en", "de", write(tmp_path, {"x.csv": "a,b\n"}) / "x.csv")


def test_a_role_is_found_across_a_whole_resource(lexicon, cli):
    frames = {name: {"core": "Agent Time", "lus": {"go.v": [typed]}} for name, typed in ROLES.items()}
    lexicon.add(resource("en", frames))
    lexicon.add(resource("other", frames))

    assert [row["lu"] for row in cli.json("examples", "en", "--pattern", "agent")] == ["en:A/go.v", "en:C/go.v"]
    assert [row["lu"] for row in lexicon.examples("en", pattern="Agent Time", limit=1)] == ["en:C/go.v"]
    assert "Name a role" in cli.error("examples", "en")
    assert "Did you mean Agent" in cli.error("examples", "en", "--pattern", "Agnt")
