"""A resource's files, read once: the lexicon in memory, and the corpus in a temporary file."""

import pickle
from collections import Counter
from collections.abc import Iterator
from typing import IO

from framelex import records
from framelex.lexicon.releases.baseline import FIELDS, Baseline, EdgeRecord, Item, ItemRecord
from framelex.records import Annotation, Sentence

_BATCH = 5000


class Release:
    def __init__(self, spool: IO[bytes] | None = None) -> None:
        """Without a `spool`, the corpus is only counted."""
        self.items: dict[str, dict[str, ItemRecord]] = {label: {} for label in FIELDS}
        self.edges: list[EdgeRecord] = []
        self.annotations: Counter[str] = Counter()
        """By the key of their LU."""
        self.others: Counter[type] = Counter()
        """The records of other kinds."""
        self._spool, self._spooled = spool, 0
        self._batch: list[Sentence | Annotation] = []

    def add(self, record: records.Record) -> None:
        if isinstance(record, Annotation | Sentence):
            if isinstance(record, Annotation):
                self.annotations[record.lu] += 1
            if self._spool:
                self._batch.append(record)
            if self._spool and len(self._batch) == _BATCH:
                pickle.dump(self._batch, self._spool)
                self._batch, self._spooled = [], self._spooled + 1
        elif isinstance(record, ItemRecord):
            self.items[type(record).__name__][record.key] = record
        elif isinstance(record, EdgeRecord):
            self.edges.append(record)
        else:
            self.others[type(record)] += 1

    def records(self) -> list[ItemRecord]:
        """Each after those that it belongs to."""
        return [record for of_label in self.items.values() for record in of_label.values()]

    def entries(self) -> list[Item]:
        """The items as a baseline has them, numbered from 1."""
        listed = Baseline()
        for number, record in enumerate(self.records(), 1):
            listed.add_item(record, number)
        return listed.items

    def corpus(self) -> Iterator[Sentence | Annotation]:
        assert self._spool
        self._spool.seek(0)
        for _ in range(self._spooled):
            yield from pickle.load(self._spool)
        yield from self._batch
