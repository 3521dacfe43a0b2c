"""The `framelex` command, and the one place that turns an error into a message and an exit code."""

import atexit
import errno
import gc
import logging
import os
import sys
from collections.abc import Sequence
from contextlib import suppress
from typing import Any

import click

from framelex.commands import (
    checking,
    compare,
    editing,
    frames,
    history,
    language,
    lookup,
    paraphrase,
    review,
    schemas,
    start,
    transfer,
)
from framelex.commands.common import say
from framelex.errors import FramelexError, place

FAMILIES: dict[str, Sequence[click.Command]] = {
    "Start": start.COMMANDS,
    "In and out": transfer.COMMANDS,
    "Look up": lookup.COMMANDS,
    "Compare": compare.COMMANDS,
    "Frames in text": frames.COMMANDS,
    "A new language": language.COMMANDS,
    "Paraphrase": paraphrase.COMMANDS,
    "Image schemas": schemas.COMMANDS,
    "Edit": editing.COMMANDS,
    "Maintain": [*history.COMMANDS, *review.COMMANDS, *checking.COMMANDS],
}


class Program(click.Group):
    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except click.ClickException, click.Abort, click.exceptions.Exit:
            raise
        except KeyboardInterrupt:
            if ctx.params["debug"]:
                raise
            say(["Interrupted. Nothing is left half written."], err=True)
            ctx.exit(130)
        except Exception as error:
            # click ends quietly on a closed pipe.
            if ctx.params["debug"] or getattr(error, "errno", None) == errno.EPIPE:
                raise
            say([f"Error: {_message(error)}", *getattr(error, "__notes__", [])], err=True)
            ctx.exit(1)

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        for family, commands in FAMILIES.items():
            with formatter.section(family):
                formatter.write_dl([(f"{command.name:<10}", command.get_short_help_str(100)) for command in commands])


def _message(error: Exception) -> str:
    if isinstance(error, FramelexError):
        return str(error)
    if isinstance(error, OSError) and error.strerror:
        return f"{place(str(error.filename))}: {error.strerror}." if error.filename else f"{error.strerror}."
    return f"{type(error).__name__}: {error}\nThis is a fault in framelex. `framelex --debug …` shows where it lies."


@click.group(
    cls=Program,
    commands=[command for commands in FAMILIES.values() for command in commands],
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 110},
)
@click.option("--demo", is_flag=True, help="Work on the demo's database.")
@click.option("--debug", is_flag=True, help="Show the traceback of an error.")
@click.version_option(package_name="framelex")
def program(demo: bool, debug: bool) -> None:
    """The FrameNets of many languages in one Neo4j graph.

    Commands work on the server that NEO4J_URI names, and without it on a local one that starts by itself.
    """


def _leave(status: int) -> None:
    """After the libraries' exit handlers, skip the freeing of every object, which takes seconds once torch is there."""
    with suppress(OSError):
        sys.stdout.flush()
    os._exit(status)


def main() -> None:
    # The driver logs each retry. framelex reports the outcome.
    logging.getLogger("neo4j").addHandler(logging.NullHandler())
    # Imports make many objects and no garbage.
    gc.set_threshold(100_000)
    status = 1
    atexit.register(lambda: _leave(status))
    try:
        program(prog_name="framelex")
    except SystemExit as end:
        status = int(end.code or 0)
    except OSError as error:
        # --help and --version print before any command runs.
        if "--debug" in sys.argv:
            raise
        say([f"Error: {_message(error)}"], err=True)
