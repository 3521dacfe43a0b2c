"""A small lexicon to edit, and its state as a value."""

import json
from dataclasses import replace

from tests.build import resource, values

BUY = "en:Commerce_buy"
ENGLISH = {
    "Getting": {
        "core": "Recipient Theme",
        "other": "Source",
        "lus": {"get.v": ["[She]{Recipient} [got]{en:x} [a car]{Theme}."]},
    },
    "Commerce_buy": {
        "core": "Buyer Goods",
        "other": "Seller",
        "relations": [("INHERITS_FROM", "Getting"), ("PERSPECTIVE_ON", "Transfer")],
        "lus": {
            "buy.v": ["[He]{Buyer} [bought]{en:x} [milk]{Goods} [from us]{Seller}.", "[We]{Buyer} [buy]{en:x} it."],
            "acquire.v": ["[They]{Buyer} [acquired]{en:x} [a firm]{Goods}."],
        },
    },
    "Commerce_sell": {
        "core": "Seller Goods",
        "relations": [("PERSPECTIVE_ON", "Transfer")],
        "lus": {"sell.v": ["[I]{Seller} [sold]{en:x} [it]{Goods}."]},
    },
    "Transfer": {"core": "Goods"},
}
GERMAN = {
    "Commerce_buy": {"core": "Buyer Goods", "lus": {"kaufen.v": ["[Er]{Buyer} [kauft]{de:x} [Milch]{Goods}."]}},
    "Erhalten": {"core": "Empfänger Theme", "lus": {"bekommen.v": []}},
}


def fill(lexicon):
    lexicon.add(resource("en", ENGLISH))
    lexicon.add(replace(resource("de", GERMAN, "de"), based_on="en"))
    return lexicon


def state(lexicon):
    """All nodes and edges but the history. What relations license is there without its IDs, which may change."""
    kept = "NOT {0}:Change|Lexicon AND NOT EXISTS {{ ({0})<-[:MAPS*0..1]-(:Paraphrase {{origin: 'relation'}}) }}"
    nodes = values(lexicon, f"MATCH (n) WHERE {kept.format('n')} RETURN labels(n), n {{.*, data: null, revised: null}}")
    edges = values(
        lexicon,
        f"MATCH (a)-[e]->(b) WHERE {kept.format('a')} RETURN a.id, type(e), b.id, properties(e)",
    )
    derived = values(
        lexicon,
        "MATCH (p:Paraphrase {origin: 'relation'}) "
        "RETURN p.name, p.through, COLLECT { MATCH (p)-[:MAPS]->(m) RETURN m.name ORDER BY m.name }",
    )
    return sorted(json.dumps(one, sort_keys=True, default=str) for one in (*nodes, *edges, *derived))


def annotation(lexicon, target):
    (id_,) = values(lexicon, "MATCH (a:Annotation {target: $target}) RETURN a.id", target=target)
    return id_


def links(lexicon):
    return values(lexicon, "MATCH (a:Frame)-[l:ALIGNS_WITH]->(b) RETURN a.key, l.kind, b.key ORDER BY a.key, b.key")
