"""An entry, every paraphrase against FrameNet 1.7, and the site: `python -m benchmarks.paraphrases [DATA]`.

With DATA it imports and aligns the real data first. Without, it times the lexicon in use, which must have fn17.
"""

import os
import sys
import tempfile
from pathlib import Path
from unittest.mock import patch

from benchmarks.measure import compare, framelex, scratch_lexicon
from benchmarks.published import SOURCES

CALLED = "[They]{Speaker} [called]{fn17:Labeling} [her]{Entity} [a saint]{Label}"


def measure() -> None:
    framelex("paraphrase", "derive")
    for name in ("Judgment_communication", "Intentionally_act"):
        compare(f"the entry of {name}", framelex("show", f"fn17:{name}", "--all-languages", times=11))
    with tempfile.TemporaryDirectory() as scratch, patch.dict(os.environ, FRAMELEX_CACHE=scratch):
        for cache in ("cold", "warm"):
            arguments = "paraphrase", "find", "fn17", "--verdict", "all", "--format", "csv"
            compare(f"every paraphrase against 1.7, {cache} cache", framelex(*arguments))
        check = "paraphrase", "check", CALLED, "fn17:Judgment_communication/praise.v"
        compare("a check, with a new filler", framelex(*check))
        compare("a check, warm cache", framelex(*check, times=5))
        compare("the site", framelex("export", Path(scratch, "site"), "--format", "html"))


def main(data: Path) -> None:
    with scratch_lexicon():
        for name, (path, language, base) in SOURCES.items():
            framelex("import", data / path, "--as", name, "--lang", language, *(["--based-on", base] if base else []))
        for name in ("asfalda", "latvian", "fn15"):
            framelex("align", "fn17", name)
        measure()


if __name__ == "__main__":
    main(Path(sys.argv[1]).resolve()) if sys.argv[1:] else measure()
