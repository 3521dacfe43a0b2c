"""Frame paraphrases: list, add, check and find them."""

from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from framelex.commands.common import Output, connect, dry_run, output_format, pass_lexicon, reason, say, terminal_width
from framelex.errors import FramelexError
from framelex.records import POLARITIES

if TYPE_CHECKING:
    from framelex.lexicon import Lexicon

_PAIRS = 50


@click.group()
def paraphrase() -> None:
    """List, add, check and find paraphrases between frames."""


@paraphrase.command("list")
@click.argument("key", required=False)
@click.option("--origin", type=click.Choice(["editor", "thesis", "relation"]), help="Only those of this origin.")
@output_format
@pass_lexicon
def list_(lexicon: Lexicon, key: str | None, origin: str | None, output: Output) -> None:
    """List the paraphrases of a frame or a resource, or all. `add` reads the CSV again."""
    rows = lexicon.paraphrases(key, origin=origin)
    for row in rows if output.format != "json" else ():
        row |= {name: "; ".join(row[name]) for name in ("roles", "conditions", "languages")}
    brief = ["id", "from", "to", "via", "origin", "conditions", "languages", "roles" if ":" in (key or "") else ""]
    output.rows(rows, brief=[name for name in brief if name == "id" or any(row.get(name) for row in rows)])


@paraphrase.command()
@click.argument("start", metavar="FILE | FROM")
@click.argument("end", metavar="[TO]", required=False)
@click.option("--role", "roles", multiple=True, metavar="FE=FE", help="A role of FROM and the role of TO that it is.")
@click.option("--when", multiple=True, metavar="CONDITION", help="A side condition.")
@click.option("--via", metavar="FRAME", help="The helper frame of a paraphrase that is not minimal.")
@click.option(
    "--lang", "languages", multiple=True, metavar="CODE", help="A language that it holds for.  [default: all]"
)
@click.option("--source", help="Whom to credit.")
@click.option("--note", help="A remark, or an example.")
@click.option("--resource", "-r", metavar="NAME", help="The resource of frames that are written without one.")
@click.option("--encoding", default="utf-8", show_default=True, help="The encoding of FILE.")
@click.option("--replace", is_flag=True, help="Replace a paraphrase for the same frames and languages.")
@reason
@dry_run
def add(start: str, end: str | None, encoding: str, **fields: Any) -> None:
    """Add a paraphrase, or all that a TOML file or a table has.

    \b
    framelex paraphrase add fn17:Taking fn17:Theft --role Agent=Perpetrator --when "presence Source"

    \b
    A condition may end with its languages, as in "presence Prize in de, en":
      sentiment Label                         the filler has the polarity of the other predicate
      granularity Attribute + Value = Chosen  several roles make up one of the other frame
      presence Prize                          the role is overt
    """
    from framelex.jobs.paraphrases import adding

    options = {name: fields.pop(name) for name in ("resource", "replace", "reason", "dry_run")}
    if not end and (any(fields.values()) or (":" in start[2:] and not Path(start).exists())):
        raise click.UsageError("Name two frames, FROM and TO, or a file that holds whole paraphrases.")
    try:
        if end:
            added = adding.add_paraphrase(connect(), start, end, **options, **fields)
        else:
            added = adding.import_paraphrases(connect(), start, encoding=encoding, **options)
    except FramelexError as error:
        error.add_note("Nothing was added.")
        raise
    if options["dry_run"]:
        lines = [f"Would add {one}." for one in added.new] + [f"Would replace {one}." for one in added.replaced]
    else:
        lines = [f"Added {one}, number {one.id}." for one in added.new]
        lines += [f"Replaced {one}, number {one.id}." for one in added.replaced]
    say(lines + [f"The lexicon had {len(added.unchanged):,} of them already."] * bool(added.unchanged))


@paraphrase.command()
@click.argument("number", type=int)
@reason
@dry_run
@pass_lexicon
def remove(lexicon: Lexicon, number: int, **options: Any) -> None:
    """Delete a paraphrase, by the number that `list` gives."""
    say([f"{'Would remove' if options['dry_run'] else 'Removed'} {lexicon.remove_paraphrase(number, **options)}."])


@paraphrase.command()
@click.argument("names", metavar="[NAME]...", nargs=-1)
@output_format
@pass_lexicon
def derive(lexicon: Lexicon, names: tuple[str, ...], output: Output) -> None:
    """Add the thesis's paraphrases and those that relations license, as an import does."""
    output.rows(lexicon.derive_paraphrases(*names))


@paraphrase.command()
@click.argument("key")
@click.argument("value", type=click.Choice([*POLARITIES, "unset"], case_sensitive=False), required=False)
@output_format
@pass_lexicon
def polarity(lexicon: Lexicon, key: str, value: str | None, output: Output) -> None:
    """Show the polarity of an LU or of a frame's LUs, or set an LU's."""
    from framelex.jobs.paraphrases.polarity import polarities

    if value:
        lexicon.set_polarity(key, None if value == "unset" else value)
    output.rows(polarities(lexicon, key))


@paraphrase.command()
@click.argument("sentence")
@click.argument("other")
@click.option(
    "--lang",
    "languages",
    multiple=True,
    metavar="CODE",
    help="The language of both, or given twice of each.  [default: that of the frame's resource]",
)
@output_format
@pass_lexicon
def check(lexicon: Lexicon, sentence: str, other: str, languages: tuple[str, ...], output: Output) -> None:
    """Say whether OTHER paraphrases an annotated sentence: a second such sentence, a frame or an LU.

    \b
    framelex paraphrase check "[They]{Speaker} [called]{fn17:Labeling} [her]{Entity} [a saint]{Label}" \\
        fn17:Judgment_communication/praise.v
    """
    from framelex.jobs.paraphrases.checking import check_paraphrase
    from framelex.reports import verdicts

    rows = check_paraphrase(lexicon, sentence, other, languages=languages)
    if output.format == "table":
        say(verdicts.lines(rows, terminal_width()))
    else:
        output.rows(rows)


@paraphrase.command()
@click.argument("key")
@click.argument("other", required=False)
@click.option(
    "--verdict",
    type=click.Choice(["holds", "fails", "unknown", "all"]),
    default="holds",
    show_default=True,
    help="The sentences to list.",
)
@click.option("--count", is_flag=True, help="Count each paraphrase's verdicts, and list no sentences.")
@click.option("--propose", is_flag=True, help="Propose new pairs of frames for review.")
@click.option("--evaluate", is_flag=True, help="Measure how the proposals rank the thesis's minimal paraphrases.")
@click.option("--limit", type=click.IntRange(1), help=f"The most rows to print.  [default: all, or {_PAIRS} pairs]")
@output_format
@pass_lexicon
def find(
    lexicon: Lexicon, key: str, other: str | None, verdict: str, limit: int | None, output: Output, **modes: bool
) -> None:
    """List the sentences of a resource, frame or LU for which a paraphrase holds, or propose new pairs.

    With OTHER, a frame or an LU, only the paraphrases that lead to it are checked.
    """
    from framelex.jobs.paraphrases import finding

    if sum(modes.values()) > 1 or (other and (modes["propose"] or modes["evaluate"])):
        raise click.UsageError("Give one of --count, --propose and --evaluate. The last two take one KEY.")
    brief = None
    if modes["count"]:
        rows = finding.count_paraphrased(lexicon, key, other)
    elif modes["propose"] or modes["evaluate"]:
        from framelex.jobs.paraphrases import proposing

        job = proposing.propose_paraphrases if modes["propose"] else proposing.evaluate_proposals
        rows, limit = job(lexicon, key), limit or _PAIRS
    else:
        rows = finding.find_paraphrased(lexicon, key, other, verdict=None if verdict == "all" else verdict, limit=limit)
        brief = ["verdict"] * (verdict == "all") + ["lu", "to", "sentence", "reason"]
    del rows[limit or len(rows) :]
    output.rows(rows, brief)


COMMANDS = [paraphrase]
