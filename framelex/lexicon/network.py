"""The lexicon as a networkx graph."""

from pathlib import Path

import networkx

from framelex.cypher.driver import Transaction
from framelex.lexicon import lookup
from framelex.lexicon.paraphrases import listing, store
from framelex.records import NOT_IN_XML


def load(transaction: Transaction, resources: list[str], paraphrases: bool = False) -> networkx.MultiDiGraph[str]:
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
    for one in store.load(transaction, resources=resources) if paraphrases else ():
        if one.start in graph and one.end in graph:
            described = {
                name: value for name, value in listing.row(one).items() if value and name not in ("from", "to")
            }
            graph.add_edges_from([(one.start, one.end, described | {"type": "PARAPHRASED_BY"})])
    return graph


def write_graphml(graph: networkx.MultiDiGraph[str], path: Path) -> None:
    """GraphML has no lists, and one type for each property, so lists and source IDs become text."""
    for properties in [data for _, data in graph.nodes(data=True)] + [data for _, _, data in graph.edges(data=True)]:
        for name, value in properties.items():
            if name == "sourceId" or not isinstance(value, int | float):
                text = "; ".join(map(str, value)) if isinstance(value, list) else str(value)
                properties[name] = NOT_IN_XML.sub("\ufffd", text)
    unsafe = {key: NOT_IN_XML.sub(lambda match: ascii(match[0])[1:-1], key) for key in graph if NOT_IN_XML.search(key)}
    # Each edge gets an ID of its own, which Gephi needs.
    numbered: networkx.MultiDiGraph[str] = networkx.MultiDiGraph()
    numbered.add_nodes_from(graph.nodes(data=True))
    for number, (start, end, data) in enumerate(graph.edges(data=True)):
        numbered.edges[start, end, numbered.add_edge(start, end, number)].update(data)
    networkx.write_graphml(networkx.relabel_nodes(numbered, unsafe, copy=False), path)
