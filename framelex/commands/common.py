"""The options and the plumbing that commands share."""

import functools
import shutil
import sys
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from importlib import import_module
from typing import TYPE_CHECKING, Any

import click

import framelex

if TYPE_CHECKING:
    from framelex.cypher import Rows
    from framelex.lexicon import Lexicon
    from framelex.lexicon.editing.changes import Change

Command = Callable[..., None]


def in_demo() -> bool:
    return bool(click.get_current_context().find_root().params["demo"])


def connect() -> Lexicon:
    """The lexicon, which is closed when the command ends."""
    _import_driver_lightly()
    return click.get_current_context().with_resource(framelex.connect(demo=in_demo()))


def _import_driver_lightly() -> None:
    """The driver imports these only to accept their arrays, which no command sends. That is a quarter of a look-up."""
    hidden = [name for name in ("numpy", "pandas", "pyarrow") if name not in sys.modules]
    sys.modules.update(dict.fromkeys(hidden))  # type: ignore[arg-type]
    try:
        import_module("framelex.cypher.driver")
    finally:
        for name in hidden:
            del sys.modules[name]


def pass_lexicon(command: Command) -> Command:
    @functools.wraps(command)
    def connected(**options: Any) -> None:
        command(connect(), **options)

    return connected


def given(options: dict[str, Any]) -> dict[str, Any]:
    """The options that the user has set. The library has the defaults."""
    return {name: value for name, value in options.items() if value is not None and value is not False}


def terminal_width() -> int | None:
    """None where the output goes to a file or a program, which get lines that are not wrapped."""
    return shutil.get_terminal_size().columns if sys.stdout.isatty() else None


def say(lines: Iterable[str], *, err: bool = False) -> None:
    from framelex.reports.tables import harmless

    click.echo(harmless("\n".join(lines)), err=err)


@dataclass
class Output:
    format: str

    def rows(self, rows: Rows, brief: list[str] | None = None) -> None:
        """`brief` are the columns that a table shows, if not all."""
        from framelex.reports.tables import formatted

        if brief and self.format == "table":
            rows = type(rows)(brief, rows)
        # `color` keeps click from taking what looks like a colour code out of the data.
        if text := formatted(rows, self.format, terminal_width()):
            click.echo(text, color=True)


def format_option(*more: str) -> Callable[[Command], Command]:
    return click.option(
        "--format",
        "output",
        type=click.Choice(["table", "json", "csv", "tsv", *more], case_sensitive=False),
        default="table",
        show_default=True,
        callback=lambda _context, _option, value: Output(value),
        help="How to print the result.",
    )


output_format = format_option()
yes = click.option("--yes", "-y", is_flag=True, help="Do not ask first.")
force = click.option("--force", is_flag=True, help="Replace a file that is in the way.")


reason = click.option("--reason", "-m", metavar="TEXT", help="Why. It is kept in the history.")
dry_run = click.option("--dry-run", is_flag=True, help="Show what would change, and change nothing.")


def edit_options(command: Command) -> Command:
    return reason(dry_run(output_format(command)))


def tell(change: Change, output: Output, is_dry: bool = False) -> None:
    """Say what an edit has done, or in a dry run what it would do."""
    from framelex.reports import changes

    if output.format == "table":
        say(changes.lines(change, terminal_width(), is_dry))
    else:
        output.rows(changes.rows(change))


def confirm(question: str, given: bool) -> None:
    """Go on only if the user agrees."""
    if given:
        return
    if not sys.stdin.isatty():
        raise framelex.FramelexError(f"{question} There is no terminal to ask on: add --yes to go on.")
    click.confirm(question, abort=True, err=True)
