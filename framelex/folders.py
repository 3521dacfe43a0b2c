"""Where framelex keeps its files, and how it writes one without leaving half of it."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from framelex.errors import FramelexError


def home() -> Path:
    """The user's data: the local database."""
    return _folder("FRAMELEX_HOME", "user_data_dir")


def demo_home() -> Path:
    return home() / "demo"


def cache() -> Path:
    """What can be downloaded or computed again."""
    return _folder("FRAMELEX_CACHE", "user_cache_dir")


def _folder(variable: str, usual: str) -> Path:
    if chosen := os.environ.get(variable):
        return Path(chosen).expanduser().resolve()
    import platformdirs

    return Path(getattr(platformdirs, usual)("framelex", appauthor=False)).resolve()


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """Give a scratch path beside `path`, which takes its place once the block has ended well."""
    draft = path.with_name(f".{path.name}.{os.getpid()}.part")
    try:
        with naming(path):
            yield draft
            sync(draft)
            draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)


@contextmanager
def naming(path: Path) -> Iterator[None]:
    """A fault such as a full disk is told of this path, and not of a draft or of none."""
    try:
        yield
    except OSError as error:
        error.filename = str(path)
        raise


def sync(path: Path) -> None:
    """A file that is renamed before it is on the disk may be empty after a power cut."""
    with path.open("r+b") as file:
        os.fsync(file.fileno())


@contextmanager
def scratch_for(target: Path, overwrite: bool) -> Iterator[Path]:
    """A folder to draft an export in, from which `put` can move it to `target`."""
    import tempfile

    if not overwrite and target.exists() and (target.is_file() or any(target.iterdir())):
        raise FramelexError("this exists already. Choose another name, or add --force.", file=str(target))
    if not target.parent.is_dir():
        raise FramelexError("there is no such folder.", file=str(target.parent))
    with tempfile.TemporaryDirectory(prefix=".framelex-", dir=target if target.is_dir() else target.parent) as scratch:
        yield Path(scratch)


def put(draft: Path, target: Path) -> None:
    """Move a finished file or folder into place. A folder that exists keeps what is not an earlier export's."""
    if target.exists() and draft.is_dir() != target.is_dir():
        raise FramelexError(f"this format needs a {'folder' if draft.is_dir() else 'file'} here.", file=str(target))
    if not target.is_dir():
        draft.replace(target)
        return
    new = {path.relative_to(draft) for path in draft.rglob("*") if path.is_file()}
    suffixes = {path.suffix for path in new}
    holds_an_export = any(len(path.parts) == 1 and (target / path).exists() for path in new)
    for folder in [path.relative_to(draft) for path in sorted(draft.rglob("*")) if path.is_dir()]:
        (target / folder).mkdir(exist_ok=True)
        for path in (target / folder).iterdir() if holds_an_export else ():
            if path.suffix in suffixes and path.relative_to(target) not in new:
                path.unlink()
    for path in new:
        (draft / path).replace(target / path)
