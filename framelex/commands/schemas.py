"""Image schemas."""

import sys
from collections.abc import Callable, Iterator
from functools import reduce
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

import framelex
from framelex.commands import explaining
from framelex.commands.common import Command, Output, connect, force, format_option, given, in_demo, output_format, say
from framelex.models.schemas.settings import RECIPES, USUAL_NAME

if TYPE_CHECKING:
    from framelex.loaders.texts import Piece

_SUMMARY = ["language", "zeroShot", "sentences", "accuracy", "newMetaphors", "baseline", "macroF1", "weightedF1"]
_TABLES = ["schema", "confusion", "curve", "beyond", "error"]


def _together(*options: Callable[[Command], Command]) -> Callable[[Command], Command]:
    def add(command: Command) -> Command:
        return reduce(lambda inner, option: option(inner), reversed(options), command)

    return add


def _named(_context: click.Context, _option: click.Parameter, name: str | None) -> str:
    """The demo's model does not take the place of the user's own."""
    return name or (f"demo-{USUAL_NAME}" if in_demo() else USUAL_NAME)


_model = click.option("--model", metavar="MODEL", callback=_named, help="One from `schemas train`.  [default: schemas]")
_seed = click.option("--seed", type=click.IntRange(0), help="The seed of everything random.  [default: 0]")
_page = click.option("--output", "-o", "path", type=click.Path(dir_okay=False, path_type=Path), help="Write a page.")
_always = click.option("--always", is_flag=True, help="Always give a schema, and never NONE.")
_recipe = _together(
    click.argument("resources", metavar="NAME...", nargs=-1, required=True),
    click.option("--method", type=click.Choice(list(RECIPES)), help="[default: default]"),
    click.option("--schema", "schemas", metavar="NAME", multiple=True, help='A class to learn, or "all".'),
    click.option("--lang", "languages", metavar="CODE", multiple=True, help="A language to learn from."),
    click.option("--encoder", metavar="MODEL", help="A Hugging Face model or a folder.  [default: the method's]"),
    click.option("--layer", type=int, help="The first encoder's last layer to use."),
    click.option("--partner", metavar="MODEL", help="The second encoder.  [default: LaBSE]"),
    click.option("--epochs", type=click.IntRange(1), help="Passes over the sentences.  [default: the method's]"),
    click.option("--rate", type=float, help="The encoders' learning rate.  [default: the method's]"),
    _seed,
)
_input = _together(
    click.argument("text", required=False),
    click.option("--resource", metavar="NAME", help="Take the sentences of this resource."),
    click.option("--file", "paths", type=click.Path(path_type=Path), multiple=True, help="As for `tag`."),
    click.option("--column", metavar="NAME", help="The column or field with the text.  [default: text]"),
    click.option("--encoding", default="utf-8", show_default=True, help="The input's encoding."),
    click.option("--lang", "language", metavar="CODE", help="The text's language, or the resource's to take."),
)


@click.group()
def schemas() -> None:
    """Find image schemas in text, explain them, and ground the frames in them."""


@schemas.command()
@_recipe
@click.option("--save", metavar="MODEL", callback=_named, help="A name for the model, or a path.  [default: schemas]")
@click.option("--all", "everything", is_flag=True, help="Learn from every sentence, and keep none for testing.")
@force
def train(force: bool, **options: Any) -> None:
    """Train a model on labelled sentences. Run it again to go on after an interruption."""
    if result := framelex.train_schemas(connect(), overwrite=force, **_for_demo(given(options))):
        about = result.about
        say([f"Learnt {len(about['schemas'])} image schemas from {about['examples']:,} sentences: {result.path}"])


@schemas.command()
@_recipe
@click.option("--model", metavar="MODEL", help="Test this model, instead of training one for each split.")
@click.option("--splits", type=click.IntRange(1, 5), help="How many of the five splits to run.  [default: 5]")
@click.option("--random-only", is_flag=True, help="Leave out the splits by metaphor, which halves the time.")
@click.option("--curve", "curve_splits", type=click.IntRange(1, 5), help="Train for the learning curve on N splits.")
@click.option("--by", type=click.Choice(_TABLES), help="Show this table instead of the summary.")
@click.option("--clusters", is_flag=True, help="Measure the unsupervised baseline instead.")
@click.option("--parser", metavar="PIPELINE", help="The baseline's spaCy pipeline.  [default: en_core_web_md]")
@click.option("--grounding", metavar="NAME", help="Check the grounding of this FrameNet against chance instead.")
@_page
@force
@output_format
def evaluate(force: bool, output: Output, **options: Any) -> None:
    """Cross-validate a method, or test a model."""
    from framelex.reports import saving

    settings = {name: value for name, value in given(options).items() if value != ()}
    if settings.pop("clusters", False):
        _only(settings, "--clusters", "schemas", "languages", "parser", "seed")
        language, *more = settings.pop("languages", ["en"])
        if more:
            raise click.UsageError("--clusters takes one language.")
        output.rows(framelex.cluster_schemas(connect(), language=language, **settings))
    elif "parser" in settings:
        raise click.UsageError("--parser goes with --clusters.")
    elif framenet := settings.pop("grounding", None):
        _only(settings, "--grounding", "schemas", "languages", *vars(RECIPES["default"]))
        check = framelex.check_grounding(connect(), framenet=framenet, **settings)
        _tables(output, {"frames": check.frames, "summary": check.summary})
    else:
        from framelex.reports.schemas import html

        path, by, by_metaphor = settings.pop("path", None), settings.pop("by", None), not settings.pop("random_only", 0)
        if path:
            saving.check(path, (".html",), force)
        is_bare = settings.get("method") == "paper" and "curve_splits" not in settings
        if by == "curve" and ("model" in settings or is_bare):
            raise click.UsageError("A trained model has no learning curve, and that of --method paper needs --curve N.")
        result = framelex.evaluate_schemas(
            connect(), by_metaphor=by_metaphor, curve=bool(path) or by == "curve", **_for_demo(settings)
        )
        output.rows(result.by[by] if by else result.summary, None if by else _SUMMARY)
        if path:
            saving.text(html(result), path)
            say([f"Wrote {path}"], err=True)


@schemas.command()
@_input
@_model
@click.option("--threshold", type=click.FloatRange(0, 1), help="How sure a further schema must be.  [default: 0.2]")
@_always
@format_option("jsonl")
def classify(model: str, threshold: float | None, always: bool, output: Output, **source: Any) -> None:
    """Give the image schemas of each sentence of TEXT, files, standard input or a resource."""
    from framelex.jobs.schemas.classifying import COLUMNS
    from framelex.reports import tables

    pieces = (piece for _, piece in _sentences(**source))
    chunks = framelex.SchemaClassifier(model, **given({"threshold": threshold, "always": always})).stream(pieces)
    for part in tables.streamed(chunks, COLUMNS, output.format, ["file", "row", "schema", "score", "text"]):
        click.echo(part, nl=False, color=True)


@schemas.command()
@_input
@_model
@_always
@explaining.samples_option
@click.option("--limit", type=click.IntRange(1), help="A corpus's sentences for each language.  [default: 100]")
@click.option("--top", type=click.IntRange(1), help="A corpus's words for each class.  [default: 10]")
@click.option("--picks", type=click.IntRange(0), help="A corpus's telling examples for each language.  [default: 5]")
@_seed
@_page
@force
@format_option("html")
def explain(model: str, always: bool, path: Path | None, force: bool, output: Output, **options: Any) -> None:
    """Weigh the words of TEXT for and against each schema, or find the top words of files or a resource."""
    from framelex.reports import saving

    settings = given({name: options.pop(name) for name in ("samples", "seed", "limit", "top", "picks")})
    if path:
        saving.check(path, (".html",), force)
    sentences, classifier = _sentences(**options), framelex.SchemaClassifier(model, always=always)
    if options["resource"] or options["paths"]:
        survey = classifier.survey(((language, piece.text) for language, piece in sentences), **settings)
        explaining.show("The words of each image schema", (one for _, one in survey.picks), output.format, path, survey)
    else:
        _only(settings, "A single text", "samples", "seed")
        explanations = (classifier.explain(piece.text, **settings) for _, piece in sentences)
        explaining.show("Why this image schema?", explanations, output.format, path)


@schemas.command()
@click.argument("resource", metavar="NAME")
@_model
@click.option("--frame", "frames", metavar="FRAME", multiple=True, help="Ground only these frames.")
@click.option("--sample", type=click.IntRange(1), help="The examples to take of each frame.  [default: 20]")
@click.option("--all", "everything", is_flag=True, help="Take every example.")
@_seed
@output_format
def ground(everything: bool, output: Output, **options: Any) -> None:
    """Classify a resource's annotations, and write GROUNDED_IN edges from its frames and LUs."""
    if everything and options["sample"]:
        raise click.UsageError("Give --sample or --all, not both.")
    settings: dict[str, Any] = given(options) | ({"sample": None} if everything else {})
    result = framelex.ground(connect(), **settings)
    say([f"Read {result.examples:,} examples of {result.frames:,} frames and {result.lus:,} LUs."], err=True)
    output.rows(result.schemas)


def _for_demo(settings: dict[str, Any]) -> dict[str, Any]:
    """The demo downloads no encoder but its own small one."""
    from framelex.embeddings.checkpoint import SMALL_MODEL

    is_small = in_demo() and settings.get("method") != "paper" and "model" not in settings
    return {"encoder": SMALL_MODEL, "partner": SMALL_MODEL} | settings if is_small else settings


def _only(settings: dict[str, Any], mode: str, *allowed: str) -> None:
    for option in click.get_current_context().command.params:
        if option.name in settings and option.name not in ("resources", *allowed):
            raise click.UsageError(f"{mode} does not go with {option.opts[0]}.")


def _tables(output: Output, parts: dict[str, Any]) -> None:
    from framelex.reports import tables

    for number, rows in enumerate(parts.values() if output.format == "table" else [tables.stacked(parts, "table")]):
        click.echo(nl=bool(number))
        output.rows(rows)


def _sentences(
    text: str | None,
    resource: str | None,
    paths: tuple[Path, ...],
    column: str | None,
    encoding: str,
    language: str | None,
) -> Iterator[tuple[str, Piece]]:
    """Each sentence of the input, with its language."""
    from framelex import loaders
    from framelex.jobs.schemas.classifying import sentences_of
    from framelex.loaders import texts
    from framelex.spelling import primary

    sources = (text is not None) + bool(resource) + bool(paths)
    if sources > 1 or (not sources and sys.stdin.isatty()) or (column and (resource or text not in (None, "-"))):
        raise click.UsageError(
            "Give one of TEXT, --resource and --file, or pipe text in. --column is for the last two."
        )
    code, encoding = primary(language or "en"), loaders.codec(encoding)
    if resource:
        return iter(sentences_of(connect(), resource, language))
    if paths:
        pieces = texts.from_files(paths, code, column, encoding)
    elif text in (None, "-"):
        pieces = texts.from_standard_input(code, column, encoding)
    else:
        pieces = texts.from_text(text or "", code)
    return ((code if language else "und", piece) for piece in pieces)


COMMANDS = [schemas]
