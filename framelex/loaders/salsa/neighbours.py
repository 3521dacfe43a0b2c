"""The sentences that a role reaches across, found before any is stored because they have to share a document."""

import re
from dataclasses import dataclass, field

from framelex.loaders.files import File
from framelex.loaders.salsa.graph import Graph, read_graph
from framelex.loaders.xml import Element
from framelex.loaders.xml_stream import elements

Identity = tuple[str, str]
"""A sentence's ID and text. Files may repeat a sentence, or use its ID for another."""


@dataclass
class Neighbours:
    groups: list[list[Graph]] = field(default_factory=list)
    owners: dict[tuple[str | None, str], Graph] = field(default_factory=dict)

    def owner(self, file: File, node: str) -> Graph | None:
        """The sentence with this node: in the same file if there is one, and otherwise in any."""
        return self.owners.get((file.name, node)) or self.owners.get((None, node))


def find_neighbours(files: list[File]) -> Neighbours:
    neighbours = Neighbours()
    wanted = {node for file in files for s in elements(file, "corpus", "s") for node in _foreign_nodes(s)}
    if not wanted:
        return neighbours
    references = []
    for file in files:
        for element in elements(file, "corpus", "s"):
            owned, foreign = wanted & _own_nodes(element), _foreign_nodes(element)
            if owned or foreign:
                graph = read_graph(file, element)
                references += [(file, graph, node) for node in foreign]
                for node in owned & graph.nodes.keys():
                    neighbours.owners[file.name, node] = neighbours.owners[None, node] = graph

    groups: dict[Identity, dict[Identity, Graph]] = {}
    for file, graph, node in references:
        if owner := neighbours.owner(file, node):
            pair = [groups.setdefault((g.id, g.text), {(g.id, g.text): g}) for g in (graph, owner)]
            smaller, larger = sorted(pair, key=len)
            if smaller is not larger:
                larger |= smaller
                groups |= dict.fromkeys(smaller, larger)
    distinct = {id(group): group for group in groups.values()}.values()
    neighbours.groups = [sorted(group.values(), key=_natural_order) for group in distinct]
    return neighbours


def _own_nodes(sentence: Element) -> set[str]:
    return {node.get("id", "") for node in sentence.iter("{*}t", "{*}nt", "{*}part")}


def _foreign_nodes(sentence: Element) -> list[str]:
    own = _own_nodes(sentence)
    return [node for fenode in sentence.iter("{*}fenode") if (node := fenode.get("idref", "")) not in own]


def _natural_order(graph: Graph) -> str:
    """s9 comes before s10."""
    return re.sub(r"\d+", lambda match: match[0].zfill(20), graph.id)
