"""The one Neo4j server of a framelex home."""

import json
import shutil
import socket
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import NamedTuple

import psutil

from framelex import folders, progress
from framelex.errors import DatabaseError
from framelex.server import launch

USERNAME = "neo4j"
# Recovery after a crash may have to replay a whole import.
PATIENCE_SECONDS = 600
GRACE_SECONDS = 45
LEAST_ROOM = 32 * 2**20


class State(NamedTuple):
    pid: int = 0
    bolt: int = 0
    http: int = 0
    ready: bool = False

    @property
    def uri(self) -> str:
        return f"bolt://{launch.HOST}:{self.bolt}"

    @property
    def browser(self) -> str:
        return f"http://{launch.HOST}:{self.http}/browser/?dbms=bolt://{USERNAME}@{launch.HOST}:{self.bolt}"


class LocalServer:
    def __init__(self, home: Path) -> None:
        self.folder = home / "neo4j"
        self.password_file = self.folder / "password"
        self._state_file = self.folder / "server.json"
        self._data = self.folder / "data"
        self._next_data = self.folder / "data.next"
        self._spare_home = self.folder / "spare"

    @property
    def password(self) -> str:
        return self.password_file.read_text().strip()

    def has_data(self) -> bool:
        return self._data.exists() or self._next_data.exists()

    def running(self) -> State | None:
        state = self._state()
        return state if state.ready and self._process(state) else None

    def start(self) -> State:
        """The running server, started and installed first where need be."""
        if state := self.running():
            return state
        with self._lock():
            state = self._state()
            if not self._process(state):
                state = self._launch(state)
            self._await(state)
            return self._save(state._replace(ready=True))

    def stop(self) -> bool:
        """Stop the server, and say whether it was running."""
        if not self.folder.exists():
            return False
        # A restore that was killed has left its server running.
        LocalServer(self._spare_home).stop()
        with self._lock():
            return self._stop()

    @contextmanager
    def spare(self) -> Iterator[LocalServer]:
        """A second, empty server with this one's password, for as long as the block lasts."""
        spare = LocalServer(self._spare_home)

        def discard() -> None:
            # Its data is thrown away, so it need not save any.
            spare._stop(grace=0)
            shutil.rmtree(self._spare_home, ignore_errors=True)

        with self._lock("spare.lock", "is restoring a backup"):
            discard()
            spare.password_file = self.password_file
            try:
                yield spare
            finally:
                discard()

    def take_data_of(self, spare: LocalServer) -> Path | None:
        """Put the spare's database in place of this one's, and return the home that this one's has moved to."""
        spare.stop()
        with self._lock():
            was_running = self._stop()
            self._swap()
            # From this step on the new database counts: after a crash, the next start does the rest.
            spare._data.rename(self._next_data)
            aside = self._swap()
        if was_running:
            self.start()
        return aside

    def _swap(self) -> Path | None:
        aside = None
        if self._next_data.exists():
            if self._data.exists():
                aside = self.folder.with_name("set-aside") / time.strftime("%Y-%m-%d-%H%M%S")
                former = LocalServer(aside)
                former.folder.mkdir(mode=0o700, parents=True, exist_ok=True)
                shutil.copy(self.password_file, former.password_file)
                self._data.rename(former._data)
            self._next_data.rename(self._data)
        return aside

    def _stop(self, grace: float = GRACE_SECONDS) -> bool:
        state = self._state()
        process = self._process(state)
        if not process:
            return False
        # A full disk must not keep the server from stopping.
        with suppress(OSError):
            self._save(state._replace(ready=False))
        with suppress(psutil.NoSuchProcess):
            process.terminate()
            # On a full disk Neo4j never ends. Killing it loses nothing, since the next start replays its log.
            if not _ends(process, grace):
                process.kill()
                if not _ends(process, PATIENCE_SECONDS):
                    raise DatabaseError(f"Neo4j (process {state.pid}) does not stop. See {self.folder / 'logs'}")
        return True

    def _launch(self, last: State) -> State:
        from framelex.server.install import installed_jars

        # On a full disk Neo4j neither starts nor gives up.
        if (free := shutil.disk_usage(self.folder).free) < LEAST_ROOM:
            raise DatabaseError(f"The disk of {self.folder} is full ({free / 1e6:.0f} MB free). Make room for Neo4j.")
        jars = installed_jars()
        progress.note(f"Starting Neo4j in {self.folder}")
        bolt, http = launch.free_ports((last.bolt, last.http))
        self._swap()
        launch.prepare(self.folder, jars, bolt, http)
        if not (self._data / "databases/system").exists():
            launch.set_first_password(self.folder, self.password_file)
        elif not self.password_file.exists():
            raise DatabaseError(
                f"The database's password file {self.password_file} is missing. Put it back, or follow "
                '"A lost password" in docs/server.md.'
            )
        return self._save(State(launch.start(self.folder), bolt, http))

    def _await(self, state: State) -> None:
        deadline = time.monotonic() + PATIENCE_SECONDS
        while time.monotonic() < deadline:
            # The web server is the last part of Neo4j to start.
            with suppress(OSError), socket.create_connection((launch.HOST, state.http), timeout=1):
                return
            time.sleep(0.1)
            if not self._process(state):
                raise launch.failure(self.folder)
        raise DatabaseError(f"Neo4j is still starting. Try again, or see {self.folder / 'logs'}")

    def _process(self, state: State) -> psutil.Process | None:
        # After a reboot the ID, and the ports, may belong to another program, which must not get the password.
        with suppress(psutil.Error):
            if state.pid and launch.home_argument(self.folder) in (process := psutil.Process(state.pid)).cmdline():
                return process
        return None

    def _state(self) -> State:
        try:
            return State(**json.loads(self._state_file.read_text()))
        except FileNotFoundError, ValueError:
            return State()

    def _save(self, state: State) -> State:
        with folders.replacing(self._state_file) as draft:
            draft.write_text(json.dumps(state._asdict()))
        return state

    @contextmanager
    def _lock(self, name: str = "server.lock", purpose: str = "is starting or stopping Neo4j") -> Iterator[None]:
        from filelock import FileLock, Timeout

        self.folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        lock = FileLock(self.folder / name)
        try:
            held = lock.acquire(blocking=False)
        except Timeout:
            progress.note(f"Waiting for another command, which {purpose}")
            held = lock.acquire()
        with held:
            yield


def _ends(process: psutil.Process, seconds: float) -> bool:
    deadline = time.monotonic() + seconds
    # Waiting for the status works for a process that is not this one's child, too.
    while process.status() != psutil.STATUS_ZOMBIE or process.num_threads() > 1:
        if time.monotonic() > deadline:
            return False
        time.sleep(0.05)
    return True
