"""The edits as calls of the Python API. A Lexicon makes each at once, and a Batch makes many as one change."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping
from typing import TYPE_CHECKING, Any, NamedTuple, Unpack

if TYPE_CHECKING:
    from framelex.cypher.driver import Database
    from framelex.lexicon.editing.changes import Change, Options
    from framelex.lexicon.editing.finding import Reference

Roles = Mapping[str, str | None] | None


class Step(NamedTuple):
    kind: str
    """The function of steps.py that makes it."""
    references: list[Reference]
    arguments: dict[str, Any]


class Edits[T](ABC):
    """An item is named by its key, by its `id`, or by the object that a look-up gave.

    An edit through an object is refused if someone has changed that value since the look-up. Each edit takes
    `reason` and `dry_run`.
    """

    @abstractmethod
    def _edit(self, step: Step, options: Options) -> T: ...

    def add_frame(
        self, key: str, *, definition: str | None = None, semtypes: Iterable[str] = (), **options: Unpack[Options]
    ) -> T:
        return self._add("Frame", key, options, definition=definition, semtypes=list(semtypes))

    def add_fe(
        self,
        key: str,
        *,
        core_type: str | None = "Peripheral",
        definition: str | None = None,
        semtypes: Iterable[str] = (),
        **options: Unpack[Options],
    ) -> T:
        return self._add("FE", key, options, coreType=core_type, definition=definition, semtypes=list(semtypes))

    def add_lu(
        self,
        key: str,
        *,
        definition: str | None = None,
        status: str | None = None,
        semtypes: Iterable[str] = (),
        **options: Unpack[Options],
    ) -> T:
        return self._add("LU", key, options, definition=definition, status=status, semtypes=list(semtypes))

    def add_semtype(self, key: str, *, definition: str | None = None, **options: Unpack[Options]) -> T:
        return self._add("SemType", key, options, definition=definition)

    def add_annotation(
        self, typed: str, *, sentence: int | None = None, status: str | None = None, **options: Unpack[Options]
    ) -> T:
        """As in "[She]{Buyer} [bought]{fn17:Commerce_buy} it". An LU's key that is new adds that LU."""
        return self._edit(Step("annotate", [], {"typed": typed, "sentence": sentence, "status": status}), options)

    def set(self, item: Reference, property: str, value: Any, *, was: Any = ..., **options: Unpack[Options]) -> T:
        """`was` is the value that the author last saw. None as the value takes the property away."""
        return self._edit(Step("set", [item], {"property_": property, "value": value, "was": was}), options)

    def rename(self, item: Reference, name: str, *, was: Any = ..., **options: Unpack[Options]) -> T:
        return self._edit(Step("rename", [item], {"name": name, "was": was}), options)

    def delete(self, item: Reference, **options: Unpack[Options]) -> T:
        """With all that depends on it, which a dry run lists."""
        return self._edit(Step("delete", [item], {}), options)

    def link(
        self,
        start: Reference,
        end: Reference,
        *,
        relation: str | None = None,
        kind: str | None = None,
        roles: Roles = None,
        was: Any = ...,
        **options: Unpack[Options],
    ) -> T:
        """Link two items of different resources, or with `relation` relate two of one. `roles` pairs their FEs."""
        arguments = {"relation": relation, "kind": kind, "roles": roles or {}, "was": was}
        return self._edit(Step("link", [start, end], arguments), options)

    def unlink(
        self,
        start: Reference,
        end: Reference,
        *,
        relation: str | None = None,
        was: Any = ...,
        **options: Unpack[Options],
    ) -> T:
        """Delete a relation or a link. No job draws or proposes that link again."""
        return self._edit(Step("unlink", [start, end], {"relation": relation, "was": was}), options)

    def merge(self, item: Reference, into: Reference, *, roles: Roles = None, **options: Unpack[Options]) -> T:
        """Merge a frame, FE or LU into another. FEs go by name unless `roles` maps them, and None drops one."""
        return self._edit(Step("merge", [item, into], {"roles": roles or {}}), options)

    def move(self, lu: Reference, frame: Reference, *, roles: Roles = None, **options: Unpack[Options]) -> T:
        """Move an LU with its annotations. `roles` is as in `merge`."""
        return self._edit(Step("move", [lu, frame], {"roles": roles or {}}), options)

    def _add(self, label: str, key: str, options: Options, **given: Any) -> T:
        return self._edit(Step("add", [key], {"label": label, "given": given}), options)


class Batch(Edits[None]):
    """Edits that become one change when the `with` block ends, all or none."""

    def __init__(self, database: Database, options: Options) -> None:
        self._database, self._options = database, options
        self._steps: list[Step] = []
        self.change: Change | None = None

    def __enter__(self) -> Batch:
        return self

    def __exit__(self, failure: object, *_: object) -> None:
        if not failure:
            self.change = make(self._database, self._steps, self._options)

    def _edit(self, step: Step, options: Options) -> None:
        if options:
            raise TypeError(f"{', '.join(options)} belongs to the whole batch.")
        self._steps.append(step)


def make(database: Database, steps: list[Step], options: Options) -> Change:
    from framelex.lexicon.editing import changes
    from framelex.lexicon.editing import steps as making

    kinds = {step.kind.replace("annotate", "add") for step in steps}
    return changes.make(database, kinds.pop() if len(kinds) == 1 else "batch", making.of(steps), **options)
