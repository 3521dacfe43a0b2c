"""Bring a new release over a resource: a merge of what the source said, what it says now, and what the team has."""

import tempfile
from collections import Counter
from dataclasses import dataclass

from framelex import records
from framelex.cypher import Rows
from framelex.cypher.driver import Database
from framelex.errors import ConflictError, FramelexError, SourceError
from framelex.lexicon import importing, linking, lookup, properties
from framelex.lexicon.editing import changes
from framelex.lexicon.editing.changes import Change
from framelex.lexicon.editing.draft import LABELS, Draft, Edge, Node, rehearse
from framelex.lexicon.editing.patch import Patch
from framelex.lexicon.releases import statements
from framelex.lexicon.releases.baseline import Baseline
from framelex.lexicon.releases.corpus import Corpus
from framelex.lexicon.releases.items import Items
from framelex.lexicon.releases.merge import Merge
from framelex.lexicon.releases.release import Release
from framelex.lexicon.summary import Summary
from framelex.lexicon.writes import Write, write
from framelex.records import Remark, Resource

_LEFT_OUT = {
    records.Edge: "link or candidate",
    records.Addition: "further property",
    records.Paraphrase: "paraphrase",
    records.UsingClass: "Using class",
}


@dataclass
class Update:
    change: Change
    conflicts: Rows
    """Where the team and the source have changed the same thing. The team's side stays."""
    retired: list[str]
    """The keys of what the release lacks and the team still uses."""
    summary: Summary
    """What the reader left out of the files."""


def update(database: Database, resource: Resource, reason: str | None, dry_run: bool, may_shrink: bool) -> Update:
    name, summary = resource.name, Summary(resource.name)
    database.reading(lambda transaction: importing.existing(transaction, resource))
    if resource.based_on:
        raise FramelexError("An update keeps the resource's base. Import the same files with --based-on to change it.")
    with tempfile.TemporaryFile() as spool:
        release = Release(spool)
        digest, about = importing.read(resource, summary, release.add)
        if release.others[records.SchemaLabel]:
            raise SourceError("a table of image schemas cannot update a resource. Use --add.", file=resource.source)
        if not release.items["Frame"]:
            raise SourceError("there is no frame here, so it is no new release.", file=resource.source)
        for kind, what in _LEFT_OUT.items():
            summary.note(Remark(what, "an update keeps the team's own", count=release.others[kind]))

        def drafted(draft: Draft) -> Update:
            node = draft.get(name, "Resource")
            assert importing.existing(draft.writing.transaction, resource) and node
            if node["digests"][0] == digest:
                return Update(Change(None, "update", "", Patch.of(draft)), Rows([], []), [], summary)
            merge = _merged(draft, node, release, may_shrink)
            given = {"title": resource.title, "licence": resource.licence}
            said = properties.of_record(about) | {name: value for name, value in given.items() if value}
            # The team may have set the title and the licence, and they alone say the language and the base.
            node.set(**{key: value for key, value in said.items() if key in ("release", "extra") or given.get(key)})
            node.set(source=resource.source, digests=[digest, *node["digests"][1:]])
            node.set(imports=[*(node["imports"] or ()), draft.writing.root["changes"] + 1])
            for row in merge.conflicts:
                row |= {side: str(value) for side, value in row.items() if isinstance(value, Node | Edge)}
            change = Change(None, "update", f"Updated {name} from {resource.source}", Patch.of(draft))
            return Update(change, merge.conflicts, sorted(map(str, merge.retired)), summary)

        def work(writing: Write) -> Update:
            result = drafted(draft := Draft(writing))
            if result.change:
                result.change = changes.record(draft, result.change, reason=reason, findings=_findings(result))
                loaded = lookup.resources(writing.transaction)
                stated = {edge.to_resource for edge in release.edges if isinstance(edge, records.SourceLink)}
                for other in sorted({loaded[name].get("basedOn", ""), *stated} & loaded.keys() - {name}):
                    linking.update(writing, other, name)
            return result

        return rehearse(database, drafted) if dry_run else write(database, f"updating {name}", work)


def _merged(draft: Draft, resource: Node, release: Release, may_shrink: bool) -> Merge:
    parts = draft.load("edit/of_resource", resource=resource["key"], labels=["Baseline"])
    old = Baseline.unpacked(part["data"] for part in parts)
    if not may_shrink:
        _refuse_a_part(resource["key"], old, release)
    merge = Merge(draft, resource, release, old, any(part["mixed"] for part in parts))
    items = Items(merge)
    items.take()
    statements.take(merge)
    Corpus(merge).take()
    items.finish()
    draft.delete(parts)
    draft.create("Baseline", resource=resource["key"], data=merge.new.packed())
    return merge


def _refuse_a_part(name: str, old: Baseline, release: Release) -> None:
    """A folder that lacks its lu/, or one table of several, would pass for a release that has dropped the rest."""
    had = Counter(item.label for item in old.items)
    sizes = {f"{LABELS[label]}s": (had[label], len(release.items[label])) for label in ("Frame", "FE", "LU")}
    for what, (before, now) in (sizes | {"annotations": (len(old.annotations), release.annotations.total())}).items():
        if 2 * now < before:
            raise ConflictError(
                f"These files have {now:,} {what} where the source of {name} had {before:,}, and an update deletes the "
                "rest. If they are only a part, use --add. If not, add --shrink (in Python, shrink=True)."
            )


def _findings(result: Update) -> list[str]:
    """As an import's, for @findings."""
    conflicts = (
        f"kept\tconflict\t{row['what']}\t"
        + " ".join(f"{row['item']}: the team's is {row['team']}; the source's is {row['source']}".split())
        for row in result.conflicts
    )
    retired = (f"kept\tretired item\tthe release lacks it, and it is in use\t{key}" for key in result.retired)
    return [*conflicts, *retired, *importing.findings(result.summary)]
