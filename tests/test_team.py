"""A server with the settings of the two Compose files, started from the local jars: TLS, logins and crashes."""

import re
import shlex
import socket
import ssl
import subprocess
import urllib.request
from contextlib import ExitStack

import psutil
import pytest
import yaml

import framelex
from framelex.cypher import driver
from framelex.errors import DatabaseError
from framelex.server import launch
from tests.build import ROOT, SMALL, add_demo, snapshot, values
from tests.conftest import other_server, wipe
from tests.graphs import census, execute, picture
from tests.pausing import paused


def compose_settings(**variables):
    """As Neo4j's image turns them into neo4j.conf."""
    settings = {}
    for path in ("docker-compose.yml", "docker-compose.tls.yml"):
        for name, value in yaml.safe_load((ROOT / path).read_text())["services"]["neo4j"]["environment"].items():
            if name != "NEO4J_AUTH":
                setting = name.removeprefix("NEO4J_").replace("_", ".").replace("..", "_")
                settings[setting] = re.sub(r"\$\{(\w+).*\}", lambda match: variables[match[1]], value)
    return settings


@pytest.fixture(scope="module")
def team_server(tmp_path_factory):
    folder = tmp_path_factory.mktemp("team")
    (folder / "certificates").mkdir()
    manual = (ROOT / "docs/server.md").read_text().replace("\\\n", "")
    command = re.search(r"^ *(openssl req .*)", manual, re.MULTILINE)[1].replace("lexicon.example.org", "localhost")
    subprocess.run(shlex.split(command), cwd=folder, check=True, capture_output=True)
    with pytest.MonkeyPatch.context() as patch, other_server(folder) as server:
        server.https, _ = launch.free_ports((0, 0))
        own = dict(line.split("=") for line in launch.SETTINGS.splitlines()[1:])
        settings = own | compose_settings(FRAMELEX_HEAP="1g", FRAMELEX_HOST="localhost")
        settings |= {"server.https.listen_address": f"{{host}}:{server.https}", "dbms.security.auth_lock_time": "0s"}
        settings["server.http.listen_address"] = own["server.http.listen_address"]
        settings["server.bolt.advertised_address"] = ":{bolt}"
        lines = (f"{name}={value.replace('/ssl', str(folder / 'certificates'))}\n" for name, value in settings.items())
        text = "".join(lines)
        prepare = launch.prepare

        def prepare_team(home, jars, bolt, http):
            prepare(home, jars, bolt, http)
            if home == server.folder:
                (home / "conf/neo4j.conf").write_text(text.format(host=launch.HOST, bolt=bolt, http=http))

        patch.setattr(launch, "prepare", prepare_team)
        server.certificate = folder / "certificates/public.crt"
        yield server


@pytest.fixture
def team(team_server, monkeypatch):
    monkeypatch.setenv("NEO4J_URI", f"neo4j+s://localhost:{team_server.start().bolt}")
    monkeypatch.setenv("NEO4J_PASSWORD", team_server.password)
    monkeypatch.setenv("FRAMELEX_CERTIFICATE", str(team_server.certificate))
    with framelex.connect() as lexicon:
        yield lexicon
        wipe(lexicon)


def test_only_trusted_and_encrypted_connections_get_in(team, team_server, cli):
    port = team_server.start().bolt
    context = ssl.create_default_context(cafile=team_server.certificate)
    direct = urllib.request.build_opener(urllib.request.ProxyHandler({}), urllib.request.HTTPSHandler(context=context))

    assert "running at neo4j+s://" in cli("status").stdout
    assert b"Neo4j Browser" in direct.open(f"https://localhost:{team_server.https}/browser/").read()
    assert "does not ask for TLS" in cli.error("status", env={"NEO4J_URI": f"neo4j://localhost:{port}"})
    assert "not trusted: self" in cli.error("status", env={"FRAMELEX_CERTIFICATE": ""})
    assert "mismatch" in cli.error("status", env={"NEO4J_URI": f"bolt+s://127.0.0.1:{port}"})
    assert "no certificate is there" in cli.error("status", env={"FRAMELEX_CERTIFICATE": str(ROOT / "LICENSE")})


def test_a_member_gets_a_login_sets_a_password_and_signs_changes(team, team_server, cli):
    first, own, temporary = "first 'pass`word", "own pässword $1", "temporary password"

    def member(password):
        return {"NEO4J_USERNAME": "editor1", "NEO4J_PASSWORD": password, "FRAMELEX_AUTHOR": ""}

    assert "at least 8" in cli.error("db", "login", "add", "editor1", input="short\n")
    cli("db", "login", "add", "editor1", input=f"{first}\n")
    assert "already exists" in cli.error("db", "login", "add", "editor1", input=f"{first}\n")
    assert "db login password" in cli.error("status", env=member(first))
    cli("db", "login", "password", input=f"{own}\r\n", env=member(first))
    cli("query", "--write", "CREATE (:Note)", env=member(own))

    assert values(team, "MATCH (change:Change) RETURN change.author") == ["editor1"]
    assert "refused the login" in cli.error("status", env=member(first))
    # Community has no roles, so a member may do what the first login may.
    cli("db", "login", "add", "editor2", input=f"{first}\n", env=member(own))
    cli("db", "login", "reset", "editor1", input=f"{temporary}\n")
    assert "db login password" in cli.error("status", env=member(temporary))
    assert "login in use" in cli.error("db", "login", "remove", "neo4j", "--yes")
    cli("db", "login", "remove", "editor1", "--yes")
    assert [row["login"] for row in cli.json("db", "login", "list")] == ["editor2", "neo4j"]
    logs = "".join(path.read_text() for path in (team_server.folder / "logs").iterdir())
    assert [word for word in (first, own, temporary, team_server.password) if word in logs] == []


def crash(server):
    java = psutil.Process(server.running().pid)
    java.kill()
    java.wait()


def writes(folder):
    """An import, an edit and a job, which touch no node in common."""
    (folder / "words.csv").write_text("frame,lu\nMotion,gaan.v\nMotion,lopen.v\n")
    return [
        ("import", folder / "words.csv", "--as", "nl", "--lang", "nl"),
        ("rename", "own:Motion", "Moving"),
        ("align", "en", "de", "--encoder", SMALL["encoder"]),
    ]


def test_a_killed_client_or_server_leaves_the_old_lexicon_or_the_new(team, team_server, cli, tmp_path, monkeypatch):
    add_demo(team, "en", "de")
    commands = writes(tmp_path)
    cli("import", tmp_path / "words.csv", "--as", "own", "--lang", "nl")
    old, old_picture = snapshot(team), picture(team)
    team.backup(tmp_path / "old")

    for command in commands:
        with paused("write/finish", *command) as client:
            client.kill()
        assert snapshot(team) == old

    with ExitStack() as stack:
        clients = [stack.enter_context(paused("write/finish", *command, locking=False)) for command in commands]
        crash(team_server)
        team_server.start()
        assert snapshot(team) == old
        for client in clients:
            _, notes = client.communicate("\n")
            assert client.returncode == 0, notes
    retried = census(team)

    wipe(team)
    with paused("backup/add_edges", "db", "restore", tmp_path / "old") as client:
        client.kill()
    assert "db restore` again" in cli.error("status")
    with paused("backup/finish", "db", "restore", tmp_path / "old") as client:
        crash(team_server)
    team_server.start()
    assert "db restore` again" in cli.error("status")
    cli("db", "restore", tmp_path / "old")
    assert picture(team) == old_picture

    for command in commands:
        cli(*command)
    assert census(team) == retried


def test_a_server_that_stays_away_is_named_and_a_taken_port_avoided(team_server, monkeypatch):
    monkeypatch.setattr(driver, "RETRY_SECONDS", 0)
    monkeypatch.setenv("FRAMELEX_CERTIFICATE", str(team_server.certificate))
    state = team_server.start()
    with framelex.connect(f"neo4j+s://localhost:{state.bolt}", password=team_server.password) as lexicon:
        crash(team_server)

        with pytest.raises(DatabaseError, match="went away, and nothing is half written"):
            execute(lexicon, "CREATE (:Note)")

    with socket.create_server((launch.HOST, state.bolt)):
        bolt, http = launch.free_ports((state.bolt, state.http))
    assert (bolt != state.bolt, http) == (True, state.http)
