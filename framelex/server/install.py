"""Download Neo4j Community. It is GPLv3 and runs as a separate program, so it is not part of the package."""

import logging
import os
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import NamedTuple

from framelex import folders, progress
from framelex.errors import DatabaseError, first_cause, without_logins

NEO4J_VERSION = "2026.10.2"
BROWSER_VERSION = "5.24.0"
JAR_LIST = Path(__file__).with_name("jars.tsv")


class Jar(NamedTuple):
    path: str
    """Its path in a Maven repository, which spells out its coordinates."""
    size: int
    sha256: str

    @property
    def name(self) -> str:
        return self.path.rpartition("/")[2]


def installed_jars() -> list[Path]:
    """The server's class path, after downloading what the cache lacks."""
    rows = (line.split("\t") for line in JAR_LIST.read_text().splitlines())
    jars = [Jar(path, int(size), sha256) for path, size, sha256 in rows]
    return download(jars, folders.cache() / f"neo4j-{NEO4J_VERSION}")


def download(jars: list[Jar], folder: Path) -> list[Path]:
    """Make sure that `folder` holds each jar with the right checksum. A jar gets its name only once it is verified."""
    import pooch
    from filelock import FileLock
    from jgo.constants import MAVEN_CENTRAL_URL

    mirror = os.environ.get("FRAMELEX_MAVEN_MIRROR", MAVEN_CENTRAL_URL).rstrip("/")
    pooch.get_logger().setLevel(logging.WARNING)

    def fetch(jar: Jar) -> int:
        try:
            pooch.retrieve(f"{mirror}/{jar.path}", jar.sha256, jar.name, folder)
        except OSError as error:
            raise DatabaseError(
                without_logins(f"Could not download Neo4j from {mirror} to {folder}: {first_cause(error)}.\n")
                + "Run the command again to go on, or name another Maven repository in FRAMELEX_MAVEN_MIRROR."
            ) from error
        except ValueError as error:
            raise DatabaseError(
                without_logins(f"{jar.name} from {mirror} was not installed: {error}\n")
                + "Check FRAMELEX_MAVEN_MIRROR and your proxy."
            ) from error
        return jar.size

    def is_sound(jar: Jar) -> bool:
        return (folder / jar.name).exists() and pooch.file_hash(folder / jar.name) == jar.sha256

    folder.mkdir(parents=True, exist_ok=True)
    with FileLock(folder / "download.lock"):
        if missing := [jar for jar in jars if not is_sound(jar)]:
            size = sum(jar.size for jar in missing)
            progress.note(f"Downloading Neo4j Community {NEO4J_VERSION} ({size / 1e6:.0f} MB) to {folder}")
            with ThreadPoolExecutor(8) as pool, progress.bar("Neo4j", size, "B") as bar:
                for fetched in pool.map(fetch, missing):
                    bar.update(fetched)
    return [folder / jar.name for jar in jars]
