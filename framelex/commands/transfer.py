"""Resources in and out."""

from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

import framelex
from framelex.commands.common import (
    Output,
    confirm,
    connect,
    dry_run,
    force,
    output_format,
    pass_lexicon,
    reason,
    say,
    terminal_width,
    yes,
)
from framelex.errors import SourceError
from framelex.reports import summaries

if TYPE_CHECKING:
    from framelex.lexicon import Lexicon
    from framelex.records import Resource

_name = "The resource's name, which starts its keys."
_based_on = click.option("--based-on", metavar="NAME", help="The resource whose frame names it uses.")


def _columns(_context: click.Context, _option: click.Parameter, given: tuple[str, ...]) -> dict[str, str]:
    if any("=" not in pair for pair in given):
        raise click.BadParameter("write it as WHAT=HEADING, as in lu=expression.")
    return {what.strip().lower(): heading for what, _, heading in (pair.partition("=") for pair in given)}


@click.command("import")
@click.argument("path", type=click.Path(path_type=Path))
@click.option("--as", "name", required=True, metavar="NAME", help=_name)
@click.option("--lang", "language", metavar="CODE", help="Its language, as in en or pt-BR.")
@_based_on
@click.option("--add", "extend", is_flag=True, help="Add the files to a resource that exists.")
@click.option("--update", is_flag=True, help="Bring a new release over a resource, and keep the team's work.")
@click.option("--shrink", is_flag=True, help="Let an update take away more than half of a resource.")
@reason
@dry_run
@click.option("--format", metavar="FORMAT", help="The file format, where the content does not tell it.")
@click.option(
    "--column", "columns", multiple=True, metavar="WHAT=HEADING", callback=_columns, help="Map a table's column."
)
@click.option("--encoding", default="utf-8", show_default=True, help="The encoding of text files.")
@click.option("--title", help="The resource's full name.")
@click.option("--licence", help="Its licence.")
def import_(path: Path, extend: bool, update: bool, **options: Any) -> None:
    """Import a FrameNet from a file, a folder or a zip, all or nothing.

    The formats are framenet, framelex, salsa, fulltext, webanno, conll, jsonl, schemas, csv, tsv, xlsx and text.
    """
    of_update = {name: options.pop(name) for name in ("reason", "dry_run", "shrink")}
    if (update and extend) or (not update and any(of_update.values())):
        raise click.UsageError("--update does not go with --add, and only it takes --shrink, --reason and --dry-run.")
    if update:
        from framelex.reports import changes

        result = connect().update(framelex.read(path, **options), **of_update)
        say(changes.of_update(result, terminal_width(), of_update["dry_run"]))
    else:
        _add(lambda: framelex.read(path, **options), extend)


@click.command()
@click.argument("which", metavar="[NAME]", required=False)
@click.option("--as", "name", metavar="NAME", help=_name)
@_based_on
@output_format
def fetch(which: str | None, name: str | None, based_on: str | None, output: Output) -> None:
    """Download and import an open FrameNet. Alone, list them with their licences."""
    from framelex.cypher import Rows
    from framelex.loaders.published import PUBLISHED

    if which is None:
        columns = ["name", "language", "title", "licence", "url"]
        rows = [{"name": key, **entry._asdict()} for key, entry in PUBLISHED.items()]
        output.rows(Rows(columns, [{column: row[column] for column in columns} for row in rows]))
        return
    usual = PUBLISHED[which].based_on if which in PUBLISHED else None
    base = based_on or (usual if usual and usual in connect() else None)
    _add(lambda: framelex.fetch(which, name=name, based_on=base), extend=False)


def _add(read: Callable[[], Resource], extend: bool) -> None:
    try:
        resource = read()
        summary = connect().add(resource, extend=extend)
    except SourceError as error:
        error.add_note("Nothing was imported.")
        raise
    say(summaries.of_import(summary))


@click.command()
@click.argument("name")
@click.argument("path", type=click.Path(path_type=Path), required=False)
@click.option("--format", metavar="FORMAT", help="The file format.  [default: by the suffix, or framelex]")
@click.option("--table", metavar="TABLE", help="What a single CSV or TSV file holds.  [default: lus]")
@click.option("--resource", "-r", "resources", multiple=True, metavar="NAME", help="Put only these on the site.")
@force
@pass_lexicon
def export(
    lexicon: Lexicon, name: str, path: Path | None, resources: tuple[str, ...], force: bool, **options: Any
) -> None:
    """Write a resource to a file or a folder, or the whole lexicon as a site.

    The formats are framelex, framenet, salsa, webanno, conll, jsonl, schemas, csv, tsv, xlsx, rdf, graphml and vectors.

    With --format html, the entries of the site stand under the frames of NAME, which may be left out.
    """
    if (options["format"] or "").lower() == "html":
        from framelex.reports.site import export_site

        if options["table"] or (not path and name in lexicon):
            raise click.UsageError("A site takes a folder to write, and no --table.")
        first, path = (name, path) if path else (None, Path(name))
        count = export_site(lexicon, path, first=first, resources=resources, overwrite=force)
        shown = [row for row in lexicon.resources() if not resources or row["resource"] in (first, *resources)]
        say(summaries.of_site(count, path, shown))
        return
    if not path or resources:
        raise click.UsageError("Name one resource and a PATH. Only --format html does without, or takes --resource.")
    say(summaries.of_export(name, path, framelex.export(lexicon, name, path, overwrite=force, **options)))


@click.command()
@click.argument("name")
@yes
@pass_lexicon
def remove(lexicon: Lexicon, name: str, yes: bool) -> None:
    """Delete a resource with its corpus, links and scores."""
    size = lexicon.resource(name)
    held = f"{size['frames']:,} frames, {size['annotations']:,} annotations"
    if labels := lexicon.database.read("schemas/counts", resource=name)[0]["labels"]:
        held += f", {labels:,} labels of image schemas"
    confirm(f"Delete {name} with its {held} and all links? That cannot be undone.", yes)
    lexicon.remove(name)
    say([f"Removed {name}."])


COMMANDS = [import_, fetch, export, remove]
