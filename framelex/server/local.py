"""The one Neo4j server of a framelex home."""

import json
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

    @property
    def password(self) -> str:
        return self.password_file.read_text().strip()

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
        with self._lock():
            state = self._state()
            process = self._process(state)
            if not process:
                return False
            self._save(state._replace(ready=False))
            with suppress(psutil.NoSuchProcess):
                process.terminate()
                deadline = time.monotonic() + PATIENCE_SECONDS
                # Waiting for the status works for a process that is not this one's child, too.
                while process.status() != psutil.STATUS_ZOMBIE or process.num_threads() > 1:
                    if time.monotonic() > deadline:
                        raise DatabaseError(f"Neo4j (process {state.pid}) does not stop. See {self.folder / 'logs'}")
                    time.sleep(0.05)
            return True

    def _launch(self, last: State) -> State:
        from framelex.server.install import installed_jars

        jars = installed_jars()
        progress.note(f"Starting Neo4j in {self.folder}")
        bolt, http = launch.free_ports((last.bolt, last.http))
        launch.prepare(self.folder, jars, bolt, http)
        if not self.password_file.exists():
            if (self.folder / "data/databases/system").exists():
                raise DatabaseError(
                    f"The database's password file {self.password_file} is missing. Put it back, or follow "
                    '"A lost password" in docs/server.md.'
                )
            launch.set_first_password(self.folder, self.password_file)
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
        except (FileNotFoundError, ValueError):
            return State()

    def _save(self, state: State) -> State:
        with folders.replacing(self._state_file) as draft:
            draft.write_text(json.dumps(state._asdict()))
        return state

    @contextmanager
    def _lock(self) -> Iterator[None]:
        from filelock import FileLock, Timeout

        self.folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        lock = FileLock(self.folder / "server.lock")
        try:
            held = lock.acquire(blocking=False)
        except Timeout:
            progress.note("Waiting for another command, which is starting or stopping Neo4j")
            held = lock.acquire()
        with held:
            yield
