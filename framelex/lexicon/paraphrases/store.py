"""Paraphrases into the graph and out of it. Only frames and roles that exist get in."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import NamedTuple

from framelex.cypher.driver import Transaction
from framelex.errors import FramelexError, NotFoundError, did_you_mean, nearest
from framelex.lexicon import lookup
from framelex.lexicon.editing.draft import Draft, Node
from framelex.lexicon.paraphrases import captions, conditions
from framelex.lexicon.paraphrases.conditions import Condition
from framelex.records import Paraphrase, SideCondition
from framelex.spelling import loose

_PROPERTIES = ("id", "origin", "relation", "through", "source", "note", "languages")


def load(transaction: Transaction, *, keys: Iterable[str] = (), resources: Iterable[str] = ()) -> list[Paraphrase]:
    """Those from and to these frames, and from and to the frames of these resources."""
    return [
        Paraphrase(
            row["start"],
            row["end"],
            row["via"],
            list(map(tuple, row["roles"])),
            [SideCondition(*values) for values in row["conditions"]],
            **{name: row["paraphrase"][name] for name in _PROPERTIES if name in row["paraphrase"]},
        )
        for row in transaction.run("paraphrases/load", keys=list(keys), resources=list(resources))
    ]


def frames_of(paraphrase: Paraphrase) -> list[str]:
    return [key for key in (paraphrase.start, paraphrase.end, paraphrase.via) if key]


def subject(paraphrase: Paraphrase) -> tuple[str, ...]:
    """People write one paraphrase for each of these."""
    return *frames_of(paraphrase), "", *sorted(paraphrase.languages)


class _Frame(NamedTuple):
    node: Node
    name: str
    status: str
    fes: dict[str, Node]
    """Of two with one name, the earlier."""


class Store:
    """It knows the frames of the paraphrases that it is made for."""

    def __init__(self, draft: Draft, paraphrases: Iterable[Paraphrase]) -> None:
        self._draft = draft
        keys = {key for paraphrase in paraphrases for key in frames_of(paraphrase)}
        draft.fetch(keys)
        frames = [frame for key in keys if (frame := draft.get(key, "Frame"))]
        draft.expand(frames, "HAS_FE")
        self.frames = {}
        for frame in frames:
            fes = {fe["name"]: fe for fe in sorted(frame.ends("HAS_FE"), key=lambda fe: -(fe["id"] or 0))}
            self.frames[frame["key"]] = _Frame(frame, frame["name"], frame["status"], fes)

    def checked(self, paraphrase: Paraphrase) -> Paraphrase:
        """The paraphrase with its roles as the lexicon spells them."""
        for key in frames_of(paraphrase):
            if key not in self.frames:
                raise lookup.no_frame(self._draft.writing.transaction, key)
            if self.frames[key].status == "dummy":
                raise FramelexError(f"{key} is a dummy frame, which says nothing that could be paraphrased.")
        if paraphrase.start == paraphrase.end:
            raise FramelexError(f"A paraphrase needs two frames, and both are {paraphrase.start}.")
        start, end = paraphrase.start, paraphrase.end
        roles = [(self._role(start, one), self._role(end, other)) for one, other in paraphrase.roles]
        checked = [self._condition(condition, start, end) for condition in paraphrase.conditions]
        unique = [condition for at, condition in enumerate(checked) if condition not in checked[:at]]
        return replace(paraphrase, roles=list(dict.fromkeys(roles)), conditions=unique)

    def create(self, paraphrases: Sequence[Paraphrase]) -> list[Paraphrase]:
        """Add checked paraphrases to the draft. One that has an `id` takes the place of the one in the graph."""
        self._draft.fetch(one.id for one in paraphrases if one.id)
        return list(map(self._build, paraphrases))

    def save(self, paraphrases: Sequence[Paraphrase]) -> int:
        """Write them at once, as a part of an import. Returns their number."""
        self.create(paraphrases)
        self._draft.save()
        return len(paraphrases)

    def _role(self, frame: str, written: str) -> str:
        return lookup.role_named(frame, self.frames[frame].fes, written)

    def _condition(self, record: SideCondition, start: str, end: str) -> SideCondition:
        if record.kind not in Condition.kinds:
            advice = did_you_mean(nearest(record.kind, Condition.kinds), f"There are {', '.join(Condition.kinds)}.")
            raise NotFoundError(f'There is no kind of side condition "{record.kind}".{advice}')
        roles: tuple[list[str], list[str]] = [], []
        for side, written in [(0, name) for name in record.start] + [(1, name) for name in record.end]:
            frame, _, name = written.rpartition("/")
            if frame in (start, self.frames[start].name) or frame in (end, self.frames[end].name):
                side = int(frame not in (start, self.frames[start].name))
            else:
                name = written
                has = [loose(name) in map(loose, self.frames[key].fes) for key in (start, end)]
                side = int(side or (has == [False, True] and not record.end))
            if (name := self._role((start, end)[side], name)) not in roles[side]:
                roles[side].append(name)
        checked = SideCondition(record.kind, *roles, record.languages)
        if not conditions.of(checked):
            typed, example = conditions.written(record, end).strip(), Condition.kinds[record.kind].example
            raise FramelexError(f'"{typed}" does not have the roles of a {record.kind} condition, as in "{example}".')
        return checked

    def _build(self, paraphrase: Paraphrase) -> Paraphrase:
        draft, start, end = self._draft, self.frames[paraphrase.start], self.frames[paraphrase.end]
        node = (draft.get(paraphrase.id) if paraphrase.id else None) or draft.create("Paraphrase")
        draft.delete(node.ends("MAPS", "WHEN"))
        draft.disconnect(*node.out("FROM", "TO", "VIA"))
        node.set(resource=start.node["resource"], **{name: getattr(paraphrase, name) for name in _PROPERTIES[1:]})
        for type_, key in (("FROM", paraphrase.start), ("TO", paraphrase.end), ("VIA", paraphrase.via)):
            if key:
                draft.connect(node, type_, self.frames[key].node)
        for one, other in paraphrase.roles:
            mapping = draft.create("RoleMapping")
            draft.connect(node, "MAPS", mapping)
            draft.connect(mapping, "FROM", start.fes[one])
            draft.connect(mapping, "TO", end.fes[other])
        for record in paraphrase.conditions:
            condition = draft.create("SideCondition", kind=record.kind, languages=record.languages)
            draft.connect(node, "WHEN", condition)
            fes = [start.fes[name] for name in record.start] + [end.fes[name] for name in record.end]
            for position, fe in enumerate(fes, 1):
                draft.connect(condition, "ON", fe, {"position": position})
        captions.write(node)
        return replace(paraphrase, id=node["id"])
