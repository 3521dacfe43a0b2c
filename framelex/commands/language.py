"""Start a language, and fill its lexicon from a corpus."""

from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

import framelex
from framelex.commands import annotating
from framelex.commands.common import Command, Output, given, output_format, pass_lexicon, reason, say, terminal_width
from framelex.commands.tagging import encoder_without_model, model_option
from framelex.reports import summaries

if TYPE_CHECKING:
    from framelex.lexicon import Lexicon

_frames = click.option(
    "--frames", metavar="NAME", help="The resource whose frames are given.  [default: the language's]"
)


def _reading(command: Command) -> Command:
    language = click.option("--lang", "language", metavar="CODE", help="The language, such as sv.")
    corpus = click.option("--corpus", multiple=True, metavar="NAME", help="Read only this resource's sentences.")
    return language(corpus(model_option(encoder_without_model(command))))


def _word_list(command: Command) -> Command:
    path = click.option("--file", "path", type=click.Path(path_type=Path), help="Words, one a line, or a table.")
    column = click.option("--column", metavar="NAME", help="The table's column.  [default: word, lemma or the first]")
    encoding = click.option("--encoding", default="utf-8", show_default=True, help="The file's encoding.")
    return path(column(encoding(command)))


def _words(path: Path | None, column: str | None, encoding: str) -> list[str] | None:
    from framelex.loaders import word_lists

    if column and not path:
        raise click.UsageError("--column goes with --file.")
    return word_lists.read(path, column=column, encoding=encoding) if path else None


@click.command()
@click.argument("name")
@click.option("--lang", "language", metavar="CODE", required=True, help="Its language, as in sv or pt-BR.")
@click.option("--from", "source", metavar="NAME", required=True, help="The resource whose frames it starts with.")
@click.option("--frame", "frames", multiple=True, metavar="FRAME", help="Take only these frames.")
@click.option("--add", "extend", is_flag=True, help="Give a resource that exists the frames that it lacks.")
@click.option("--title", help="The resource's full name.")
@pass_lexicon
def new(lexicon: Lexicon, frames: tuple[str, ...], **options: Any) -> None:
    """Start a resource from another's frames, linked to them."""
    say(summaries.of_start(framelex.new_resource(lexicon, frames=frames or None, **options), options["source"]))


@click.command()
@click.argument("word")
@_reading
@_frames
@click.option("--limit", type=click.IntRange(1), default=100, show_default=True, help="The most lines to show.")
@click.option("--unannotated", is_flag=True, help="Leave out what is annotated already.")
@click.option(
    "--sort", type=click.Choice(["corpus", "left", "right", "form", "frame"]), default="corpus", help="The order."
)
@click.option("--no-frames", is_flag=True, help="Offer no frames, which needs no encoder.")
@click.option("--annotate", is_flag=True, help="Go through the unannotated lines, and annotate them.")
@reason
@output_format
@pass_lexicon
def concordance(
    lexicon: Lexicon,
    word: str,
    limit: int,
    unannotated: bool,
    sort: str,
    no_frames: bool,
    annotate: bool,
    reason: str | None,
    output: Output,
    **options: Any,
) -> None:
    """Show the occurrences of a lemma or an LU, each with its likely frame, or annotate them."""
    from framelex.jobs.language.concordance import Concordance
    from framelex.reports.concordance import lines

    if annotate and (no_frames or sort != "corpus" or output.format != "table"):
        raise click.UsageError("--annotate takes no --no-frames, --sort or --format.")
    found = Concordance(lexicon, word, **given(options))
    if annotate:
        found.check_writable()
        annotating.walk(lexicon, found, found.hits(limit, unannotated=True), reason)
        return
    rows = found.rows(found.hits(limit, unannotated), offer=not no_frames, sort=sort)
    if output.format != "table":
        output.rows(rows)
    elif rows:
        say(lines(rows, terminal_width()))


@click.group()
def suggest() -> None:
    """Propose frames for a word, or LUs for a frame."""


@suggest.command("frames")
@click.argument("words", metavar="[WORD]...", nargs=-1)
@_word_list
@_reading
@_frames
@click.option("--top", type=click.IntRange(1), default=5, show_default=True, help="The frames to give for a word.")
@click.option("--sentences", type=click.IntRange(0), help="The most sentences to read for a word.  [default: 20]")
@output_format
@pass_lexicon
def suggest_frames(
    lexicon: Lexicon,
    words: tuple[str, ...],
    path: Path | None,
    column: str | None,
    encoding: str,
    output: Output,
    **options: Any,
) -> None:
    """Propose frames for each WORD, which is a lemma, or an LU's name such as köpa.v."""
    if not words and not path:
        raise click.UsageError("Give a WORD, or a list of them with --file.")
    rows = framelex.suggest_frames(lexicon, [*words, *(_words(path, column, encoding) or ())], **given(options))
    optional = [name for name in ("listed", "example") if any(row[name] for row in rows)]
    output.rows(rows, ["word", "rank", "frame", "score", "like", *optional])


@suggest.command("lus")
@click.argument("frame")
@_word_list
@_reading
@click.option("--limit", type=click.IntRange(1), default=20, show_default=True, help="The LUs to propose.")
@click.option(
    "--examples", type=click.IntRange(0), default=2, show_default=True, help="The sentences to give for each."
)
@output_format
@pass_lexicon
def suggest_lus(
    lexicon: Lexicon, frame: str, path: Path | None, column: str | None, encoding: str, output: Output, **options: Any
) -> None:
    """Propose LUs for the frame with the key FRAME, from the corpus or from a word list."""
    rows = framelex.suggest_lus(lexicon, frame, _words(path, column, encoding), **given(options))
    optional = ["sentences", "examples"] if any(row["examples"] for row in rows) else []
    output.rows(rows, ["word", "pos", "score", "like", *optional])


COMMANDS = [new, concordance, suggest]
