"""The names that Browser shows for a paraphrase and its parts. framelex itself reads their edges."""

from framelex.lexicon.editing.draft import Node
from framelex.lexicon.paraphrases import conditions
from framelex.records import SideCondition


def write(paraphrase: Node) -> None:
    if paraphrase.deleted or not (paraphrase.ends("FROM") and paraphrase.ends("TO")):
        return
    end = paraphrase.ends("TO")[0]
    for node in (paraphrase, *paraphrase.ends("MAPS")):
        node.set(name=(" → " if node is paraphrase else " = ").join(one["name"] for one in node.ends("FROM", "TO")))
    for node in paraphrase.ends("WHEN"):
        fes = [edge.end for edge in sorted(node.out("ON"), key=lambda edge: edge["position"] or 0)]
        roles = [[fe["name"] for fe in fes if (fe.frame is end) == is_end] for is_end in (False, True)]
        record = SideCondition(node["kind"], roles[0], roles[1], node["languages"] or [])
        if condition := conditions.of(record):
            node.set(name=conditions.written(record, end["key"]), description=condition.description)
