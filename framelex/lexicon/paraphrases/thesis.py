"""The paraphrases and the classes of Using relations of Sikos (2023), for any release of Berkeley's FrameNet."""

import csv
import tomllib
from pathlib import Path

import msgspec

from framelex.cypher import Row
from framelex.lexicon import lookup
from framelex.lexicon.editing.draft import Draft
from framelex.lexicon.paraphrases import store
from framelex.lexicon.writes import Write
from framelex.records import FRAME_RELATIONS, Paraphrase

_FOLDER = Path(__file__).parent


def using_classes() -> list[dict[str, str]]:
    lines = (_FOLDER / "using_classes.tsv").read_text(encoding="utf-8").splitlines()
    return list(csv.DictReader((line for line in lines if not line.startswith("#")), delimiter="\t"))


def supply(writing: Write, resource: str) -> tuple[int, int]:
    """Add what a release lacks of the paraphrases and of the classes, and say how many of each that was."""
    if not lookup.resource(writing.transaction, resource).get("release"):
        return 0, 0
    classed = using_classes()
    frames = _frames(writing.run("paraphrases/release", resource=resource), classed)
    rows = [
        [frames[row["frame"]]["id"], frames[row["uses"]]["id"], row["class"]]
        for row in classed
        if row["frame"] in frames and row["uses"] in frames
    ]
    return _add_paraphrases(writing, resource, frames), writing.run("import/using_classes", rows=rows)[0]["count"]


def _frames(rows: list[Row], classed: list[dict[str, str]]) -> dict[str, Row]:
    """The release's frames by their names in 1.5. Names move and IDs last, unless someone has renumbered the frames."""
    names = {int(row[f"{end}Id"]): row[end] for row in classed for end in ("frame", "uses")}
    numbered = {names[row["sourceId"]]: row for row in rows if row["sourceId"] in names}
    if numbered and 2 * sum(name == row["name"] for name, row in numbered.items()) >= len(numbered):
        return numbered
    return {row["name"]: row for row in rows}


def _add_paraphrases(writing: Write, resource: str, frames: dict[str, Row]) -> int:
    shipped = tomllib.loads((_FOLDER / "thesis.toml").read_text(encoding="utf-8"))
    present = store.load(writing.transaction, resources=[resource])
    written = {(one.start, one.end) for one in present if one.origin != "relation"}
    wanted = []
    for one in msgspec.convert(shipped["paraphrase"], list[Paraphrase]):
        if one.start in frames and one.end in frames:
            one.start, one.end, one.origin = frames[one.start]["key"], frames[one.end]["key"], "thesis"
            wanted += [one] * ((one.start, one.end) not in written)
    if not wanted:
        return 0
    target = store.Store(Draft(writing), wanted)
    relations = writing.run("paraphrases/relations", resource=resource, types=FRAME_RELATIONS, keys=list(target.frames))
    fitting = [one for one in wanted if _fit(one, target, relations, shipped["renamed"])]
    return target.save(fitting)


def _fit(paraphrase: Paraphrase, target: store.Store, relations: list[Row], renamed: dict[str, str]) -> bool:
    """Give it the release's roles, and the bindings of those that it leaves open. False if a condition has no role."""
    starts, ends = (target.frames[key].fes for key in (paraphrase.start, paraphrase.end))
    stated = [(one, other if other in ends else renamed.get(other, other)) for one, other in paraphrase.roles]
    taken = [
        {pair[side] for pair in stated} | {role for c in paraphrase.conditions for role in (c.start, c.end)[side]}
        for side in (0, 1)
    ]
    bound = [
        (one, other)
        for row in relations
        if (row["start"], row["end"]) == (paraphrase.start, paraphrase.end)
        for one, other in row["roles"]
        if one not in taken[0] and other not in taken[1]
    ]
    paraphrase.roles = [(one, other) for one, other in dict.fromkeys(stated + bound) if one in starts and other in ends]
    return all(
        set(record.start) <= starts.keys() and set(record.end) <= ends.keys() for record in paraphrase.conditions
    )
