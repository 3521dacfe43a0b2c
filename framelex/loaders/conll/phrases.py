"""The phrases that the head words of roles have in a dependency tree."""

from framelex.records import Span

_SEPARATORS = ",.;:!?-–—…，。、；：！？"


class Phrases:
    """Words are indexes from 0, and `heads` has the number from 1 of each word's head."""

    def __init__(
        self, text: str, spans: list[Span], heads: list[int | None], target: list[int], marked: list[int]
    ) -> None:
        self._text, self._spans, self._target = text, spans, target
        excluded: set[int] = set()
        for index in target:
            while index >= 0 and index not in excluded:
                excluded.add(index)
                index = (heads[index] or 0) - 1
        excluded.update(marked)
        self._children: dict[int | None, list[int]] = {}
        for index, number in enumerate(heads):
            if index not in excluded:
                self._children.setdefault(number, []).append(index)

    def of(self, head: int) -> list[Span]:
        """A marked word and what hangs from it, without the other roles and the branch that leads to the target.

        In "the lamp that burned there", the role on "lamp" is "the lamp": the clause with the target is no part of it.
        """
        members = [head]
        for index in members if head not in self._target else ():
            members += self._children.get(index + 1, ())
        runs: list[list[int]] = []
        for index in sorted(members):
            if not runs or runs[-1][-1] != index - 1:
                runs.append([])
            runs[-1].append(index)
        found = []
        for run in runs:
            kept = [at for at in run if at == head or self._text[slice(*self._spans[at])].strip(_SEPARATORS)]
            if kept:
                found.append((self._spans[kept[0]][0], self._spans[kept[-1]][1]))
        return found
