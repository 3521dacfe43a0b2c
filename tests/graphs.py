"""Whole graphs, to compare across databases."""

from collections import Counter

from tests.build import values


def execute(lexicon, cypher, **parameters):
    """As in Browser: without the lock or the log."""
    return lexicon.database.writing(lambda transaction: transaction.query(cypher, parameters), "testing")


def picture(lexicon):
    """Every node, and every edge with its ends, without Neo4j's own IDs."""

    def described(labels, properties):
        return repr((sorted(labels), sorted(properties.items())))

    rows = values(lexicon, "MATCH (n) RETURN elementId(n), labels(n), properties(n)")
    nodes = {id_: described(*node) for id_, *node in rows}
    rows = values(lexicon, "MATCH (a)-[e]->(b) RETURN elementId(a), elementId(b), [type(e)], properties(e)")
    return Counter(nodes.values()), Counter((nodes[a], nodes[b], described(*edge)) for a, b, *edge in rows)


def census(lexicon):
    """The number of nodes, edges and properties of each kind."""
    nodes = values(lexicon, "MATCH (n) RETURN labels(n)[0] AS kind, count(*), sum(size(keys(n))) ORDER BY kind")
    return nodes + values(
        lexicon, "MATCH ()-[e]->() RETURN type(e) AS kind, count(*), sum(size(keys(e))) ORDER BY kind"
    )
