"""Which of a model's labels stand for which frames of a resource. Labels carry over by ALIGNS_WITH."""

from collections.abc import Iterable
from dataclasses import replace

from framelex.cypher import Row
from framelex.cypher.driver import Transaction
from framelex.lexicon import linking, lookup
from framelex.models.frames.data import Entry, Frame, Inventory, Label
from framelex.spelling import primary


def resources_of(labels: list[Label]) -> list[str]:
    return list(dict.fromkeys(key.partition(":")[0] for label in labels for _, key in label))


class Frames:
    """The frames of every resource with their links, as one transaction sees them."""

    def __init__(self, transaction: Transaction) -> None:
        self.transaction = transaction
        self.resources = lookup.resources(transaction)
        self.rows = {row["id"]: row for row in transaction.run("frames/frames")}

    def of(self, resource: str) -> list[Row]:
        return [row for row in self.rows.values() if row["resource"] == resource]

    def linked(self, a: str, b: str) -> bool:
        return any(self.rows[other]["resource"] == b for row in self.of(a) for other, _ in row["links"])

    def connect(self, resource: str, others: Iterable[str]) -> None:
        """Where two resources have not been aligned yet, take the links that `align` would draw."""
        for other in others:
            if other != resource and other in self.resources and not self.linked(resource, other):
                for (start, end), reason in linking.plan(self.transaction, resource, other).frames.items():
                    self.rows[start]["links"].append([end, reason.kind])
                    self.rows[end]["links"].append([start, reason.kind])

    def language(self, resource: str) -> str:
        return primary(lookup.resource(self.transaction, resource)["language"])

    def inventory(self, resource: str, labels: list[Label]) -> tuple[Inventory, dict[int, int]]:
        """A resource as a model sees it, and the place of each LU's ID among its entries.

        A resource that borrows its frames has only those that it has used so far, so it is given the rest too.
        """
        language, rows = self.language(resource), self.of(resource)
        base = self.of(self.resources[resource].get("basedOn", ""))
        for name in (resource, *{row["resource"] for row in base}):
            self.connect(name, resources_of(labels))
        linked = {other for row in rows for other, _ in row["links"]}
        rows += [row for row in base if row["id"] not in linked]
        places = {row["id"]: place for place, row in enumerate(rows)}
        lus = self.transaction.run("frames/lus", resource=resource)
        entries = [Entry(lu["name"], lu["lemma"], lu["pos"], places[lu["frame"]], lu["definition"]) for lu in lus]
        known = self._find(labels, resource)
        found = [self.reach(row["id"], known) for row in rows]
        frames = [Frame(row["id"], row["key"], row["name"], row["dummy"]) for row in rows]
        inventory = Inventory(resource, language, frames, entries, [one for one, _ in found], [one for _, one in found])
        return inventory, {lu["id"]: place for place, lu in enumerate(lus)}

    def for_text(self, resource: str, words_from: str | None, language: str, labels: list[Label]) -> Inventory:
        """The frames of one resource with the LUs of another, which reach them by the links."""
        inventory, _ = self.inventory(resource, labels)
        entries = inventory.entries if words_from == resource else []
        if words_from and words_from != resource:
            self.connect(words_from, [resource])
            other, places = (
                self.inventory(words_from, labels)[0],
                {one.id: at for at, one in enumerate(inventory.frames)},
            )
            reached = [self.reach(frame.id, places)[0] for frame in other.frames]
            entries = [entry._replace(frame=frame) for entry in other.entries for frame in reached[entry.frame]]
        return replace(inventory, language=language, entries=entries)

    def reach(self, frame: int, known: dict[int, int]) -> tuple[list[int], str | None]:
        """The values of the nearest known frames, and the kind of link that leads there.

        The frame itself comes first, then its `same` links, its other links, and two `same` links in a row.
        """
        if frame in known:
            return [known[frame]], None
        links = self.rows[frame]["links"]
        same = [(other, kind) for other, kind in links if kind == "same"]
        further = [(last, kind) for other, _ in same for last, kind in self.rows[other]["links"] if kind == "same"]
        for choice in (same, links, further):
            if found := sorted((kind, known[other]) for other, kind in choice if other in known):
                return sorted({value for _, value in found}), found[0][0]
        return [], None

    def labels(self, resources: list[str], shared_with: str | None = None) -> list[Label]:
        """A label for each frame that has an LU. A later resource's frame joins the label of its one counterpart.

        With `shared_with`, only the labels that this resource has as they are or modified.
        """
        labels: list[Label] = []
        for resource in resources:
            lookup.resource(self.transaction, resource)
            self.connect(resource, resources_of(labels))
            known = {frame: number for number, label in enumerate(labels) for frame, _ in label}
            taken: set[int] = set()
            reached = [(row, *self.reach(row["id"], known)) for row in self.of(resource) if row["lexical"]]
            for row, found, kind in sorted(reached, key=lambda one: one[2] != "same"):
                if len(found) == 1 and kind in ("same", "modified") and found[0] not in taken:
                    taken.add(found[0])
                    labels[found[0]].append((row["id"], row["key"]))
                else:
                    labels.append([(row["id"], row["key"])])
        if not shared_with:
            return labels
        other, _ = self.inventory(shared_with, labels)
        used = {entry.frame for entry in other.entries}
        shared = {label for at in used if other.kinds[at] in (None, "same", "modified") for label in other.labels[at]}
        return [labels[label] for label in sorted(shared)]

    def _find(self, labels: list[Label], resource: str) -> dict[int, int]:
        """The label of each frame that the model was trained on.

        In the lexicon that it was trained in, an ID follows a frame through a rename. In another, the key counts, and
        the name alone where the resource is called something else.
        """
        members = [(frame, key, number) for number, label in enumerate(labels) for frame, key in label]
        by_key = {row["key"]: row["id"] for row in self.rows.values()}
        agree = [by_key[key] == frame for frame, key, _ in members if key in by_key]
        known = {by_key[key]: number for _, key, number in members if key in by_key}
        if 2 * sum(agree) > len(agree):
            present = {frame: number for frame, _, number in members if frame in self.rows}
            return {frame: number for frame, number in known.items() if number not in present.values()} | present
        renamed = ((f"{resource}:{key.partition(':')[2]}", number) for _, key, number in reversed(members))
        return known or {by_key[key]: number for key, number in renamed if key in by_key}
