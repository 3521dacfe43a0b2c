"""Build gensim, which `align --method word2vec` needs, and install it for this Python. Needs C and C++ compilers.

gensim 4.4.0 has no wheel for Python 3.14, and the C files in its source archive are too old for that Python. Without
them its build makes new ones, except for its Levenshtein index, whose source the archive lacks. That is left out.
"""

import shutil
import subprocess
import sys
import tempfile
from pathlib import Path


def pip(*arguments: str | Path) -> None:
    subprocess.run([sys.executable, "-m", "pip", "--quiet", "--quiet", *arguments], check=True)


def drop_lines(path: Path, word: bytes) -> None:
    path.write_bytes(b"".join(line for line in path.read_bytes().splitlines(keepends=True) if word not in line))


def main() -> None:
    print("Building gensim, which takes a few minutes.", file=sys.stderr)
    with tempfile.TemporaryDirectory() as scratch:
        pip("download", "--no-deps", "--no-binary", "gensim", "--dest", scratch, "gensim==4.4.0")
        [archive] = Path(scratch).iterdir()
        shutil.unpack_archive(archive, scratch)
        [source] = Path(scratch).glob("*/")
        for generated in [*source.rglob("*.c"), *source.rglob("*.cpp")]:
            generated.unlink()
        drop_lines(source / "setup.py", b"gensim.similarities.fastss")
        drop_lines(source / "gensim/similarities/__init__.py", b"LevenshteinSimilarityIndex")
        pip("install", source)


if __name__ == "__main__":
    main()
