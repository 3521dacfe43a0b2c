import functools
import hashlib
import http.server
import os
import stat
import subprocess
import threading

import psutil
import pytest
import yaml

import framelex
from framelex.errors import DatabaseError
from framelex.server import install, launch
from tests.build import FRAMELEX, ROOT, files_of, resource, write
from tests.conftest import other_server, wipe


def java_of(server):
    return [
        p for p in psutil.process_iter(["cmdline"]) if launch.home_argument(server.folder) in (p.info["cmdline"] or [])
    ]


def test_two_commands_get_one_server_and_a_restore_outlives_its_crash(lexicon, cli, tmp_path, monkeypatch):
    lexicon.add(resource("fn", {"Motion": {}}))
    lexicon.backup(tmp_path / "a.backup")
    home = tmp_path / "a hôme"
    monkeypatch.setenv("FRAMELEX_HOME", str(home))
    with other_server(home) as server:
        commands = [subprocess.Popen([*FRAMELEX, "query", "RETURN 1"]) for _ in range(2)]
        assert [command.wait() for command in commands] == [0, 0]
        (java,) = java_of(server)
        assert cli.json("query", "MATCH (n:Lexicon) RETURN count(n) AS n") == [{"n": 1}]
        java.kill()
        java.wait()
        old = files_of(write(server.folder / "data", {"databases/system/neostore": "damaged"}))

        printed = cli("db", "restore", tmp_path / "a.backup").stdout

        (aside,) = (home / "set-aside").iterdir()
        assert str(aside) in printed
        assert files_of(aside / "neo4j/data") == old
        assert not (server.folder / "spare").exists()
        # This is how a crash between the two steps of the swap leaves the folder.
        (server.folder / "data").rename(server.folder / "data.next")
        assert "fn:Motion" in cli("show", "fn:Motion").stdout
    assert not java_of(server)


def test_the_server_is_private(server, lexicon):
    (java,) = java_of(server)
    listening = {link.laddr.ip.removeprefix("::ffff:") for link in java.net_connections() if link.status == "LISTEN"}
    settings = lexicon.query(
        "SHOW SETTINGS YIELD name, value WHERE name =~ '.*(telemetry|usage_report).*' RETURN value"
    )

    assert listening == {"127.0.0.1"}
    assert stat.S_IMODE(server.password_file.stat().st_mode) == 0o600
    assert server.password not in " ".join([*java.cmdline(), *java.environ().values()])
    assert {setting["value"] for setting in settings} == {"false"}


def test_status_starts_nothing(cli, tmp_path):
    assert "stopped" in cli("status", env={"FRAMELEX_HOME": str(tmp_path)}).stdout
    assert not list(tmp_path.iterdir())


def test_the_environment_names_another_server(server, lexicon, cli, tmp_path):
    lexicon.add(resource("fn", {"Motion": {}}))
    shared = {"FRAMELEX_HOME": str(tmp_path), "NEO4J_URI": server.start().uri.replace("bolt", "neo4j")}
    login = shared | {"NEO4J_USERNAME": "neo4j", "NEO4J_PASSWORD": server.password}

    assert "fn:Motion" in cli("show", "fn:Motion", env=login).stdout
    assert "does not manage" in cli.error("db", "stop", env=login)
    assert "refused the login" in cli.error("status", env=login | {"NEO4J_PASSWORD": "wrong"})
    assert not list(tmp_path.iterdir())


def test_a_wrong_address_is_named_without_its_password(cli):
    port, _ = launch.free_ports((0, 0))

    assert "cannot be reached" in cli.error("status", env={"NEO4J_URI": f"bolt://127.0.0.1:{port}"})
    error = cli.error("status", env={"NEO4J_URI": f"bolt://ann:hunter2@127.0.0.1:{port}"})
    assert "is not the address" in error
    assert "hunter2" not in error


@pytest.mark.parametrize(
    ("content", "message"),
    [("CREATE (:Customer)", "holds other data"), ("CREATE (:Lexicon {id: 0, schemaVersion: 999})", "Upgrade framelex")],
)
def test_a_database_that_is_not_ours_is_refused(lexicon, content, message):
    wipe(lexicon)
    lexicon.database.writing(lambda tx: tx.query(content, {}), "filling")

    with pytest.raises(DatabaseError, match=message):
        framelex.connect()
    assert lexicon.query("MATCH (n) RETURN count(n) AS n") == [{"n": 1}]


def test_a_jar_is_installed_only_with_its_checksum(tmp_path, monkeypatch):
    (tmp_path / "mirror").mkdir()
    (tmp_path / "mirror/a.jar").write_bytes(b"tampered")
    jar = install.Jar("a.jar", 5, hashlib.sha256(b"sound").hexdigest())
    handler = functools.partial(http.server.SimpleHTTPRequestHandler, directory=tmp_path / "mirror")
    with http.server.ThreadingHTTPServer(("127.0.0.1", 0), handler) as mirror:
        threading.Thread(target=mirror.serve_forever, daemon=True).start()
        monkeypatch.setenv("FRAMELEX_MAVEN_MIRROR", f"http://127.0.0.1:{mirror.server_port}")

        with pytest.raises(DatabaseError, match="was not installed"):
            install.download([jar], tmp_path / "jars")
        assert not (tmp_path / "jars/a.jar").exists()

        (tmp_path / "mirror/a.jar").write_bytes(b"sound")
        (tmp_path / "jars/a.jar").write_bytes(b"so")
        assert [path.read_bytes() for path in install.download([jar], tmp_path / "jars")] == [b"sound"]
        mirror.shutdown()


DROP = """async ([name, bytes]) => {
    const transfer = new DataTransfer();
    transfer.items.add(new File([new Uint8Array(bytes)], name));
    const fire = (type, at) => at.dispatchEvent(new DragEvent(type, {dataTransfer: transfer, bubbles: true}));
    fire("drop", document.querySelector("#monaco-main-editor"));
}"""


def test_db_open_leads_to_a_working_browser_that_takes_the_favourites(server, lexicon, cli, page, tmp_path):
    lexicon.add(resource("fn", {"Self_motion": {}}))
    printed = cli("db", "open", "--no-launch").stdout
    assert server.password not in printed

    page.goto(printed.split()[2])
    page.get_by_test_id("password").fill(server.password)
    page.get_by_test_id("connect").click()
    page.get_by_text("You are connected").first.wait_for()
    page.locator("#monaco-main-editor").click()
    page.keyboard.insert_text("MATCH (f:Frame) RETURN f.key")
    page.keyboard.press("Control+Enter")

    page.get_by_text('"fn:Self_motion"').wait_for()

    cli("db", "favourites", tmp_path)
    for path in tmp_path.iterdir():
        page.evaluate(DROP, [path.name, list(path.read_bytes())])
    page.locator("#monaco-main-editor").click()
    page.keyboard.insert_text("MATCH (f:Frame) RETURN f")
    page.keyboard.press("Control+Enter")
    page.locator('circle[fill="#0072B2"]').wait_for()
    page.get_by_test_id("navigationFavorites").click()
    page.get_by_text("framelex", exact=True).click()
    page.get_by_text("link_counts (").wait_for()
    if folder := os.environ.get("FRAMELEX_SCREENSHOTS"):
        page.screenshot(path=f"{folder}/browser.png")


def test_a_teams_server_is_like_the_local_one():
    service = yaml.safe_load((ROOT / "docker-compose.yml").read_text())["services"]["neo4j"]

    assert service["image"] == f"neo4j:{install.NEO4J_VERSION}-community"
    assert service["environment"]["NEO4J_server_memory_heap_max__size"] == f"${{FRAMELEX_HEAP:-{launch.HEAP}}}"
    assert "${NEO4J_PASSWORD:?" in service["environment"]["NEO4J_AUTH"]
