"""Compare the frames of two resources."""

import sys
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

import framelex
from framelex.commands.common import (
    Output,
    confirm,
    force,
    given,
    output_format,
    pass_lexicon,
    say,
    terminal_width,
    yes,
)
from framelex.errors import EncoderChangeError
from framelex.reports import summaries

if TYPE_CHECKING:
    from framelex.lexicon import Lexicon


_encoder = click.option(
    "--encoder", metavar="MODEL", help="A Hugging Face model or a folder.  [default: the one in use, or LaBSE]"
)
_layer = click.option("--layer", type=int, help="The layer that the vectors come from.  [default: 9 of 12]")
_sample = click.option("--sample", type=click.IntRange(1), help="The examples to take of each frame.  [default: 50]")
_seed = click.option("--seed", type=int, default=0, show_default=True, help="The seed of everything random.")
_dictionary = click.option("--dictionary", type=click.Path(path_type=Path), help="Between the languages of A and B.")


def _asking_before_a_new_encoder[T](job: Callable[[bool], T], allowed: bool) -> T:
    try:
        return job(allowed)
    except EncoderChangeError as error:
        if not sys.stdin.isatty():
            raise
        confirm(f"{error.consequence} Go on?", False)
        return job(True)


@click.command()
@click.argument("a")
@click.argument("b")
@click.option("--method", type=click.Choice(["contextual", "word2vec"]), default="contextual", show_default=True)
@_encoder
@_layer
@_sample
@click.option("--all", "everything", is_flag=True, help="Take every example.")
@_dictionary
@click.option("--tune", is_flag=True, help="Choose word2vec's settings by the LU centroid check.")
@_seed
@yes
@output_format
@pass_lexicon
def align(lexicon: Lexicon, a: str, b: str, method: str, yes: bool, output: Output, **options: Any) -> None:
    """Link two resources, score the links, and propose candidates in A for the items of B."""
    settings = given(options)
    for name in settings.keys() & (
        {"dictionary", "tune"} if method == "contextual" else {"encoder", "layer", "sample"}
    ):
        raise click.UsageError(f"--{name} does not go with --method {method}.")
    if method == "word2vec":
        result = framelex.align_word2vec(lexicon, a, b, **settings)
        output.rows(result.checks)
        say([f"Scored {result.scored:,} links, with a map fitted on {result.seeds:,} pairs of words."], err=True)
        return
    if settings.pop("everything", False):
        settings["sample"] = None
    alignment = _asking_before_a_new_encoder(
        lambda allowed: framelex.align(lexicon, a, b, replace_encoder=allowed, **settings), yes
    )
    say(summaries.of_alignment(alignment), err=output.format != "table")
    if output.format != "table":
        output.rows(lexicon.query("@links", a=a, b=b))


@click.command()
@click.argument("a")
@click.argument("b")
@click.option("--output", "-o", "path", type=click.Path(dir_okay=False, path_type=Path), help="Write an HTML page.")
@force
@output_format
@pass_lexicon
def report(lexicon: Lexicon, a: str, b: str, path: Path | None, force: bool, output: Output) -> None:
    """Report how comparable the frames of B are with those of A."""
    result = framelex.report(lexicon, a, b)
    if path:
        result.save(path, overwrite=force)
        say([f"Wrote {path}"], err=True)
    elif output.format == "table":
        say([result.text(terminal_width())])
    else:
        output.rows(result.rows())


@click.command()
@click.argument("a")
@click.argument("b")
@_dictionary
@_encoder
@_layer
@_sample
@_seed
@output_format
@pass_lexicon
def evaluate(lexicon: Lexicon, a: str, b: str, output: Output, **options: Any) -> None:
    """Measure the candidates blind: from only the LUs and sentences of B."""
    output.rows(framelex.evaluate(lexicon, a, b, **given(options)))


@click.command()
@click.argument("key")
@click.option("--resource", "-r", metavar="NAME", help="Look in this resource only.")
@click.option("--limit", type=click.IntRange(1, 10_000), default=10, show_default=True, help="The most rows to print.")
@output_format
@pass_lexicon
def neighbours(lexicon: Lexicon, key: str, resource: str | None, limit: int, output: Output) -> None:
    """List the frames or LUs that are used most like this one, in any language."""
    output.rows(lexicon.neighbours(key, resource=resource, limit=limit))


@click.command()
@click.argument("a")
@click.argument("b")
@click.argument("pairs", type=click.Path(path_type=Path))
@_encoder
@yes
@output_format
@pass_lexicon
def parallel(lexicon: Lexicon, a: str, b: str, pairs: Path, encoder: str | None, yes: bool, output: Output) -> None:
    """Align the annotations of translated sentences, and list the shifts of frame.

    Each row of the table PAIRS names a sentence of A and its translation in B, by source ID or by text.
    """
    result = _asking_before_a_new_encoder(
        lambda allowed: framelex.parallel(lexicon, a, b, pairs, encoder=encoder, replace_encoder=allowed), yes
    )
    say(summaries.of_parallel(result), err=output.format != "table")
    output.rows(result.shifts)


COMMANDS = [align, report, evaluate, neighbours, parallel]
