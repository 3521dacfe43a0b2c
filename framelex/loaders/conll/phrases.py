"""The phrase that a word heads in a dependency tree."""

from collections.abc import Sequence

from framelex.loaders.tokens import merge_spans
from framelex.records import Span

_SEPARATORS = ",.;:!?-–—…，。、；：！？"


def phrase(text: str, spans: Sequence[Span], heads: Sequence[int | None], head: int, target: list[int]) -> list[Span]:
    """The word at index `head` and all that hangs from it, without the branch that leads to the target.

    In "the lamp that burned there", the role on "lamp" is "the lamp": the clause with the target is no part of it.
    """
    if head in target:
        return [spans[head]]
    excluded: set[int] = set()
    for index in target:
        while index >= 0 and index != head and index not in excluded:
            excluded.add(index)
            index = (heads[index] or 0) - 1
    children: dict[int | None, list[int]] = {}
    for index, number in enumerate(heads):
        children.setdefault(number, []).append(index)
    members = [head]
    for index in members:
        members += [child for child in children.get(index + 1, ()) if child not in excluded and child != head]

    runs: list[list[int]] = []
    for index in sorted(members):
        if not runs or runs[-1][-1] != index - 1:
            runs.append([])
        runs[-1].append(index)
    found = []
    for run in runs:
        kept = [index for index in run if index == head or text[slice(*spans[index])].strip(_SEPARATORS)]
        if kept:
            found.append((spans[kept[0]][0], spans[kept[-1]][1]))
    return merge_spans(text, found)
