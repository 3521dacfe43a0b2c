"""Decide on the models' proposals, and edit in spreadsheets."""

import sys
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

import framelex
from framelex.commands.common import Output, confirm, edit_options, force, pass_lexicon, say, tell, terminal_width, yes
from framelex.errors import FramelexError

if TYPE_CHECKING:
    from framelex.cypher import Rows
    from framelex.lexicon import Lexicon
    from framelex.lexicon.editing.outcome import Outcome

_LIMIT = 100
_file = click.Path(dir_okay=False, path_type=Path)
_encoding = click.option("--encoding", default="utf-8", show_default=True, help="The encoding of a CSV or TSV file.")


def _bring_back(apply: Callable[..., Outcome], yes: bool, output: Output, dry_run: bool) -> None:
    """Show the changes, ask, and make them. Conflicts end with exit code 1."""
    from framelex.reports import changes

    try:
        outcome = apply(dry_run=dry_run or not yes)
        if outcome.change and not (yes or dry_run):
            say(changes.preview(outcome, terminal_width()), err=True)
            confirm("Make these changes?", given=False)
            outcome = apply(preview=outcome.change)
    except FramelexError as error:
        error.add_note("Nothing was changed.")
        raise
    if outcome.change or not outcome.conflicts or output.format != "table":
        tell(outcome.change, output, dry_run)
    if outcome.conflicts:
        say(changes.of_conflicts(outcome.conflicts, terminal_width()), err=True)
        click.get_current_context().exit(1)


@click.group()
def sheet() -> None:
    """Edit part of the lexicon in Excel or LibreOffice."""


@sheet.command()
@click.argument("keys", metavar="KEY...", nargs=-1, required=True)
@click.option("--output", "-o", "path", type=_file, required=True, help="The xlsx, CSV or TSV file to write.")
@click.option("--table", "tables", multiple=True, metavar="TABLE", help="Only frames, fes, lus or annotations.")
@force
@pass_lexicon
def export(lexicon: Lexicon, keys: tuple[str, ...], path: Path, tables: tuple[str, ...], force: bool) -> None:
    """Write resources, frames or LUs as a spreadsheet to edit."""
    counts = framelex.export_sheet(lexicon, keys, path, tables=tables, overwrite=force)
    say(
        [
            f"Wrote {path}: {', '.join(f'{count:,} {name}' for name, count in counts.items())}.",
            "Change cells, add rows, or put an x under delete. Then bring it back with `framelex sheet apply`.",
        ]
    )


@sheet.command()
@click.argument("path", metavar="FILE", type=_file)
@_encoding
@yes
@edit_options
@pass_lexicon
def apply(lexicon: Lexicon, path: Path, yes: bool, output: Output, dry_run: bool, **options: Any) -> None:
    """Preview the edits in a spreadsheet, and make them as one change."""
    _bring_back(partial(framelex.apply_sheet, lexicon, path, **options), yes, output, dry_run)


@click.command()
@click.argument("resource", metavar="[NAME]", required=False)
@click.option(
    "--kind", "kinds", multiple=True, metavar="KIND", help="link, role, translation, paraphrase or annotation."
)
@click.option("--with", "other", metavar="NAME", help="The resource of the candidates, or the one to annotate.")
@click.option("--min-score", type=float, default=0.0, metavar="P", help="Leave out what the model is less sure of.")
@click.option("--top", type=click.IntRange(1), default=1, show_default=True, help="The candidates for each item.")
@click.option("--limit", type=click.IntRange(1), help=f"The most of each kind.  [default: {_LIMIT}, and in a file all]")
@click.option("--output", "-o", "path", type=_file, help="Write them as a spreadsheet to decide in.")
@click.option("--apply", "decided", type=_file, metavar="FILE", help="Bring that spreadsheet's decisions back.")
@click.option("--ask/--list", default=None, help="Ask about each, or only list them.  [default: ask on a terminal]")
@_encoding
@force
@yes
@edit_options
@pass_lexicon
def review(
    lexicon: Lexicon, path: Path | None, decided: Path | None, ask: bool | None, output: Output, **options: Any
) -> None:
    """Accept or reject proposed links, translations, paraphrases and annotations."""
    if decided:
        bring = partial(
            framelex.apply_decisions, lexicon, decided, encoding=options["encoding"], reason=options["reason"]
        )
        _bring_back(bring, options["yes"], output, options["dry_run"])
        return
    filters = {name: options[name] for name in ("resource", "other", "kinds", "min_score", "top")}
    found = lexicon.proposals(**filters, limit=options["limit"] or (None if path else _LIMIT))
    if not found:
        say(["There is nothing to review. `align`, `paraphrase find --propose` and `tag --save` propose."], err=True)
    if path:
        framelex.export_proposals(found, path, overwrite=options["force"])
        say([f"Wrote {len(found):,} proposals to {path}. Fill in decision, and run `framelex review --apply`."])
    elif ask or (ask is None and output.format == "table" and sys.stdin.isatty() and sys.stdout.isatty()):
        _walk(lexicon, found, reason=options["reason"], dry_run=options["dry_run"])
    else:
        output.rows(found, brief=["kind", "item", "proposal", "score"])


def _walk(lexicon: Lexicon, found: Rows, **options: Any) -> None:
    """Each decision is saved at once, so that leaving loses none."""
    from framelex.reports import changes

    linked = set()
    for number, row in enumerate(found, 1):
        if (subject := (row["item"], row["proposal"].partition(":")[0])) in linked:
            continue
        say(changes.of_proposal(row, f"{number} of {len(found)}", terminal_width()))
        more = {"annotation": ", (e)dit", "link": ", modified, merged, split"}.get(row["kind"], "")
        while (answer := click.prompt(f"(a)ccept, (r)eject, (s)kip{more}, (q)uit").strip().lower()) not in (
            "q",
            "quit",
        ):
            typed = row["proposal"]
            if answer in ("e", "edit") and row["kind"] == "annotation":
                answer, typed = "accept", click.prompt("The annotation", default=typed, show_default=False)
            try:
                outcome = lexicon.decide([row | {"decision": answer, "proposal": typed}], **options)
            except FramelexError as error:
                say([str(error)], err=True)
                continue
            say(
                changes.of_conflicts(outcome.conflicts, terminal_width())
                if outcome.conflicts
                else [changes.heading(outcome.change, options["dry_run"]) if outcome.change else "Skipped."]
            )
            if outcome.change.counts("added")["link"]:
                linked.add(subject)
            break
        else:
            return


COMMANDS = [review, sheet]
