import os
import re
import subprocess
import sys
from pathlib import Path

import click
import pytest

from benchmarks.everything import WORKLOADS
from framelex.cli import program
from framelex.server import launch
from framelex.server.local import LocalServer
from tests.build import ROOT


def test_imports_run_only_downward():
    subprocess.run([Path(sys.executable).with_name("lint-imports"), "--no-cache"], cwd=ROOT, check=True)


def test_only_the_driver_module_imports_the_driver():
    users = [
        path.name for path in (ROOT / "framelex").rglob("*.py") if re.search(r"(import|from) neo4j", path.read_text())
    ]

    assert users == ["driver.py"]


@pytest.mark.parametrize(
    ("arguments", "heavy"),
    [(["--help"], {"neo4j", "numpy", "lxml"}), (["query", "RETURN 1"], {"numpy", "torch", "networkx", "jinja2"})],
)
def test_a_command_imports_only_what_it_uses(server, arguments, heavy):
    script = f"import sys, framelex.cli as c; c.program({arguments}, standalone_mode=False); print(*sys.modules)"

    assert not heavy & set(subprocess.check_output([sys.executable, "-c", script], text=True).split())


def commands(group, words=()):
    for name, command in group.commands.items():
        if isinstance(command, click.Group):
            yield from commands(command, (*words, name))
        else:
            yield " ".join((*words, name)), command


@pytest.mark.parametrize(("name", "command"), list(commands(program)))
def test_every_command_and_option_is_documented(name, command):
    manual = (ROOT / "docs/commands.md").read_text()

    assert re.search(f"`{name}[ `]", manual)
    assert [
        option.opts[0]
        for option in command.params
        if option.opts[0][0] == "-" and not any(o in manual for o in option.opts)
    ] == []


def test_every_command_is_in_the_benchmark():
    timed = [f"{command} " for kind in WORKLOADS.values() for command in kind]

    assert [name for name, _ in commands(program) if not any(line.startswith(f"{name} ") for line in timed)] == []


def test_the_demo_runs_from_an_installed_wheel_in_its_own_database(home, lexicon, tmp_path):
    site = tmp_path / "site"
    subprocess.run([sys.executable, "-m", "pip", "install", "--quiet", "--no-deps", "--target", site, ROOT], check=True)
    port, _ = launch.free_ports((0, 0))
    environment = os.environ | {"PYTHONPATH": str(site), "NEO4J_URI": f"bolt://127.0.0.1:{port}"}

    def run(*arguments):
        return subprocess.check_output([sys.executable, *arguments], cwd=tmp_path, env=environment, text=True)

    assert run("-c", "import framelex; print(framelex.__file__)").startswith(str(site))
    printed = run("-m", "framelex", "demo")
    assert "model-labelled" in printed
    assert "--demo db stop" in printed
    assert "en:Commerce_buy" in run("-m", "framelex", "--demo", "show", "fr:Commerce_buy")
    assert not lexicon.resources()
    run("-m", "framelex", "--demo", "db", "stop")
    assert not LocalServer(home / "demo").running()
