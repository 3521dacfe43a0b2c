"""A resource's paraphrases in an export and in an import. Those that relations license are derived anew."""

from collections.abc import Callable, Iterator
from dataclasses import replace

import msgspec

from framelex.cypher.driver import Transaction
from framelex.errors import FramelexError, NotFoundError, SourceError
from framelex.lexicon.editing.draft import Draft
from framelex.lexicon.paraphrases import licensed, store, thesis
from framelex.lexicon.summary import Summary
from framelex.lexicon.writes import Write
from framelex.records import Paraphrase, Remark


def exported(transaction: Transaction, name: str) -> Iterator[Paraphrase]:
    own = [one for one in store.load(transaction, resources=[name]) if one.origin != "relation"]
    own += [one for resource, one in _pending(transaction) if resource == name]
    for one in sorted(own, key=store.subject):
        if one.start.startswith(f"{name}:"):
            yield _rekeyed(one, lambda key: key.removeprefix(f"{name}:"))


def imported(
    writing: Write, summary: Summary, records: list[Paraphrase], source: str | None, *, with_thesis: bool
) -> None:
    """Add the files' paraphrases, those that have waited for this resource, the thesis's and the derived ones."""
    name = summary.resource
    own = {row["key"] for row in writing.run("lookup/frame_keys", resource=name)} if records else set()
    new = [(name, _rekeyed(one, lambda key: f"{name}:{key}" if f"{name}:{key}" in own else key)) for one in records]
    added = _adopt(writing, summary, _pending(writing.transaction), new, source)
    shipped, classes = thesis.supply(writing, name) if with_thesis else (0, 0)
    counts = {"paraphrases": added + shipped + licensed.renew(writing, name)[0], "classed Using relations": classes}
    summary.counts.update({what: count for what, count in counts.items() if count})
    writing.run("import/resource", resource=name, properties={"paraphrasesDerived": True})


def _adopt(
    writing: Write,
    summary: Summary,
    waiting: list[tuple[str, Paraphrase]],
    new: list[tuple[str, Paraphrase]],
    source: str | None,
) -> int:
    if not (everything := waiting + new):
        return 0
    target = store.Store(Draft(writing), [one for _, one in everything])
    stored = store.load(writing.transaction, keys={one.start for _, one in everything})
    present = {store.subject(one): one for one in stored if one.origin != "relation"}
    ready, pending = [], {}
    for resource, one in everything:
        try:
            one = target.checked(one)
        except FramelexError as error:
            is_foreign = any(not key.startswith(f"{resource}:") for key in store.frames_of(one))
            if not is_foreign or ((resource, one) in new and not isinstance(error, NotFoundError)):
                raise SourceError(f"the paraphrase {one}: {error}", file=source) from None
            pending[store.subject(one)] = {"resource": resource, "record": msgspec.json.encode(one).decode()}
            if resource == summary.resource:
                summary.note(Remark("paraphrase", "it waits for another resource", f"{one}: {error}", left_out=False))
            continue
        if present.setdefault(store.subject(one), one) is one:
            ready.append(one)
        elif present[store.subject(one)] != one:
            summary.note(Remark("paraphrase", "the resource has another for its frames, which stays", str(one)))
    writing.run("paraphrases/set_pending", rows=list(pending.values()))
    return target.save(ready)


def _pending(transaction: Transaction) -> list[tuple[str, Paraphrase]]:
    rows = transaction.run("paraphrases/pending")
    return [(row["resource"], msgspec.json.decode(row["record"], type=Paraphrase)) for row in rows]


def _rekeyed(one: Paraphrase, key: Callable[[str], str]) -> Paraphrase:
    return replace(one, start=key(one.start), end=key(one.end), via=one.via and key(one.via), id=None)
