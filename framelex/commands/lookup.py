"""Look things up."""

import json
import sys
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from framelex.commands.common import (
    Output,
    connect,
    force,
    format_option,
    output_format,
    pass_lexicon,
    say,
    terminal_width,
)

if TYPE_CHECKING:
    from framelex.lexicon import Lexicon


@click.command()
@click.argument("key")
@click.option("--all-languages", is_flag=True, help="Give one entry for the frame across every linked resource.")
@click.option("--output", "-o", "path", type=click.Path(dir_okay=False, path_type=Path), help="Write it as a page.")
@force
@format_option("html")
@pass_lexicon
def show(lexicon: Lexicon, key: str, all_languages: bool, path: Path | None, force: bool, output: Output) -> None:
    """Show a resource, frame, FE or LU, such as fn17:Commerce_buy/buy.v, or any item by its number."""
    from framelex.cypher import Rows
    from framelex.reports import entries

    if all_languages:
        _show_entry(lexicon.entry(key), path, force, output)
        return
    if path or output.format == "html":
        raise click.UsageError("Only the entry for all languages is written as a page: add --all-languages.")
    if ":" not in key and key in lexicon:
        size = lexicon.resource(key)
        output.rows(Rows(list(size), [size]))
        return
    if key.isdecimal():
        values = lexicon.values(key)
        listed = Rows.of([{"property": name, "value": value} for name, value in values.items()])
        output.rows(listed if output.format == "table" else Rows.of([values]))
        return
    entry = entries.describe(lexicon.item(key))
    if output.format == "table":
        say(entries.lines(entry, terminal_width()))
    else:
        output.rows(Rows(list(entry), [entry]) if output.format == "json" else entries.flat(entry))


def _show_entry(entry: dict[str, Any], path: Path | None, force: bool, output: Output) -> None:
    from framelex.cypher import Rows
    from framelex.reports import crosslingual

    if path and output.format not in ("table", "html"):
        raise click.UsageError(f"--output writes a page, and does not go with --format {output.format}.")
    if path:
        from framelex.reports import page

        page.save(path, crosslingual.html(entry), force)
        say([f"Wrote {path}"], err=True)
    elif output.format == "html":
        click.echo(crosslingual.html(entry).encode())
    elif output.format == "table":
        say(crosslingual.lines(entry, terminal_width()))
    else:
        output.rows(Rows(list(entry), [entry]) if output.format == "json" else crosslingual.flat(entry))


@click.command()
@click.argument("text", nargs=-1, required=True)
@click.option("--resource", "-r", metavar="NAME", help="Search this resource only.")
@click.option("--limit", type=click.IntRange(1), default=20, show_default=True, help="The most rows to print.")
@output_format
@pass_lexicon
def search(lexicon: Lexicon, text: tuple[str, ...], resource: str | None, limit: int, output: Output) -> None:
    """Find frames, LUs and FEs by words in their name or definition."""
    output.rows(lexicon.search(" ".join(text), resource=resource, limit=limit))


_pattern = click.option("--pattern", help='Only annotations with these roles, as in "Buyer.Ext Seller.PP[from]".')


@click.command()
@click.argument("key")
@_pattern
@click.option("--limit", type=click.IntRange(1), help="The most rows to print.")
@output_format
@pass_lexicon
def examples(lexicon: Lexicon, key: str, pattern: str | None, limit: int | None, output: Output) -> None:
    """List the annotated sentences of a frame, LU or FE, or with --pattern of a whole resource."""
    output.rows(lexicon.examples(key, pattern=pattern, limit=limit), brief=["id", "lu", "annotated"])


@click.command()
@click.argument("key")
@_pattern
@click.option("--by-role", is_flag=True, help="Count each role on its own, and not whole patterns.")
@output_format
@pass_lexicon
def valence(lexicon: Lexicon, key: str, pattern: str | None, by_role: bool, output: Output) -> None:
    """List the patterns of role, function and phrase type of a frame or LU."""
    output.rows(lexicon.valence(key, pattern=pattern, by_role=by_role))


def _parameters(_context: click.Context, _option: click.Parameter, given: tuple[str, ...]) -> dict[str, Any]:
    parameters = {}
    for name, equals, value in (pair.partition("=") for pair in given):
        if not equals:
            raise click.BadParameter(f'write "{name}" as name=value.')
        try:
            parameters[name] = json.loads(value, parse_constant=str)
        except ValueError:
            parameters[name] = value
    return parameters


@click.command()
@click.argument("cypher", required=False)
@click.option(
    "--param",
    "-p",
    "parameters",
    multiple=True,
    metavar="NAME=VALUE",
    callback=_parameters,
    help="A parameter. Its value is read as JSON if it is JSON, and otherwise as text.",
)
@click.option("--write", is_flag=True, help="Let the query change the graph.")
@click.option("--source", is_flag=True, help="Print a named query's Cypher, and do not run it.")
@output_format
def query(cypher: str | None, parameters: dict[str, Any], write: bool, source: bool, output: Output) -> None:
    """Run Cypher, or @NAME for a named query. Alone, list the named queries.

    With - for CYPHER, the query is read from standard input.
    """
    from framelex.cypher import catalogue, named

    if cypher is None:
        output.rows(catalogue())
    elif source:
        say([named(cypher.removeprefix("@")).cypher.rstrip()])
    else:
        output.rows(connect().query(sys.stdin.read() if cypher == "-" else cypher, parameters, write=write))


COMMANDS = [show, search, examples, valence, query]
