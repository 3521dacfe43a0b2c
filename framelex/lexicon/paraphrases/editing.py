"""Add paraphrases, and renew those that follow from relations."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import Unpack

import orjson

from framelex.cypher import Row, Rows
from framelex.cypher.driver import Database
from framelex.errors import ConflictError, FramelexError, NotFoundError
from framelex.lexicon import lookup
from framelex.lexicon.editing import changes, deleting
from framelex.lexicon.editing.changes import Change, Options
from framelex.lexicon.editing.draft import Draft
from framelex.lexicon.paraphrases import licensed, store, thesis
from framelex.lexicon.writes import Write, write
from framelex.records import Paraphrase


@dataclass
class Added:
    new: list[Paraphrase] = field(default_factory=list)
    replaced: list[Paraphrase] = field(default_factory=list)
    unchanged: list[Paraphrase] = field(default_factory=list)
    change: Change | None = None


def add(
    database: Database, entries: Sequence[tuple[Paraphrase, str | None]], may_replace: bool, **options: Unpack[Options]
) -> Added:
    """Each paraphrase comes with the place where it is written."""
    result = Added()
    details: Row = {}

    def edit(draft: Draft) -> str:
        nonlocal result
        target = store.Store(draft, [one for one, _ in entries])
        stored = store.load(draft.writing.transaction, keys={one.start for one, _ in entries})
        present: dict[tuple[str, ...], list[Paraphrase]] = {}
        for one in stored:
            present.setdefault(store.subject(one), []).append(one)
        result = Added()
        wanted: dict[tuple[str, ...], tuple[Paraphrase, Paraphrase | None]] = {}
        for given, place in entries:
            try:
                one = target.checked(given)
            except FramelexError as error:
                raise type(error)(str(error), file=place) from None
            subject, ordered = store.subject(one), replace(one, roles=sorted(one.roles))
            if same := [
                other for other in present.get(subject, []) if replace(other, roles=sorted(other.roles)) == ordered
            ]:
                result.unchanged += same[:1]
                continue
            old = next((other for other in present.get(subject, []) if other.origin != "relation"), None)
            if old and not may_replace:
                advice = "Put this one in its place with --replace (in Python, replace=True)."
                raise ConflictError(f"The lexicon has another paraphrase {old}, number {old.id}. {advice}", file=place)
            if wanted.setdefault(subject, (one, old))[0] != one:
                raise ConflictError(f"{one} is written a second time, and differently.", file=place)
            one.id = old.id if old else None
        for one, (_, old) in zip(target.create([one for one, _ in wanted.values()]), wanted.values(), strict=True):
            (result.replaced if old else result.new).append(one)
            details.update(_whole(old, one) if len(wanted) == 1 else {})
        if len(wanted) == 1:
            return f"{'Added' if result.new else 'Replaced'} the paraphrase {(result.new + result.replaced)[0]}"
        return f"Added {len(result.new):,} paraphrases and replaced {len(result.replaced):,}"

    change = changes.make(database, "paraphrase", edit, details, **options)
    return replace(result, change=change)


def remove(database: Database, id_: int, **options: Unpack[Options]) -> Paraphrase:
    removed: list[Paraphrase] = []
    details: Row = {}

    def edit(draft: Draft) -> str:
        node = draft.get(id_, "Paraphrase")
        keys = [frame["key"] for frame in node.ends("FROM")] if node else []
        removed[:] = (one for one in store.load(draft.writing.transaction, keys=keys) if one.id == id_)
        if not removed:
            raise NotFoundError(f"There is no paraphrase {id_}. `framelex paraphrase list` gives their numbers.")
        deleting.delete(draft, id_)
        details.update(_whole(removed[0], None))
        return f"Removed the paraphrase {removed[0]}"

    changes.make(database, "paraphrase", edit, details, **options)
    return removed[0]


def derive(database: Database, resources: Sequence[str]) -> Rows:
    def work(writing: Write) -> Rows:
        rows = Rows(["resource", "fromThesis", "usingClasses", "derived", "outdated"], [])
        for name in resources or lookup.resources(writing.transaction):
            counts = (*thesis.supply(writing, name), *licensed.renew(writing, name))
            writing.run("import/resource", resource=name, properties={"paraphrasesDerived": True})
            if any(counts):
                writing.log("paraphrase", f"Derived the paraphrases of {name}", resource=name)
            rows.append(dict(zip(rows.columns, (name, *counts), strict=True)))
        return rows

    return write(database, "deriving paraphrases", work)


def _whole(before: Paraphrase | None, after: Paraphrase | None) -> Row:
    """A Change of one paraphrase spells it out."""
    states = {name: state and orjson.dumps(state).decode() for name, state in (("before", before), ("after", after))}
    return states | {"item": next(one.id for one in (after, before) if one)}
