"""Resources in and out."""

from pathlib import Path
from typing import TYPE_CHECKING

import click

import framelex
from framelex.commands.common import confirm, connect, pass_lexicon, say, yes
from framelex.errors import SourceError
from framelex.reports import summaries

if TYPE_CHECKING:
    from framelex.lexicon import Lexicon


@click.command("import")
@click.argument("path", type=click.Path(path_type=Path))
@click.option("--as", "name", required=True, metavar="NAME", help="The resource's name, which starts its keys.")
@click.option("--lang", "language", metavar="CODE", help="Its language, as in en or pt-BR.")
@click.option("--title", help="Its full name.")
@click.option("--licence", help="Its licence.")
def import_(path: Path, name: str, language: str | None, title: str | None, licence: str | None) -> None:
    """Import a FrameNet from a folder or a zip, all or nothing."""
    try:
        resource = framelex.read(path, name=name, language=language, title=title, licence=licence)
        summary = connect().add(resource)
    except SourceError as error:
        error.add_note("Nothing was imported.")
        raise
    say(summaries.of_import(summary))


@click.command()
@click.argument("name")
@yes
@pass_lexicon
def remove(lexicon: "Lexicon", name: str, yes: bool) -> None:
    """Delete a resource with its corpus, links and scores."""
    size = lexicon.resource(name)
    confirm(
        f"Delete {name} with its {size['frames']:,} frames, {size['annotations']:,} annotations and all links?", yes
    )
    lexicon.remove(name)
    say([f"Removed {name}."])


COMMANDS = [import_, remove]
