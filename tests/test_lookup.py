import csv
import io

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

import framelex
from framelex import cypher
from framelex.errors import NotFoundError, QueryError
from framelex.lexicon.properties import search_words
from tests.build import RELEASE, snapshot, values, write


@pytest.fixture
def lexicon(lexicon, tmp_path):
    lexicon.add(framelex.read(write(tmp_path, RELEASE), name="fn", language="en"))
    return lexicon


def test_show_gives_each_kind_of_item(lexicon, cli):
    printed = cli("show", "fn:Commerce_buy").stdout
    assert all(part in printed for part in ("pays at a café", "Seller  Peripheral", "buy back.v", "INHERITS_FROM"))
    assert cli.json("show", "fn:Commerce_buy/Buyer")[0]["requires"] == ["Goods"]
    assert cli.json("show", "fn:Commerce_buy/buy back.v")[0]["annotations"] == 2
    assert cli.json("show", "fn")[0]["frames"] == 2
    assert [
        row["part"] for row in csv.DictReader(io.StringIO(cli("show", "fn:Getting", "--format", "csv").stdout))
    ] == [
        "item",
        "fes",
        "lus",
        "relations",
    ]


@pytest.mark.parametrize(
    ("key", "advice"),
    [
        ("fn:Comerce_buy", "Did you mean fn:Commerce_buy?"),
        ("fn:commerce_BUY", "Did you mean fn:Commerce_buy?"),
        ("Getting", "Did you mean fn:Getting?"),
        ("fn:buy back.v", "Did you mean fn:Commerce_buy/buy back.v?"),
        ("fn:Commerce_buy/Byer", "Did you mean Buyer?"),
        ("fnn:Getting", "Did you mean fn?"),
    ],
)
def test_a_misspelt_key_gets_a_suggestion(lexicon, key, advice):
    with pytest.raises(NotFoundError) as error:
        lexicon.item(key)
    assert advice in str(error.value)


def test_search_puts_names_before_definitions(lexicon):
    def found(text):
        return [row["key"] for row in lexicon.search(text)]

    assert found("BUY BACK")[0] == "fn:Commerce_buy/buy back.v"
    assert found("commerce_b") == ["fn:Commerce_buy"]
    assert found("café") == ["fn:Commerce_buy"]
    assert found("buyer") == ["fn:Commerce_buy/Buyer", "fn:Commerce_buy"]
    assert found("nothing OR buyer") == []


@settings(suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(st.text('xyz +-&|!(){}[]^"~*?:\\/<>=$é語🙂', min_size=1, max_size=12).filter(search_words))
def test_no_search_is_taken_for_lucene_syntax(lexicon, text):
    assert lexicon.search(f"{text} zzz") == []


@pytest.mark.parametrize(
    "query",
    ["MATCH (n) DETACH DELETE n", "CREATE INDEX FOR (n:X) ON n.y", "CREATE USER eve SET PASSWORD 'long enough'"],
)
def test_a_query_writes_only_when_allowed(lexicon, query):
    before = snapshot(lexicon)
    with pytest.raises(QueryError, match="--write"):
        lexicon.query(query)
    assert snapshot(lexicon) == before
    assert [user["user"] for user in lexicon.query("SHOW USERS")] == ["neo4j"]


def test_a_write_is_logged_but_a_password_is_not(lexicon, cli):
    cli("query", "--write", "MATCH (f:Frame {name: $name}) SET f.note = $n", "-p", "name=Getting", "-p", "n=3")
    cli("query", "--write", "CREATE USER ann SET PASSWORD 'long enough'")
    cli("query", "--write", "DROP USER ann")

    assert values(lexicon, "MATCH (f:Frame) WHERE f.note = 3 RETURN f.name") == ["Getting"]
    assert values(lexicon, "MATCH (c:Change {kind: 'query'}) RETURN c.author, left(c.summary, 5)") == [
        ("tester", "MATCH")
    ]


def test_nodes_edges_and_times_come_as_plain_values(lexicon, cli):
    (row,) = cli.json("query", "MATCH p = (a:Frame)-[e:INHERITS_FROM]->() RETURN a, e, p, date('2020-01-02') AS d")

    assert (row["a"]["key"], row["e"], row["d"]) == (
        "fn:Commerce_buy",
        {"type": "INHERITS_FROM", "sourceId": 40},
        "2020-01-02",
    )
    assert [step.get("name") for step in row["p"]] == ["Commerce_buy", None, "Getting"]


def test_text_stays_text_in_a_spreadsheet_and_a_terminal(lexicon, cli):
    query = ("query", "RETURN $a AS a, $b AS b, -1 AS c", "-p", "a==1+1", "-p", "b=\x1b[2Jx")

    assert cli(*query, "--format", "tsv").stdout.splitlines()[1].split("\t")[::2] == ["'=1+1", "-1"]
    assert "\\x1b[2Jx" in cli(*query).stdout
    assert cli.json(*query) == [{"a": "=1+1", "b": "\x1b[2Jx", "c": -1}]


def test_a_named_query_says_what_it_needs(lexicon, cli):
    assert 'fn has no frame "Geting"' in cli.error("query", "@heirs", "-p", "frame=fn:Geting")
    assert "-p b=… -p a=…" in cli.error("query", "@links")
    assert "Did you mean @links" in cli.error("query", "@linsk")
    assert 'no resource "fm"' in cli.error("query", "@links", "-p", "a=fn", "-p", "b=fm")
    assert len(cli.json("query")) == len(cypher.named_queries())


def test_a_misspelt_label_is_pointed_out(lexicon, caplog):
    assert lexicon.query("MATCH (n:Frmae) RETURN n") == []
    assert "Frmae" in caplog.text


def test_to_networkx_has_the_relations(lexicon):
    graph = lexicon.to_networkx("fn")

    assert graph["fn:Commerce_buy"]["fn:Getting"][0]["type"] == "INHERITS_FROM"
    assert graph.nodes["fn:Getting/(re)gain.v"]["label"] == "LU"
    assert len(graph) == 10
