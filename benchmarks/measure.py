"""Time whole processes, with a database and a vector cache of their own."""

import os
import statistics
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple
from unittest.mock import patch

from framelex import folders

# A process's peak memory starts at its parent's, so the parent is a small one.
_LAUNCHER = """
import os, sys, time
start = time.perf_counter()
silent = [(os.POSIX_SPAWN_OPEN, 1, os.devnull, os.O_WRONLY, 0)]
_, status, usage = os.wait4(os.posix_spawn(sys.argv[1], sys.argv[1:], os.environ, file_actions=silent), 0)
print(os.waitstatus_to_exitcode(status), time.perf_counter() - start, usage.ru_maxrss)
"""
_CALL = """
import sys, time, framelex
with framelex.connect() as lexicon:
    start = time.perf_counter()
    {}
    print(time.perf_counter() - start, file=open(sys.argv[1], "a"))
"""


class Cost(NamedTuple):
    seconds: float
    megabytes: float

    def __str__(self) -> str:
        return f"{self.seconds:.{3 if self.seconds < 2 else 1}f} s, {self.megabytes:,.0f} MB"


def cost(*command: str | Path, times: int = 1) -> Cost:
    """The median time and the peak memory of a command."""
    costs = []
    for _ in range(times):
        printed = subprocess.check_output([sys.executable, "-S", "-c", _LAUNCHER, *command], text=True)
        code, seconds, size = map(float, printed.split())
        if code:
            raise subprocess.CalledProcessError(int(code), command)
        costs.append(Cost(seconds, size / (1e6 if sys.platform == "darwin" else 1e3)))
    return Cost(statistics.median(one.seconds for one in costs), max(one.megabytes for one in costs))


def framelex(*arguments: str | Path, times: int = 1) -> Cost:
    return cost(Path(sys.executable).with_name("framelex"), *arguments, times=times)


def call(code: str, times: int = 1) -> Cost:
    """One line of Python, as the first on the `lexicon` of a new process. The time to start and connect is left out."""
    with tempfile.TemporaryDirectory() as folder:
        report = Path(folder, "seconds")
        whole = cost(sys.executable, "-c", _CALL.format(code), report, times=times)
        return whole._replace(seconds=statistics.median(map(float, report.read_text().split())))


def nltk(release: Path, code: str, times: int = 1) -> Cost:
    """Run code in which `fn` is NLTK's reader of a release."""
    # NLTK imports scipy and scikit-learn where they are installed, which its FrameNet reader does not need.
    start = (
        "import sys; sys.modules.update(scipy=None, sklearn=None)\n"
        "import nltk; from nltk.corpus.reader import FramenetCorpusReader as Reader\n"
        "nltk.data.path.append(sys.argv[1]); fn = Reader(sys.argv[1], ['frameIndex.xml'])\n"
    )
    return cost(sys.executable, "-c", start + code, release, times=times)


def compare(work: str, ours: Cost, theirs: Cost | None = None) -> None:
    beside = f"{theirs} | {theirs.seconds / ours.seconds:.1f} times faster" if theirs else " | "
    print(f"| {work} | {ours} | {beside} |", flush=True)


@contextmanager
def scratch_lexicon() -> Iterator[Path]:
    """A new home with its server running, and an empty vector cache."""
    with tempfile.TemporaryDirectory() as name, patch.dict(os.environ):
        scratch = Path(name)
        os.environ.pop("NEO4J_URI", None)
        os.environ["FRAMELEX_HOME"] = str(scratch / "home")
        (scratch / "cache").mkdir()
        for jars in folders.cache().glob("neo4j-*"):
            (scratch / "cache" / jars.name).symlink_to(jars)
        os.environ["FRAMELEX_CACHE"] = str(scratch / "cache")
        framelex("db", "start")
        try:
            yield scratch
        finally:
            framelex("db", "stop")
