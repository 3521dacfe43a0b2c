"""The lexicon as a networkx graph."""

import networkx

from framelex.cypher.driver import Transaction
from framelex.lexicon import lookup


def load(transaction: Transaction, resources: list[str]) -> "networkx.MultiDiGraph[str]":
    """A node has its `label` and its properties, and an edge its `type` and its properties."""
    for name in resources:
        lookup.resource(transaction, name)
    rows = transaction.run("lookup/network", resources=resources)
    graph: networkx.MultiDiGraph[str] = networkx.MultiDiGraph()
    # A semantic type may have the name of a frame, and so its key.
    taken = {row["node"]["key"] for row in rows if row["label"] != "SemType"}

    def node(key: str, is_semtype: bool) -> str:
        return f"{key}~SemType" if is_semtype and key in taken else key

    for row in rows:
        properties = {name: value for name, value in row["node"].items() if value is not None}
        graph.add_node(node(properties["key"], row["label"] == "SemType"), label=row["label"], **properties)
    for row in rows:
        start = node(row["node"]["key"], row["label"] == "SemType")
        for type_, other, properties in sorted(row["edges"], key=lambda edge: edge[:2]):
            if "type" in properties:
                properties["name"] = properties["type"]
            end = node(other, type_ in ("HAS_SEMTYPE", "SUBTYPE_OF"))
            graph.add_edges_from([(start, end, properties | {"type": type_})])
    return graph
