"""The Lexicon: one graph with the FrameNets of many languages."""

from collections.abc import Iterable, Mapping
from typing import TYPE_CHECKING, Any, Unpack, cast

from framelex.cypher import Row, Rows
from framelex.cypher.driver import Database
from framelex.lexicon import connection, corpus, lookup, querying
from framelex.lexicon.editing import calls
from framelex.lexicon.items import FE, LU, Frame, Item, load_frames
from framelex.records import Paraphrase, Resource

if TYPE_CHECKING:
    from os import PathLike

    from networkx import MultiDiGraph

    from framelex.lexicon.backups.file import Backup
    from framelex.lexicon.editing.changes import Change, Options
    from framelex.lexicon.editing.finding import Reference
    from framelex.lexicon.editing.outcome import Outcome
    from framelex.lexicon.history import Moment
    from framelex.lexicon.releases.updating import Update
    from framelex.lexicon.summary import Summary


def connect(
    uri: str | None = None,
    username: str | None = None,
    password: str | None = None,
    database: str | None = None,
    *,
    demo: bool = False,
) -> Lexicon:
    """Open the lexicon at `uri`, or else at NEO4J_URI, or else the local one, which is started if need be.

    With `demo`, open the demo's own database, whatever the environment says.
    """
    return Lexicon(connection.open_database(uri, username, password, database, demo))


class Lexicon(calls.Edits["Change"]):
    """An open lexicon. It may be shared between threads."""

    def __init__(self, database: Database) -> None:
        self.database = database

    def __enter__(self) -> Lexicon:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        """Close the connection. A local server keeps running."""
        self.database.close()

    def add(self, resource: Resource, *, extend: bool = False) -> Summary:
        """Import a resource, all or nothing. Importing the same content again changes nothing.

        With `extend`, the files are added to the resource of that name.
        """
        from framelex.lexicon import importing

        return importing.add(self.database, resource, extend)

    def update(
        self, resource: Resource, *, reason: str | None = None, dry_run: bool = False, shrink: bool = False
    ) -> Update:
        """Bring a new release over the resource of that name, as one change. What the team has done stays.

        A release with less than half of the frames, FEs, LUs or annotations needs `shrink`.
        """
        from framelex.lexicon.releases import updating

        return updating.update(self.database, resource, reason, dry_run, shrink)

    def remove(self, name: str) -> None:
        """Delete a resource with its corpus, links and scores."""
        from framelex.lexicon import importing

        importing.remove(self.database, name)

    def _edit(self, step: calls.Step, options: Options) -> Change:
        return calls.make(self.database, [step], options)

    def batch(self, **options: Unpack[Options]) -> calls.Batch:
        """For a `with` block whose edits become one change."""
        return calls.Batch(self.database, options)

    def values(self, item: Reference) -> Row:
        """The properties of any item that `set` takes, as they are now."""
        from framelex.lexicon.editing import values

        return values.read(self.database, item)

    def history(
        self,
        item: Reference | None = None,
        *,
        author: str | None = None,
        since: Moment = None,
        until: Moment = None,
        limit: int | None = None,
    ) -> Rows:
        """The changes, the latest first. A frame's include those of its FEs, LUs and annotations."""
        from framelex.lexicon import history
        from framelex.lexicon.editing.finding import plain

        named = None if item is None else plain(item)
        return self.database.reading(lambda transaction: history.rows(transaction, named, author, since, until, limit))

    def change(self, number: int) -> Change:
        """One change of the history, with all its differences."""
        from framelex.lexicon.editing import changes

        return changes.load(self.database, number)

    def undo(self, change: Change | int | None = None, **options: Unpack[Options]) -> Change:
        """Revert a change, or else the author's own last one. That is a change too."""
        from framelex.lexicon.editing import undoing

        return undoing.undo(
            self.database, change if change is None or isinstance(change, int) else change.id or 0, **options
        )

    def proposals(
        self,
        resource: str | None = None,
        *,
        other: str | None = None,
        kinds: Iterable[str] = (),
        min_score: float = 0,
        top: int = 1,
        limit: int | None = None,
    ) -> Rows:
        """The links, translations, paraphrases and annotations that models propose, with the evidence."""
        from framelex.lexicon import proposals

        wanted = [kind.lower().removesuffix("s") for kind in ([kinds] if isinstance(kinds, str) else kinds)]
        return self.database.reading(lambda tx: proposals.pending(tx, resource, other, wanted, min_score, top, limit))

    def decide(self, rows: Iterable[Row], **options: Unpack[Options]) -> Outcome:
        """Take rows of `proposals`, each with a `decision`: "accept", "reject", "skip", or a link's kind."""
        from framelex.lexicon.editing import deciding

        decisions = [deciding.Decision(row["stamp"], row["decision"], row["proposal"]) for row in rows]
        return deciding.decide(self.database, decisions, **options)

    def backup(self, path: str | PathLike[str], *, overwrite: bool = False) -> Backup:
        """Write the whole graph with its history to a file that `framelex.restore` takes. Edits wait meanwhile."""
        from framelex.lexicon.backups import saving

        return saving.save(self.database, path, overwrite)

    def resources(self) -> Rows:
        """A row for each resource, with its language and its size."""
        return self.query("@resources")

    def resource(self, name: str) -> Row:
        """One of the rows of `resources`."""
        return self.database.reading(lambda transaction: lookup.size(transaction, name))

    def __contains__(self, resource: str) -> bool:
        return resource in self.database.reading(lookup.resources)

    def item(self, key: str) -> Item:
        """The frame, FE or LU with this key."""
        return lookup.item(self.database, key)

    def frame(self, key: str) -> Frame:
        return cast(Frame, lookup.item(self.database, key, Frame))

    def fe(self, key: str) -> FE:
        return cast(FE, lookup.item(self.database, key, FE))

    def lu(self, key: str) -> LU:
        return cast(LU, lookup.item(self.database, key, LU))

    def frames(self, resource: str) -> list[Frame]:
        """All frames of a resource, each with its FEs and LUs."""
        keys = self.database.reading(lambda transaction: lookup.frame_keys(transaction, resource))
        return load_frames(self.database, keys)

    def search(self, text: str, *, resource: str | None = None, limit: int = 20) -> Rows:
        """The frames, LUs and FEs that have these words in their name or their definition, best first."""
        return self.database.reading(lambda transaction: lookup.search(transaction, text, resource, limit))

    def examples(self, key: str, *, pattern: str | None = None, limit: int | None = None) -> Rows:
        """The annotated sentences of a frame, LU or FE. A `pattern` such as "Buyer.Ext Seller.PP" picks some.

        With a pattern that names a role, `key` may be a whole resource.
        """
        return corpus.examples(self.database, key, pattern, limit)

    def valence(self, key: str, *, pattern: str | None = None, by_role: bool = False) -> Rows:
        """The patterns of role, function and phrase type of a frame or LU, the commonest first."""
        return corpus.valence(self.database, key, pattern, by_role)

    def neighbours(self, key: str, *, resource: str | None = None, limit: int = 10) -> Rows:
        """The frames or LUs that are used most like this one, in any language or in one resource."""
        return corpus.neighbours(self.database, key, resource, limit)

    def entry(self, key: str) -> Row:
        """One entry for a frame across every linked resource. An FE's or LU's key gives its frame's."""
        from framelex.lexicon import crosslingual

        return crosslingual.entry(self.database, key)

    def paraphrases(self, key: str | None = None, *, origin: str | None = None) -> Rows:
        """The paraphrases of a frame and its counterparts, of a resource, or all. The written ones come first."""
        from framelex.lexicon.paraphrases import listing

        return listing.rows(self.database, key, origin)

    def remove_paraphrase(self, id_: int, **options: Unpack[Options]) -> Paraphrase:
        from framelex.lexicon.paraphrases import editing

        return editing.remove(self.database, id_, **options)

    def derive_paraphrases(self, *resources: str) -> Rows:
        """Bring the paraphrases that relations license up to date, and add what a release lacks of the thesis's."""
        from framelex.lexicon.paraphrases import editing

        return editing.derive(self.database, resources)

    def set_polarity(self, key: str, polarity: str | None) -> None:
        """Say that an LU is positive, negative or neutral, whatever FrameNet or a model says. None takes that back."""
        self.set(self.lu(key).id, "polarity", polarity)

    def query(
        self, cypher: str, parameters: Mapping[str, Any] | None = None, /, *, write: bool = False, **more: Any
    ) -> Rows:
        """Run Cypher, or a named query such as "@link_counts". It may change the graph only with `write`."""
        return querying.run(self.database, cypher.strip(), {**(parameters or {}), **more}, write)

    def to_networkx(self, resource: str, *more: str, paraphrases: bool = False) -> MultiDiGraph[str]:
        """The frames, FEs, LUs and semantic types of these resources by key, with the edges that people asserted.

        With `paraphrases`, each of those is an edge PARAPHRASED_BY between its two frames.
        """
        from framelex.lexicon import network

        return self.database.reading(lambda transaction: network.load(transaction, [resource, *more], paraphrases))
