"""What a command says when it has finished."""

from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import replace
from itertools import islice
from pathlib import Path
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from framelex.jobs.alignment import Alignment
    from framelex.jobs.parallel import Parallel
    from framelex.lexicon.summary import Finding, Summary

_PLACES = 3
_COLUMNS = 40
# A name that the base lacks needs a decision, so more of them are shown.
_NAMES = 50
_SHIFTS = ("paraphrase", "relation", "unexplained")


def of_import(summary: Summary) -> Iterator[str]:
    if summary.unchanged:
        yield f"{summary.resource} has this content already. Nothing was changed."
        return
    yield f"Imported {summary.resource}:"
    yield from (f"  {what + ':':<28}{count:>9,}" for what, count in summary.counts.items())
    yield from findings(summary)


def findings(summary: Summary) -> Iterator[str]:
    if columns := [finding for finding in summary.findings if finding.what == "column"]:
        yield "Columns:"
        yield from (
            f"  {finding.why}" + "".join(f"\n    {place}" for place in finding.places[:_COLUMNS]) for finding in columns
        )
    for title, left_out in (("Left out:", True), ("Kept, but worth knowing:", False)):
        if listed := [
            finding for finding in summary.findings if finding.left_out == left_out and finding not in columns
        ]:
            yield title
            for finding in listed:
                yield from _finding(finding)
    if any(len(finding.places) > _PLACES for finding in summary.findings):
        yield f"For every place, run: framelex query @findings -p resource={summary.resource}"


def of_start(summary: Summary, source: str) -> Iterator[str]:
    if summary.unchanged:
        yield f"{summary.resource} has these frames already. Nothing was changed."
        return
    yield f"Copied from {source} to {summary.resource}:"
    counts = Counter({what.replace("links and candidates", "links"): count for what, count in summary.counts.items()})
    yield from islice(of_import(replace(summary, counts=counts)), 1, None)
    yield f"To add a corpus, run: framelex import corpus.txt --as {summary.resource} --add"


def _finding(finding: Finding) -> Iterator[str]:
    yield f"  {finding.count:>9,} {finding.what}{'s' if finding.count > 1 else ''}: {finding.why}"
    shown = _NAMES if finding.what == "frame name" else _PLACES
    yield from (f"{'':14}{place}" for place in finding.places[:shown])
    if len(finding.places) > shown:
        yield f"{'':14}…"


def of_export(name: str, path: object, losses: Mapping[str, int]) -> Iterator[str]:
    yield f"Exported {name} to {path}"
    if losses:
        yield "This format does not hold:"
        yield from (f"  {count:>9,} {what}" for what, count in losses.items())


def of_site(count: int, folder: Path, resources: list[dict[str, Any]]) -> Iterator[str]:
    yield f"Wrote {count:,} entries. Open {folder / 'index.html'}"
    yield "Before you publish it, mind the licences; --resource chooses what the site shows:"
    yield from (f"  {row['resource']}: {row['licence'] or 'none is recorded'}" for row in resources)


def of_parallel(result: Parallel) -> Iterator[str]:
    figures = result.survival
    yield f"{figures['sentencePairs']:,} pairs of sentences, and {figures['alignedAnnotations']:,} of annotations."
    if figures["share"] is not None:
        yield f"The frame survives translation in {figures['sameFrame']:,} of them ({figures['share']:.0%})."
    if result.shifts:
        counts = (sum(row["count"] for row in result.shifts if row["shift"] == shift) for shift in _SHIFTS)
        yield "Of the shifts, a paraphrase explains {:,}, a relation {:,}, and nothing {:,}.".format(*counts)
    if result.unmatched:
        rows = ", ".join(map(str, result.unmatched[:10])) + (", …" if len(result.unmatched) > 10 else "")
        yield f"Left out: {len(result.unmatched):,} rows that do not name one sentence on each side (rows {rows})."


def of_alignment(alignment: Alignment) -> Iterator[str]:
    kinds = ", ".join(f"{count:,} {kind}" for kind, count in alignment.links.most_common())
    yield f"Aligned {alignment.derived} with {alignment.original}:"
    yield f"  {alignment.links.total():>7,} links between frames" + (f" ({kinds})" if kinds else "")
    yield f"  {alignment.scored:>7,} of them with a usage score"
    yield f"  {alignment.fe_links:>7,} links between FEs"
    for task, items in (("frames", "frames"), ("fes", "FEs"), ("lus", "LUs")):
        yield f"  {alignment.candidates[task]:>7,} candidates for {items}"
    for resource, count in alignment.examples.items():
        yield f"  {count:>7,} examples from {resource}" + ("" if count else ": usage needs two annotated frames")
    yield f"Encoder: {alignment.encoder}; {alignment.encoded:,} vectors were new."
    if alignment.unresolved:
        yield "The source links to frames that the other resource lacks:"
        yield from (f"  {link}" for link in alignment.unresolved)
        yield "Where they were renamed, import the release that the links name, and align again."
