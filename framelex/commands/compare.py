"""Compare the frames of two resources."""

import sys
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

import framelex
from framelex.commands.common import Output, confirm, force, output_format, pass_lexicon, say, terminal_width, yes
from framelex.errors import EncoderChangeError
from framelex.reports import summaries

if TYPE_CHECKING:
    from framelex.lexicon import Lexicon


@click.command()
@click.argument("a")
@click.argument("b")
@click.option(
    "--encoder", metavar="MODEL", help="A Hugging Face model or a folder.  [default: the one in use, or LaBSE]"
)
@click.option("--layer", type=int, help="The layer that the vectors come from.  [default: 9 of 12]")
@click.option("--sample", type=click.IntRange(1), help="The examples to take of each frame.  [default: 50]")
@click.option("--all", "everything", is_flag=True, help="Take every example.")
@click.option("--seed", type=int, default=0, show_default=True, help="The seed of the sample.")
@yes
@pass_lexicon
def align(lexicon: "Lexicon", a: str, b: str, sample: int | None, everything: bool, yes: bool, **settings: Any) -> None:
    """Link two resources, score the links, and propose candidates in A for B's frames."""
    if sample or everything:
        settings["sample"] = None if everything else sample
    try:
        alignment = framelex.align(lexicon, a, b, replace_encoder=yes, **settings)
    except EncoderChangeError as error:
        if not sys.stdin.isatty():
            raise
        confirm(f"{error.consequence} Go on?", False)
        alignment = framelex.align(lexicon, a, b, replace_encoder=True, **settings)
    say(summaries.of_alignment(alignment))


@click.command()
@click.argument("a")
@click.argument("b")
@click.option("--output", "-o", "path", type=click.Path(dir_okay=False, path_type=Path), help="Write an HTML page.")
@force
@output_format
@pass_lexicon
def report(lexicon: "Lexicon", a: str, b: str, path: Path | None, force: bool, output: Output) -> None:
    """Report how comparable the frames of B are with those of A."""
    result = framelex.report(lexicon, a, b)
    if path:
        result.save(path, overwrite=force)
        say([f"Wrote {path}"], err=True)
    elif output.format == "table":
        say([result.text(terminal_width())])
    else:
        output.rows(result.rows())


COMMANDS = [align, report]
