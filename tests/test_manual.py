"""The manual's examples. Those marked sh or python run on the demo, and the other commands are parsed."""

import re
import shlex

import click
import pytest

import framelex
from framelex import folders
from framelex.cli import program
from framelex.jobs import demo
from tests.build import ROOT
from tests.conftest import wipe

PAGES = sorted([ROOT / "README.md", *(ROOT / "docs").glob("*.md")])


def blocks(page):
    """Each with its language, the name of the file that it is, and its text."""
    return re.findall(r'^```(\w*)(?: title="(.*?)")?\n(.*?)^```', page.read_text(encoding="utf-8"), re.M | re.S)


def command_lines(text):
    lines = (shlex.split(line, comments=True) for line in text.replace("\\\n", " ").splitlines() if is_command(line))
    return [words[words.index("framelex") + 1 :] for words in lines]


def is_command(line):
    return re.match(r"(\$ |python dev.py )?framelex ", line)


@pytest.fixture(scope="module")
def demo_backup(server, tmp_path_factory):
    path = tmp_path_factory.mktemp("manual") / "demo.backup"
    with framelex.connect() as lexicon:
        wipe(lexicon)
    with framelex.connect() as lexicon:
        demo.run(lexicon)
        lexicon.backup(path)
    return path


@pytest.mark.parametrize(
    "page", [page for page in PAGES if any(kind in ("sh", "python") for kind, *_ in blocks(page))], ids=lambda p: p.name
)
def test_the_examples_run(page, demo_backup, lexicon, server, home, cli, tmp_path, monkeypatch):
    framelex.restore(demo_backup, server.start().uri, "neo4j", server.password)
    monkeypatch.setattr(folders, "demo_home", lambda: home)
    monkeypatch.setenv("NEO4J_URI", server.start().uri)
    monkeypatch.setenv("NEO4J_PASSWORD", server.password)
    monkeypatch.chdir(tmp_path)

    for kind, name, text in blocks(page):
        if name:
            (tmp_path / name).write_text(text, encoding="utf-8")
        elif kind == "python":
            exec(compile(text, page.name, "exec"), {})
        elif kind == "sh":
            assert len(command_lines(text)) == len(text.replace("\\\n", " ").splitlines())
            for arguments in command_lines(text):
                cli(*arguments)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_the_other_commands_exist_and_the_links_lead_somewhere(page):
    for words in (words for kind, _, text in blocks(page) if not kind for words in command_lines(text)):
        command, words = program, [word for word in words if word != "--demo"]
        words = words[: next((at for at, word in enumerate(words) if word in ("|", ">", "<")), None)]
        while isinstance(command, click.Group):
            command, words = command.commands[words[0]], words[1:]
        command.make_context(command.name, words, parent=program.make_context("framelex", ["status"]))

    for path, anchor in re.findall(r"\]\((?!https?:)([^)#\s]*)#?([^)\s]*)\)", page.read_text(encoding="utf-8")):
        target = page.parent / path if path else page
        assert target.exists(), path
        if anchor:
            headings = re.findall(r"^#+ (.*)", target.read_text(encoding="utf-8"), re.M)
            assert anchor in [re.sub(r"[^\w -]", "", one.lower()).replace(" ", "-") for one in headings], (path, anchor)
