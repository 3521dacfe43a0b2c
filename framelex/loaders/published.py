"""The FrameNets that anyone may download."""

import hashlib
import logging
import os
import re
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from framelex import folders, loaders, progress
from framelex.errors import NotFoundError, SourceError, did_you_mean, first_cause, nearest, without_logins
from framelex.loaders.files import File, open_files
from framelex.records import Resource


class Published(NamedTuple):
    title: str
    language: str
    licence: str
    url: str
    pattern: str
    """The files in the zip that are read, below its top folder."""
    sha256: str
    """Of those files' checksums. It holds however the host packs them, which GitHub does not promise."""
    based_on: str | None = None


_NLTK = "https://raw.githubusercontent.com/nltk/nltk_data/gh-pages/packages/corpora"
_RELEASE = r"README\.txt|semTypes\.xml|frRelation\.xml|(frame|lu|fulltext)/[^/]+\.xml"
PUBLISHED = {
    "fn17": Published(
        "Berkeley FrameNet 1.7",
        "en",
        "CC BY 3.0",
        f"{_NLTK}/framenet_v17.zip",
        _RELEASE,
        "d5afab7a1815e44c304eebc825a2d9d935ef28fce0d6ba14948eae9dcc772efb",
    ),
    "fn15": Published(
        "Berkeley FrameNet 1.5",
        "en",
        "For non-commercial use",
        f"{_NLTK}/framenet_v15.zip",
        _RELEASE,
        "fa2bbb9b6281bee4efa2f98163007ed639c7557c8a4862a45f7e96f935b0f227",
    ),
    "asfalda": Published(
        "ASFALDA French FrameNet 1.3",
        "fr",
        "LGPL-LR for the Sequoia sentences; the rest states none",
        "https://github.com/kleag/french-framenet/archive/93e71a5bdb098c2298e926f12abbff1af7a28659.zip",
        r"(frame|lu)/[^/]+\.xml",
        "a1d19c57bda2b42384e3f87ca09f81e3a3cee38070bc84244900e476e06f5f65",
    ),
    "latvian": Published(
        "Latvian FrameNet (AiLab, University of Latvia)",
        "lv",
        "CC BY-SA 4.0",
        "https://github.com/LUMII-AILab/FullStack/archive/HEAD.zip",
        r"FrameNet/data/[^/]+\.conll2009",
        "3e71008857f93f8a2f9fc9230778c286bbc7dc8e7d4eb84314ef84bf4be6cf17",
        "fn17",
    ),
    "danish": Published(
        "Danish FrameNet 1.0 (University of Copenhagen and DSL)",
        "da",
        "Danish FrameNet 1.0 License",
        "https://github.com/dsldk/dansk-frame-net/archive/HEAD.zip",
        r"framenetdata_1_0\.csv",
        "0571a26b45ca012d51a491621ae28ab7b63018c68b73c56fcd56afe398bcda1e",
        "fn17",
    ),
    "image-schemas": Published(
        "Image schemas in five languages (Wachowiak and Gromann 2022, largely from Hurtienne's ISCAT)",
        "mul",
        "None is stated",
        "https://github.com/lwachowiak/"
        "Systematic-Analysis-of-Image-Schemas-through-Explainable-Multilingual-Language-Models/archive/HEAD.zip",
        r"(Data/)?Image Schemas (English and German|French|Mandarin|Russian)\.csv",
        "153eac250b1db4895166f6525fad7c975dbb3162eeed2834953cffb66c14eb9c",
    ),
}


def fetch(which: str, *, name: str | None = None, based_on: str | None = None) -> Resource:
    """Download one of PUBLISHED, unless the cache has it, and verify it. The result is ready for `Lexicon.add`."""
    if which not in PUBLISHED:
        advice = did_you_mean(nearest(which, PUBLISHED), f"There are {', '.join(PUBLISHED)}.")
        raise NotFoundError(f'There is no FrameNet "{which}" to fetch.{advice}')
    published = PUBLISHED[which]
    archive = folders.cache() / "downloads" / f"{which}.zip"
    if not (archive.exists() and _is_sound(archive, published)):
        _download(published, archive)
    progress.note(f"{published.title}. Licence: {published.licence}")
    resource = loaders.resource(lambda: _files(archive, published), name or which, published.language)
    return replace(resource, source=published.url, title=published.title, licence=published.licence, based_on=based_on)


def checksum(files: list[File]) -> str:
    return hashlib.sha256(b"".join(sorted(hashlib.sha256(file.read()).digest() for file in files))).hexdigest()


def _download(published: Published, archive: Path) -> None:
    import pooch

    mirror = os.environ.get("FRAMELEX_DATA_MIRROR", "").rstrip("/")
    url = f"{mirror}/{archive.name}" if mirror else published.url
    shown = without_logins(url)
    progress.note(f"Downloading {shown}")
    pooch.get_logger().setLevel(logging.WARNING)
    draft = archive.with_suffix(f".{os.getpid()}.zip")
    try:
        try:
            pooch.retrieve(url, None, draft.name, draft.parent, progressbar=sys.stderr.isatty())
        except OSError as error:
            advice = "Try again, or download it yourself and use `framelex import`."
            cause = without_logins(first_cause(error))
            raise SourceError(f"could not be downloaded: {cause}.\n{advice}", file=shown) from error
        if not _is_sound(draft, published):
            advice = (
                "It is damaged, or its makers have changed it. If you trust it, download it and use `framelex import`."
            )
            raise SourceError(f"the checksum is wrong. {advice}", file=shown)
        draft.replace(archive)
    finally:
        draft.unlink(missing_ok=True)


def _is_sound(archive: Path, published: Published) -> bool:
    try:
        with _files(archive, published) as files:
            return checksum(files) == published.sha256
    except SourceError:
        return False


@contextmanager
def _files(archive: Path, published: Published) -> Iterator[list[File]]:
    """Only the files that the checksum covers."""
    with open_files(archive) as files:
        below = (file.below(file.name[: file.name.find("/") + 1]) for file in files)
        yield [file for file in below if re.fullmatch(published.pattern, file.name)]
