import json
import os
import re
from contextlib import contextmanager
from pathlib import Path

import hypothesis
import pytest
from click.testing import CliRunner

import framelex
from framelex.cli import program
from framelex.server import launch
from framelex.server.local import LocalServer
from tests.build import SMALL, add_demo

hypothesis.settings.register_profile("quick", max_examples=60, derandomize=True, deadline=None, database=None)
hypothesis.settings.load_profile("quick")


APART = re.compile(r"formats/|test_(real_data|team|server|package|encoder|devices|adding|word2vec)\.py")


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    """Two halves of like length. Each process has its own server, and only one plans most queries and trains models."""
    for item in items:
        item.add_marker(pytest.mark.xdist_group("apart" if APART.search(item.nodeid.partition("::")[0]) else "main"))


@pytest.fixture(scope="session", autouse=True)
def home(tmp_path_factory):
    """No test touches the user's own lexicon, or one that the environment names."""
    folder = tmp_path_factory.mktemp("lexicon") / "a hôme"
    with pytest.MonkeyPatch.context() as patch:
        for name in list(os.environ):
            if name.startswith("NEO4J_"):
                patch.delenv(name)
        patch.setenv("FRAMELEX_HOME", str(folder))
        patch.setenv("FRAMELEX_AUTHOR", "tester")
        # These servers are too short-lived to gain from Java's slower, optimising compiler.
        patch.setenv("JAVA_TOOL_OPTIONS", "-XX:TieredStopAtLevel=1")
        yield folder
    LocalServer(folder).stop()
    LocalServer(folder / "demo").stop()


@pytest.fixture(scope="session")
def server(home):
    server = LocalServer(home)
    with pytest.MonkeyPatch.context() as patch:
        # Each test empties this database, and planning its queries anew would take most of their time.
        patch.setattr(launch, "SETTINGS", launch.SETTINGS + "dbms.cypher.min_replan_interval=600m\n")
        server.start()
    return server


def wipe(lexicon):
    lexicon.database.writing(lambda tx: tx.query("MATCH (n) DETACH DELETE n", {}), "wiping")


@pytest.fixture
def lexicon(server):
    """An empty lexicon, which commands see too."""
    with framelex.connect() as opened:
        wipe(opened)
    with framelex.connect() as opened:
        yield opened
        wipe(opened)


@pytest.fixture
def aligned(lexicon):
    add_demo(lexicon, "en", "de")
    framelex.align(lexicon, "en", "de", **SMALL)
    return lexicon


@pytest.fixture
def as_shared(server, monkeypatch):
    """Commands reach the same server as they would a team's."""
    monkeypatch.setenv("NEO4J_URI", server.start().uri)
    monkeypatch.setenv("NEO4J_PASSWORD", server.password)


@contextmanager
def other_server(folder):
    server = LocalServer(folder)
    try:
        yield server
    finally:
        server.stop()


class Cli:
    def __call__(self, *arguments, code=0, **options):
        result = CliRunner().invoke(program, list(map(str, arguments)), catch_exceptions=False, **options)
        assert result.exit_code == code, result.output
        return result

    def json(self, *arguments):
        return json.loads(self(*arguments, "--format", "json").stdout)

    def error(self, *arguments, **options):
        result = self(*arguments, code=1, **options)
        assert "fault in framelex" not in result.stderr
        return result.stderr


@pytest.fixture(scope="session")
def cli():
    return Cli()


@pytest.fixture(scope="session")
def data():
    if not os.environ.get("FRAMELEX_TEST_DATA"):
        pytest.skip("FRAMELEX_TEST_DATA does not name the real data")
    return Path(os.environ["FRAMELEX_TEST_DATA"])


@pytest.fixture
def page():
    import shutil

    from playwright.sync_api import sync_playwright

    chromium = shutil.which("chromium") or shutil.which("chromium-browser") or shutil.which("google-chrome")
    if not chromium:
        pytest.skip("Chromium is not on the PATH")
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=chromium, args=["--disable-background-networking"])
        opened = browser.new_page(viewport={"width": 1300, "height": 900})
        opened.route(
            lambda url: not url.startswith(("file:", "data:", "http://127.0.0.1")), lambda route: route.abort()
        )
        yield opened
        browser.close()
