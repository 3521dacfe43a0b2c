"""Time every command, its Python call and every named query: `python -m benchmarks.everything --help`."""

import re
import shlex
import statistics
import subprocess
import tempfile
import time
import tomllib
from collections.abc import Iterable
from contextlib import nullcontext
from functools import partial
from pathlib import Path
from timeit import repeat
from typing import NamedTuple

import click
import psutil

import framelex
from benchmarks import generated, measure, published
from framelex import cypher, folders
from framelex.embeddings.checkpoint import SMALL_MODEL
from framelex.loaders import demo
from framelex.records import Resource
from framelex.server.local import LocalServer

WORKLOADS = tomllib.loads(Path(__file__).with_name("workloads.toml").read_text(encoding="utf-8"))
_CHOICE = """
MATCH (frame:Frame {resource: $a})-[:ALIGNS_WITH]-(foreign:Frame {resource: $b})
WITH frame, foreign, COUNT { (frame)<-[:EVOKES]-()<-[:OF]-() } AS size
WHERE size > 0 AND (foreign)<-[:EVOKES]-()<-[:OF]-() AND frame.vector IS NOT NULL
WITH frame, foreign ORDER BY size, frame.key
WITH collect([frame, foreign]) AS pairs
WITH pairs[size(pairs) * 3 / 4] AS pair
WITH pair[0] AS frame, pair[1] AS foreign
RETURN frame.key AS frame, foreign.key AS foreign, foreign.language AS language,
       [(frame)-[:HAS_FE]->(fe) WHERE (fe)<-[:FILLS]-() | fe.name][0] AS role,
       [(frame)<-[:EVOKES]-(lu) WHERE lu.lemma =~ '[a-z]+' | lu.lemma][0] AS lemma,
       [(foreign)<-[:EVOKES]-(lu) WHERE lu.lemma =~ '[a-z]+' | lu.lemma][0] AS word,
       [end IN [frame, foreign] | [(end)<-[:EVOKES]-()<-[:OF]-()-[:IN]->(sentence) | sentence.text][0]] AS texts
"""


class Work(NamedTuple):
    kind: str
    command: str
    call: str


class Names(NamedTuple):
    """What the work is done on. The frame is at the upper quartile of the linked ones, by its annotations."""

    a: str
    b: str
    folder: Path
    frame: str
    foreign: str
    language: str
    role: str
    lemma: str
    word: str
    small: str = SMALL_MODEL


@click.command()
@click.argument("size")
@click.option("--here", is_flag=True, help="Use the lexicon of FRAMELEX_HOME, and import only what it lacks.")
@click.option(
    "--only", default="", metavar="PATTERN", help="Only the kinds or commands that match, as in look-up|query."
)
@click.option("--calls/--no-calls", default=True, help="Time the Python calls too.")
def main(size: str, here: bool, only: str, calls: bool) -> None:
    """SIZE is demo, the folder of the published FrameNets, or how many times FrameNet 1.7 to generate."""
    with nullcontext() if here else measure.scratch_lexicon(), tempfile.TemporaryDirectory() as folder:
        names = prepare(size, Path(folder))
        print("| Kind | Work | Command | Python call |\n|---|---|---|---|")
        for work in (Work(kind, *pair) for kind, pairs in WORKLOADS.items() for pair in pairs.items()):
            if work.kind != "untimed" and re.search(only, f"{work.kind} {work.command}"):
                time_work(work, names, calls)
        time_queries(names, only)
        if server := LocalServer(folders.home()).running():
            print(f"| server | resident memory | {psutil.Process(server.pid).memory_info().rss / 1e6:,.0f} MB | |")


def prepare(size: str, folder: Path) -> Names:
    wanted: Iterable[Resource]
    if size == "demo":
        wanted, a, b = demo.resources(), "en", "de"
    elif size.isdecimal():
        wanted, a, b = generated.resources(int(size)), "en", "fr"
    else:
        wanted, a, b = published.resources(Path(size)), "fn17", "asfalda"
    with framelex.connect() as lexicon:
        for resource in (*wanted, demo.schema_examples()):
            if resource.name not in lexicon:
                start = time.perf_counter()
                lexicon.add(resource)
                print(f"Imported {resource.name} in {time.perf_counter() - start:.1f} s", flush=True)
        if not lexicon.query("@runs"):
            measure.framelex("align", a, b, "--encoder", SMALL_MODEL, "--sample", "2")
        (chosen,) = lexicon.query(_CHOICE, a=a, b=b)
    texts = chosen.pop("texts")
    (folder / "pairs.tsv").write_text("\t".join(texts), encoding="utf-8")
    (folder / "words.txt").write_text("\n".join(filter(str.isalpha, texts[1].split())), encoding="utf-8")
    return Names(a, b, folder, **chosen)


def time_work(work: Work, names: Names, calls: bool) -> None:
    def filled(template: str, n: str) -> str:
        return template.format(**names._asdict(), n=f"{n}{names.folder.name[-4:].replace('_', '0')}")

    times = 5 if work.kind == "look-up" else 1
    cells = [work.kind, f"`{work.command}`", "", ""]
    try:
        cells[2] = str(measure.framelex(*shlex.split(filled(work.command, "c")), times=times))
        if work.call and calls:
            cells[3] = str(measure.call(filled(work.call, "p"), times=min(times, 3)))
    except subprocess.CalledProcessError as error:
        cells[3 if cells[2] else 2] = f"exit code {error.returncode}"
    print(f"| {' | '.join(cells)} |", flush=True)


def time_queries(names: Names, only: str) -> None:
    given = names._asdict() | {"resource": names.a, "schema": "FORCE"}
    with framelex.connect() as lexicon:
        for query in cypher.named_queries():
            if re.search(only, f"query @{query.name}"):
                run = partial(lexicon.query, f"@{query.name}", {name: given[name] for name in query.parameters})
                print(
                    f"| query | `@{query.name}` | | {statistics.median(repeat(run, number=1, repeat=3)):.3f} s |",
                    flush=True,
                )


if __name__ == "__main__":
    main()
