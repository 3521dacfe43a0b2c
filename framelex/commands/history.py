"""See what has changed, and take it back."""

from typing import TYPE_CHECKING, Any

import click

import framelex
from framelex.commands.common import Output, edit_options, output_format, pass_lexicon, say, tell, terminal_width

if TYPE_CHECKING:
    from framelex.lexicon import Lexicon

_SHOWN = 50


@click.command()
@click.argument("item", metavar="[KEY]", required=False)
@click.option("--author", metavar="NAME", help="Only this person's.")
@click.option("--since", metavar="DATE", help="From this day or moment on, as in 2027-01-31.")
@click.option("--until", metavar="DATE", help="Up to this day or moment.")
@click.option("--limit", type=click.IntRange(1), help=f"The most rows to print.  [default: {_SHOWN} in a table]")
@click.option("--change", "number", type=int, metavar="NUMBER", help="List all that one change did.")
@output_format
@pass_lexicon
def history(lexicon: Lexicon, number: int | None, limit: int | None, output: Output, **filters: Any) -> None:
    """List the changes to the lexicon, a resource or an item, the latest first."""
    from framelex.reports import changes

    if number is not None:
        if any(filters.values()):
            raise click.UsageError("--change takes no other filter.")
        change = lexicon.change(number)
        if output.format == "table":
            say([f"Change {number}: {change.summary}", *changes.listing(change.differences, terminal_width(), limit)])
        else:
            output.rows(changes.rows(change))
    elif output.format != "table":
        output.rows(lexicon.history(limit=limit, **filters))
    else:
        rows = lexicon.history(limit=limit or _SHOWN, **filters)
        for row in rows:
            row["time"] = f"{row['time']:%Y-%m-%d %H:%M}"
        optional = [name for name in ("reason", "undoneBy") if any(row[name] for row in rows)]
        output.rows(rows, brief=["change", "time", "author", "summary", *optional])
        if not limit and len(rows) == _SHOWN:
            say([f"These are the latest {_SHOWN}. --limit gives more."], err=True)


@click.command()
@click.argument("change", type=int, required=False)
@edit_options
@pass_lexicon
def undo(lexicon: Lexicon, change: int | None, output: Output, **options: Any) -> None:
    """Revert a change, or else your own last one."""
    tell(lexicon.undo(change, **options), output, options["dry_run"])


@click.command()
@click.argument("a")
@click.argument("b")
@click.option("--what", metavar="KIND", help='Only of these: frame, FE, LU, relation, "FE relation", "semantic type".')
@click.option("--change", type=click.Choice(["added", "removed", "renamed", "moved", "changed"]), help="Only these.")
@output_format
@pass_lexicon
def diff(lexicon: Lexicon, a: str, b: str, output: Output, **filters: str | None) -> None:
    """Compare two resources or releases, each in the lexicon or in files."""
    from framelex.reports import changes

    rows = framelex.diff(lexicon, a, b, **filters)
    if output.format == "table":
        say(changes.of_diff(rows, terminal_width()))
    else:
        output.rows(rows)


COMMANDS = [history, undo, diff]
