"""FrameNet 1.7 out in each format, and in again in the own one: `python -m benchmarks.formats DATA`."""

import filecmp
import sys
from pathlib import Path

from benchmarks.measure import compare, framelex, scratch_lexicon

EXPORTS = {"framenet": "xml", "salsa": "a.xml", "webanno": "webanno", "conll": "a.conll", "jsonl": "a.jsonl"}
EXPORTS |= {"csv": "tables", "xlsx": "a.xlsx", "rdf": "a.ttl", "graphml": "a.graphml"}


def same_files(one: Path, other: Path) -> bool:
    names = [sorted(path.relative_to(top) for path in top.rglob("*") if path.is_file()) for top in (one, other)]
    return names[0] == names[1] and all(filecmp.cmp(one / name, other / name, shallow=False) for name in names[0])


def main(data: Path) -> None:
    with scratch_lexicon() as scratch:
        framelex("import", data / "framenet_v17", "--as", "fn17", "--lang", "en")
        for name, language in (("latvian", "lv"), ("danish", "da")):
            compare(
                f"import {name}",
                framelex("import", data / name, "--as", name, "--lang", language, "--based-on", "fn17"),
            )
        for format_, path in EXPORTS.items():
            compare(f"export 1.7 as {format_}", framelex("export", "fn17", scratch / path, "--format", format_))
        compare("export 1.7 as framelex", framelex("export", "fn17", scratch / "own"))
        with scratch_lexicon():
            compare("import 1.7 as framelex", framelex("import", scratch / "own", "--as", "fn17"))
            framelex("export", "fn17", scratch / "again")
        if not same_files(scratch / "own", scratch / "again"):
            sys.exit("The second export differs from the first.")


if __name__ == "__main__":
    main(Path(sys.argv[1]).resolve())
