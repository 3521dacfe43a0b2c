"""Frames with their counterparts in every resource. What is asked for is read once, many frames at a time."""

from collections import defaultdict
from collections.abc import Collection, Iterable
from typing import NamedTuple

from framelex.cypher.driver import Database
from framelex.lexicon.items import Frame, load_frames
from framelex.lexicon.link_rules import converse
from framelex.lexicon.paraphrases import store
from framelex.records import Paraphrase
from framelex.spelling import loose

# A model's first translation of an LU is shown from this probability on.
LEAST_TRANSLATION = 0.3


class Counterpart(NamedTuple):
    key: str
    language: str
    kind: str
    derived: bool
    """Whether `kind` describes the frame whose counterpart this is, and not this one."""
    through: str | None
    """The frame between the two, where they are not linked themselves."""
    lexicographic: float | None
    usage: float | None

    @property
    def own_kind(self) -> str:
        """As it describes this frame: one that is merged covers more than the other, and one that is split less."""
        return converse(self.kind) if self.derived else self.kind


class Atlas:
    """With `resources`, it knows of no others. With `scored`, indirect counterparts get a usage score too."""

    def __init__(self, database: Database, resources: Collection[str] | None = None, *, scored: bool = False) -> None:
        self.database = database
        self._resources, self._scored = resources, scored
        self._frames: dict[str, Frame] = {}
        self._counterparts: dict[str, list[Counterpart]] = {}
        self._paraphrases: dict[str, dict[int | None, Paraphrase]] = {}
        self._linked: set[str] = set()
        self._fe_links: dict[int, set[int]] = defaultdict(set)
        self._roles: dict[tuple[str, str], dict[str, list[str]]] = {}
        self.translations: dict[int, list[tuple[int, float | None]]] = defaultdict(list)
        """For an LU's ID, the LUs that it translates, each with a score if only a model says so. See `read_links`."""

    def knows(self, key: str) -> bool:
        return self._resources is None or key.partition(":")[0] in self._resources

    def frames(self, keys: Collection[str]) -> list[Frame]:
        missing = list({key for key in keys if key not in self._frames})
        self._frames |= {frame.key: frame for frame in load_frames(self.database, missing)}
        return [self._frames[key] for key in keys]

    def frame(self, key: str) -> Frame:
        return self._frames.get(key) or self.frames([key])[0]

    def read_counterparts(self, keys: Iterable[str]) -> None:
        if missing := list(set(keys).difference(self._counterparts)):
            for row in self.database.read("atlas/counterparts", keys=missing, scored=self._scored):
                found = (Counterpart(*values) for values in row["counterparts"])
                self._counterparts[row["key"]] = [
                    one for one in found if self.knows(one.key) and self.knows(one.through or one.key)
                ]

    def counterparts(self, key: str) -> list[Counterpart]:
        """The linked frames, and then those that two "same" links lead to."""
        self.read_counterparts([key])
        return self._counterparts[key]

    def family(self, key: str) -> list[str]:
        return [key, *(one.key for one in self.counterparts(key))]

    def read_links(self, keys: Iterable[str]) -> None:
        if missing := list(set(keys) - self._linked):
            self._linked.update(missing)
            for row in self.database.read("atlas/member_links", keys=missing, least=LEAST_TRANSLATION):
                for one, other in row["fes"]:
                    self._fe_links[one].add(other)
                    self._fe_links[other].add(one)
                for one, other, score in row["lus"]:
                    self.translations[one].append((other, score))

    def roles(self, key: str, counterpart: str) -> dict[str, list[str]]:
        """What a counterpart calls each FE of a frame: the FEs that are linked to it, or else the one of its name."""
        if (key, counterpart) not in self._roles:
            through = next((one.through for one in self.counterparts(key) if one.key == counterpart), None)
            self.read_links(filter(None, (key, counterpart, through)))
            theirs = self.frame(counterpart).fes
            names = {fe.id: fe.name for fe in theirs}
            alike = {loose(fe.name): [fe.name] for fe in theirs}
            mapping = self._roles[key, counterpart] = {}
            for fe in self.frame(key).fes:
                near = self._fe_links[fe.id]
                reached = near.union(*(self._fe_links[id_] for id_ in near)) if through else near
                linked = [names[id_] for id_ in sorted(reached & names.keys())]
                mapping[fe.name] = linked or alike.get(loose(fe.name), [])
        return self._roles[key, counterpart]

    def read_paraphrases(self, keys: Iterable[str]) -> None:
        """Read those of these frames and of their counterparts."""
        keys = list(keys)
        self.read_counterparts(keys)
        if missing := {member for key in keys for member in self.family(key)} - self._paraphrases.keys():
            self._paraphrases |= {key: {} for key in missing}
            for one in self.database.reading(lambda transaction: store.load(transaction, keys=missing)):
                for key in {one.start, one.end} & missing if all(map(self.knows, store.frames_of(one))) else ():
                    self._paraphrases[key][one.id] = one

    def paraphrases(self, key: str) -> list[Paraphrase]:
        """Those from and to a frame and its counterparts, the nearest first."""
        self.read_paraphrases([key])
        return list(
            {id_: one for member in self.family(key) for id_, one in self._paraphrases[member].items()}.values()
        )
