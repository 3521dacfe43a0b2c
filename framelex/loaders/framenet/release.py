"""Find the parts of a release and read them in order."""

import re
from collections.abc import Iterator
from functools import cache, partial
from pathlib import Path

from framelex import progress
from framelex.errors import SourceError
from framelex.loaders.files import File
from framelex.loaders.formats import Options
from framelex.loaders.framenet import amendments
from framelex.loaders.framenet.corpus import CorpusReader
from framelex.loaders.framenet.frames import LexiconReader
from framelex.records import BERKELEY, About, Record

_FRAME_FILE = re.compile(r"((?:.*/)?)frame/[^/]+\.xml", re.IGNORECASE)
_FRAME_ROOT = re.compile(
    r"(?>\s+|<\?.*?\?>|<!--.*?-->|<!DOCTYPE[^\[>]*(?:\[.*?\]\s*)?>)*+<(?:[\w.-]+:)?frame[\s/>]", re.DOTALL
)
_LICENCES = {"1.5": "For non-commercial use", "1.7": "CC BY 3.0"}


def roots(files: list[File]) -> list[str]:
    """The folders that hold a `frame/` folder."""
    return sorted({match[1] for file in files if (match := _FRAME_FILE.fullmatch(file.name))})


def recognises(file: File) -> bool:
    return file.name.lower().endswith(".xml") and bool(_FRAME_ROOT.match(file.head()))


def read(files: list[File], options: Options) -> Iterator[Record]:
    """`files` are all the files at the path: a release, or frame files on their own."""
    found = roots(files)
    root = found[0] if found else ""
    if root and len(found) > 1:
        raise SourceError(f"There are several FrameNets here: {', '.join(found)}. Import one at a time.")
    files = [file.below(root) for file in files if file.name.startswith(root)]
    frames = _part(files, r"frame/[^/]+\.xml") if found else list(filter(recognises, files))
    if not frames:
        raise SourceError("There is no frame/ folder and no <frame> file here, so this is not FrameNet XML.")
    records = _read(files, frames, options.language)
    for file in _part(files, re.escape(amendments.NAME)):
        records = amendments.apply(file, records)
    return records


def _part(files: list[File], pattern: str) -> list[File]:
    matches = re.compile(pattern, re.IGNORECASE).fullmatch
    return [file for file in files if matches(file.name)]


def _read(files: list[File], frames: list[File], language: str | None) -> Iterator[Record]:
    part = partial(_part, files)
    about = _about(part(r"readme\.txt"), language)
    yield about
    documents, units = part(r"fulltext/.+\.xml"), part(r"lu/.+\.xml")
    with progress.bar("Reading", sum(file.size for file in frames + documents + units), "B") as bar:

        def counted(some: list[File]) -> Iterator[File]:
            for file in some:
                yield file
                bar.update(file.size)

        lexicon = LexiconReader()
        yield from lexicon.read(part(r"semtypes\.xml"), counted(frames), part(r"frrelation\.xml"))
        splits = usual_splits() if about.release else None
        yield from CorpusReader(lexicon, splits).read(counted(documents), counted(units))


@cache
def usual_splits() -> dict[str, str]:
    """Berkeley's dev and test documents, as chosen by Das et al. (2014) and Swayamdipta et al. (2017)."""
    lines = Path(__file__).with_name("splits.tsv").read_text().splitlines()[1:]
    return dict(line.split("\t") for line in lines)


def _about(readmes: list[File], language: str | None) -> About:
    """An English FrameNet in this layout is taken for one of Berkeley's. Only its README tells the version."""
    welcome = re.search(rb"Release (\d+\.\d+) of the FrameNet data", readmes[0].read()) if readmes else None
    if language and language.split("-")[0] != "en":
        return About()
    if not welcome:
        return About(release=BERKELEY)
    version = welcome[1].decode()
    return About("en", f"Berkeley FrameNet {version}", _LICENCES.get(version), release=f"{BERKELEY} {version}")
