import errno
import gzip
import os
import signal
import subprocess
import sys
from pathlib import Path

import pytest

from framelex.cypher.driver import is_too_old
from framelex.errors import DatabaseError
from framelex.lexicon import writes
from framelex.server import launch, local
from framelex.server.local import LocalServer
from tests.build import FRAMELEX, snapshot

posix = pytest.mark.skipif(sys.platform == "win32", reason="Windows has no such signal or pipe")


@pytest.mark.parametrize(
    ("variable", "command"), [("FRAMELEX_MAVEN_MIRROR", "db start"), ("FRAMELEX_DATA_MIRROR", "fetch latvian")]
)
def test_a_failed_download_names_its_cause_and_no_password(cli, tmp_path, caplog, variable, command):
    port, _ = launch.free_ports((0, 0))
    environment = {variable: f"http://editor1:hunter2@127.0.0.1:{port}", "FRAMELEX_CACHE": str(tmp_path)}
    environment |= {"no_proxy": "127.0.0.1"} | ({"FRAMELEX_HOME": str(tmp_path)} if "db" in command else {})

    error = cli.error(*command.split(), env=environment)

    assert f"{os.strerror(errno.ECONNREFUSED)}.\n" in error
    assert "hunter2" not in error + caplog.text


@pytest.mark.parametrize("address", ["bolt://editor1:hun/hunter2@127.0.0.1:{}", "bolt://127.0.0.1:{}?password=hunter2"])
def test_not_even_a_traceback_shows_a_password_in_the_address(address):
    environment = os.environ | {"NEO4J_URI": address.format(launch.free_ports((0, 0))[0])}

    ended = subprocess.run([*FRAMELEX, "--debug", "status"], env=environment, capture_output=True, text=True)

    assert "is not the address" in ended.stderr
    assert "hunter2" not in ended.stderr


def test_a_full_disk_keeps_the_last_backup(lexicon, cli, tmp_path, monkeypatch):
    def full(*_):
        raise OSError(errno.ENOSPC, "No space left on device")

    (tmp_path / "a").write_text("the last backup")
    monkeypatch.setattr(gzip.GzipFile, "write", full)

    assert f"{tmp_path / 'a'}: No space left on device." in cli.error("db", "backup", tmp_path / "a", "--force")
    assert [path.read_text() for path in tmp_path.iterdir()] == ["the last backup"]


@posix
def test_ctrl_c_ends_a_command_that_waits_for_the_server(lexicon):
    before = snapshot(lexicon)

    def hold(_):
        command = subprocess.Popen(
            [*FRAMELEX, "query", "--write", "CREATE (:Note)"],
            stderr=subprocess.PIPE,
            text=True,
            # A test run in the background inherits that the signal is ignored.
            preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
        )
        assert "tester is holding on" in command.stderr.readline()
        command.send_signal(signal.SIGINT)
        return command.communicate(timeout=20)[1], command.returncode

    assert writes.write(lexicon.database, "holding on", hold) == ("Interrupted. Nothing is left half written.\n", 130)
    assert snapshot(lexicon) == before


@posix
def test_a_closed_pipe_ends_a_command_quietly(server):
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with subprocess.Popen([*FRAMELEX, "query", "UNWIND range(1, 100) AS i RETURN i"], **pipes) as command:
        command.stdout.close()

        assert command.stderr.read() == b""


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="it needs a device that is always full")
@pytest.mark.parametrize("argument", ["--help", "query"])
def test_output_to_a_full_disk_is_an_error(argument):
    with Path("/dev/full").open("w") as full:
        ended = subprocess.run([*FRAMELEX, argument], stdout=full, stderr=subprocess.PIPE, text=True)

    assert (ended.stderr, ended.returncode) == ("Error: No space left on device.\n", 1)


def test_a_wrong_database_or_local_password_says_where_to_mend_it(server, cli, as_shared, monkeypatch):
    assert "Check NEO4J_DATABASE" in cli.error("status", env={"NEO4J_DATABASE": "other"})

    monkeypatch.setattr(LocalServer, "password", "wrong")
    assert str(server.password_file) in cli.error("status", env={"NEO4J_URI": ""})


def test_a_heap_that_java_refuses_is_named(tmp_path, monkeypatch):
    server = LocalServer(tmp_path)
    (server.folder / "data/databases/system").mkdir(parents=True)
    server.password_file.touch()
    monkeypatch.setenv("FRAMELEX_HEAP", "6gb")

    with pytest.raises(DatabaseError, match="Invalid maximum heap size: -Xmx6gb"):
        server.start()


def test_a_server_is_not_started_on_a_full_disk(cli, tmp_path, monkeypatch):
    monkeypatch.setattr(local, "LEAST_ROOM", 2**62)

    assert "Make room" in cli.error("db", "start", env={"FRAMELEX_HOME": str(tmp_path)})


def test_only_an_earlier_server_is_too_old():
    agents = ["Neo4j/5.9.0", "Neo4j/5.25.1", "Neo4j/5.26.30", "Neo4j/5.27-aura", "Neo4j/2025.01.0"]

    assert list(filter(is_too_old, agents)) == agents[:2]
