"""Tag raw text."""

import sys
from collections import deque
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

import framelex
from framelex.commands import explaining
from framelex.commands.common import force, given, pass_lexicon, say
from framelex.models import processes

if TYPE_CHECKING:
    from framelex.lexicon import Lexicon

_FORMATS = ["text", "table", "jsonl", "json", "csv", "tsv", "html"]

model_option = click.option("--model", metavar="MODEL", help="One from `frames train`.  [default: the prototypes]")
encoder_without_model = click.option(
    "--encoder", metavar="MODEL", help="The prototypes' encoder.  [default: the one in use, or LaBSE]"
)


@click.command()
@click.argument("text", required=False)
@click.option(
    "--file", "paths", type=click.Path(path_type=Path), multiple=True, help="Text, a table, JSON Lines or a folder."
)
@click.option("--column", metavar="NAME", help="The column or field with the text.  [default: text]")
@click.option("--encoding", default="utf-8", show_default=True, help="The input's encoding.")
@click.option("--lang", "language", metavar="CODE", required=True, help="The text's language, such as de.")
@click.option("--frames", metavar="NAME", help="The resource whose frames are given.  [default: the language's]")
@model_option
@encoder_without_model
@click.option("--no-lexicon", is_flag=True, help="Let any word get any frame.")
@click.option("--top", type=click.IntRange(1), help="The frames to give for a target.  [default: 1]")
@click.option("--threshold", type=click.FloatRange(0, 1), help="How sure a target must be.  [default: 0.4]")
@click.option("--save", is_flag=True, help="Write the result into the graph, as Predictions.")
@click.option("--explain", is_flag=True, help="Show which words speak for and against each frame.")
@explaining.samples_option
@click.option("--seed", type=int, help="The seed of the explanations.  [default: 0]")
@click.option(
    "--output",
    "-o",
    "path",
    type=click.Path(dir_okay=False, path_type=Path),
    help="Write a file, and resume it if need be.",
)
@force
@click.option(
    "--format",
    "format_",
    type=click.Choice(_FORMATS, case_sensitive=False),
    help="[default: text on a terminal, else table]",
)
@pass_lexicon
def tag(
    lexicon: Lexicon,
    text: str | None,
    paths: tuple[Path, ...],
    column: str | None,
    encoding: str,
    no_lexicon: bool,
    explain: bool,
    path: Path | None,
    force: bool,
    format_: str | None,
    **options: Any,
) -> None:
    """Find the frames in TEXT, in files, or in standard input."""
    from framelex.loaders import codec
    from framelex.reports import saving, tagged

    if text not in (None, "-") and (paths or column):
        raise click.UsageError("Give TEXT, or --file and --column, not both.")
    if text is None and not paths and sys.stdin.isatty():
        raise click.UsageError("Give TEXT, or --file, or pipe text in.")
    encoding = codec(encoding)
    drawing = given({name: options.pop(name) for name in ("samples", "seed")})
    if drawing and not explain:
        raise click.UsageError("--samples and --seed go with --explain.")
    if explain and (format_ not in (None, *explaining.FORMATS) or processes.count() > 1):
        raise click.UsageError(f"--explain runs in one process, and its formats are {', '.join(explaining.FORMATS)}.")
    if path and explain:
        saving.check(path, (".html",), force)
    elif path:
        saving.check(
            path, (path.suffix.lower(),) if format_ else (".txt", *(f".{name}" for name in _FORMATS[2:])), force
        )
    tagger = framelex.Tagger(lexicon, use_lexicon=not no_lexicon, **given(options))
    if paths:
        tagging = tagger.files(paths, column=column, encoding=encoding)
    elif text in (None, "-"):
        tagging = tagger.standard_input(column=column, encoding=encoding)
    else:
        tagging = tagger.text(text or "")
    if explain:
        explaining.show("Why this frame?", tagger.explain(tagging, **drawing), format_ or "text", path)
    elif processes.rank():
        deque(tagging.chunks(0), maxlen=0)
    elif path:
        rows = tagged.write(tagging, path, format_ or path.suffix[1:].lower().replace("txt", "text"))
        say([f"Wrote {rows:,} rows to {path}"], err=True)
    else:
        terminal = sys.stdout.isatty()
        for part in tagged.stream(tagging, format_ or ("text" if terminal else "table"), terminal=terminal):
            click.echo(part, nl=False, color=True)
