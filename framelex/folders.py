"""Where framelex keeps its files, and how it writes one without leaving half of it."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path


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
        yield draft
        draft.replace(path)
    except OSError as error:
        error.filename = str(path)
        raise
    finally:
        draft.unlink(missing_ok=True)
