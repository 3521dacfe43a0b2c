"""Train and evaluate frame models, and choose what to annotate."""

from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

import framelex
from framelex.commands.common import Output, force, given, output_format, pass_lexicon, say
from framelex.commands.tagging import encoder_without_model, model_option, tag
from framelex.models.frames.settings import RECIPES

if TYPE_CHECKING:
    from framelex.lexicon import Lexicon

_SUMMARY = ["resource", "language", "targets", "accuracy", "ambiguous", "withoutLexicon", "macroF1", "baseline"]


@click.group()
def frames() -> None:
    """Train and evaluate models that identify frames, and choose what to annotate."""


@frames.command()
@click.argument("resources", metavar="NAME...", nargs=-1, required=True)
@click.option("--save", metavar="MODEL", required=True, help="A name for the model, or a path for its folder.")
@click.option("--method", type=click.Choice(list(RECIPES)), default="default", show_default=True)
@click.option("--multilingual", is_flag=True, help="Make a model that also tags languages it was not trained on.")
@click.option("--encoder", metavar="MODEL", help="A Hugging Face model or a folder.  [default: RoBERTa or LaBSE]")
@click.option("--layer", type=int, help="The encoder's last layer to use.")
@click.option("--epochs", type=click.IntRange(1), help="Passes over the running text.  [default: the method's]")
@click.option("--rate", type=float, help="The encoder's learning rate.  [default: 5e-5]")
@click.option("--exemplars", type=click.FloatRange(0), help="Scales the number of exemplars.  [default: 2]")
@click.option("--limit", type=click.IntRange(1), help="Learn from at most this many annotations of a frame.")
@click.option("--shared-with", metavar="NAME", help="Learn only the frames that this resource has too.")
@click.option("--complete", metavar="NAME", multiple=True, help="Every target of this resource's text is annotated.")
@click.option("--seed", type=int, default=0, show_default=True, help="The seed of everything random.")
@force
@pass_lexicon
def train(lexicon: Lexicon, resources: tuple[str, ...], save: str, force: bool, **options: Any) -> None:
    """Train a model on the annotations of some resources. Run it again to go on after an interruption."""
    if result := framelex.train_frames(lexicon, resources, save, overwrite=force, **given(options)):
        about = result.about
        say([f"Learnt {result.frames:,} frames from {about['examples']:,} examples: {result.path}"])


@frames.command()
@click.argument("resources", metavar="NAME...", nargs=-1, required=True)
@model_option
@encoder_without_model
@click.option("--split", type=click.Choice(["test", "dev", "all"]), default="test", show_default=True)
@click.option("--by", type=click.Choice(["frame", "lu", "length", "confusion", "error"]), help="Show these instead.")
@click.option("--raw", is_flag=True, help="Tag the sentences as raw text, and give target and frame F1.")
@click.option("--no-save", is_flag=True, help="Write nothing into the graph.")
@output_format
@pass_lexicon
def evaluate(
    lexicon: Lexicon,
    resources: tuple[str, ...],
    by: str | None,
    raw: bool,
    no_save: bool,
    output: Output,
    **options: Any,
) -> None:
    """Measure a model on held-out annotations."""
    if raw and by:
        raise click.UsageError("--by does not go with --raw.")
    if raw:
        output.rows(framelex.evaluate_tagging(lexicon, resources, **options))
        return
    result = framelex.evaluate_frames(lexicon, resources, save=not no_save, **options)
    output.rows(result.by[by] if by else result.summary, None if by else _SUMMARY)


@frames.command()
@click.argument("source")
@click.argument("target", required=False)
@click.option("--budget", type=click.IntRange(1), help="The annotations to give out.  [default: 5000]")
@click.option("--cap", type=click.IntRange(1), help="The most annotations of one frame.  [default: 200]")
@click.option("--by", type=click.Choice(["frame", "lu"]), default="frame", show_default=True)
@click.option("--predictors", type=click.Choice(["monolingual", "crosslingual"]), help="[default: monolingual]")
@click.option("--unweighted", is_flag=True, help="Rank by the gain alone, however rare a frame is.")
@click.option("--fit-on", nargs=2, metavar="SOURCE TARGET", help="[default: fitted from English to Latvian]")
@click.option("--encoder", metavar="MODEL", help="[default: the one in use, or LaBSE]")
@click.option("--experiment", is_flag=True, help="Test the selection on the annotations that TARGET has.")
@click.option("--seeds", type=click.IntRange(1), help="How often the experiment runs.  [default: 5]")
@click.option(
    "--output",
    "-o",
    "path",
    type=click.Path(dir_okay=False, path_type=Path),
    help="A spreadsheet, or the experiment's page.",
)
@force
@output_format
@pass_lexicon
def select(lexicon: Lexicon, experiment: bool, path: Path | None, force: bool, output: Output, **options: Any) -> None:
    """List the frames of TARGET, or of a new language, that gain most from annotation, given those of SOURCE."""
    from framelex.reports import saving

    settings = given(options)
    if experiment and ("target" not in settings or settings.keys() & {"predictors", "unweighted"}):
        raise click.UsageError("--experiment needs a TARGET, and tries every way to rank by itself.")
    if "seeds" in settings and not experiment:
        raise click.UsageError("--seeds goes with --experiment.")
    if path:
        saving.check(path, (".html",) if experiment else saving.SHEETS, force)
    if experiment:
        from framelex.reports.experiment import html

        result = framelex.selection_experiment(lexicon, **settings)
        output.rows(result.curves)
        if path:
            saving.text(html(result), path)
    elif path:
        saving.sheet(framelex.select_frames(lexicon, **settings), path)
    else:
        rows = framelex.select_frames(lexicon, **settings)
        output.rows(rows, [name for name in rows.columns if name != "example"])
    if path:
        say([f"Wrote {path}"], err=True)


COMMANDS = [tag, frames]
