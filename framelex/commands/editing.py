"""Change the lexicon."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Any

import click

from framelex.commands import paraphrase
from framelex.commands.common import Output, confirm, edit_options, given, pass_lexicon, tell, yes

if TYPE_CHECKING:
    from framelex.lexicon import Lexicon
    from framelex.lexicon.editing.changes import Change


def _pairs(_context: click.Context, _option: click.Parameter, typed: tuple[str, ...]) -> dict[str, str | None]:
    pairs = [[side.strip() for side in pair.split("=")] for pair in typed]
    if any(len(pair) != 2 or not pair[0] for pair in pairs):
        raise click.BadParameter("write it as FE=FE, as in Buyer=Recipient.")
    if len(dict(pairs)) < len(pairs):
        raise click.BadParameter("an FE is named twice on the left.")
    return {own: theirs or None for own, theirs in pairs}


def _roles(help_: str) -> Callable[[Any], Any]:
    return click.option("--role", "roles", multiple=True, metavar="FE=FE", callback=_pairs, help=help_)


_mapping = _roles("What a role becomes, where its name differs. With nothing after =, it is dropped.")
_definition = click.option("--definition", "-d", metavar="TEXT", help="Its definition.")
_semtypes = click.option("--semtype", "semtypes", multiple=True, metavar="NAME", help="A semantic type that it has.")
_status = click.option("--status", help="Its status, in the team's own words.")
_was = click.option("--was", metavar="VALUE", help="The value that you last saw. If it has changed, nothing is done.")


def _run(edit: Callable[..., Change], output: Output, *arguments: Any, **options: Any) -> None:
    tell(edit(*arguments, **given(options)), output, options["dry_run"])


def _ask_and_run(edit: Callable[..., Change], question: str, yes: bool, output: Output, **options: Any) -> None:
    from framelex.reports.changes import counted

    if not (yes or options["dry_run"]):
        preview = options["preview"] = edit(**options | {"dry_run": True})
        confirm(f"{question} That takes away {counted(preview.counts('deleted'))}.", given=False)
    _run(edit, output, **options)


@click.group()
def add() -> None:
    """Add a frame, FE, LU, annotation, semantic type or paraphrase."""


@add.command()
@click.argument("key")
@_definition
@_semtypes
@edit_options
@pass_lexicon
def frame(lexicon: Lexicon, key: str, output: Output, **options: Any) -> None:
    """Add a frame, such as fn17:Online_shopping."""
    _run(lexicon.add_frame, output, key, **options)


@add.command()
@click.argument("key")
@click.option("--core-type", metavar="TYPE", help="Core, Core-Unexpressed or Extra-Thematic.  [default: Peripheral]")
@_definition
@_semtypes
@edit_options
@pass_lexicon
def fe(lexicon: Lexicon, key: str, output: Output, **options: Any) -> None:
    """Add an FE, such as fn17:Commerce_buy/Platform."""
    _run(lexicon.add_fe, output, key, **options)


@add.command()
@click.argument("key")
@_definition
@_status
@_semtypes
@edit_options
@pass_lexicon
def lu(lexicon: Lexicon, key: str, output: Output, **options: Any) -> None:
    """Add an LU, such as "fn17:Commerce_buy/snap up.v"."""
    _run(lexicon.add_lu, output, key, **options)


@add.command()
@click.argument("key")
@_definition
@edit_options
@pass_lexicon
def semtype(lexicon: Lexicon, key: str, output: Output, **options: Any) -> None:
    """Add a semantic type, such as fn17:Colloquial."""
    _run(lexicon.add_semtype, output, key, **options)


@add.command()
@click.argument("typed")
@click.option("--sentence", type=int, metavar="NUMBER", help="The sentence of the corpus.  [default: by its text]")
@_status
@edit_options
@pass_lexicon
def annotation(lexicon: Lexicon, typed: str, output: Output, **options: Any) -> None:
    """Annotate a sentence. An LU's key on the target adds that LU if it is new.

    \b
    framelex add annotation "[She]{Buyer} [bought]{fn17:Commerce_buy} [a car]{Goods} []{Seller DNI}"
    """
    _run(lexicon.add_annotation, output, typed, **options)


add.add_command(paraphrase.add, "paraphrase")


@click.command("set")
@click.argument("key")
@click.argument("name", metavar="PROPERTY")
@click.argument("value")
@_was
@edit_options
@pass_lexicon
def set_(lexicon: Lexicon, key: str, name: str, value: str, output: Output, **options: Any) -> None:
    """Set a property of an item. An empty VALUE takes it away.

    An annotation, a sentence or a paraphrase is named by its number. The parts of a list stand between semicolons.
    """
    _run(lexicon.set, output, key, name, value, **options)


@click.command()
@click.argument("key")
@click.argument("name")
@_was
@edit_options
@pass_lexicon
def rename(lexicon: Lexicon, key: str, name: str, output: Output, **options: Any) -> None:
    """Rename a frame, FE or LU. Its keys, links and annotations follow."""
    _run(lexicon.rename, output, key, name, **options)


@click.command()
@click.argument("key")
@yes
@edit_options
@pass_lexicon
def delete(lexicon: Lexicon, key: str, yes: bool, output: Output, **options: Any) -> None:
    """Delete an item with all that depends on it, after saying what that is."""
    _ask_and_run(lexicon.delete, f"Delete {key}?", yes, output, item=key, **options)


def _ends(words: tuple[str, ...]) -> dict[str, str]:
    if len(words) not in (2, 3):
        raise click.UsageError("Name two keys, with a relation's type between them if they are in one resource.")
    return {"start": words[0], "end": words[-1]} | ({"relation": words[1]} if len(words) == 3 else {})


@click.command()
@click.argument("words", metavar="KEY [RELATION] KEY", nargs=-1)
@click.option("--kind", metavar="KIND", help="What the first item is: modified, merged or split.  [default: same]")
@_roles("An FE of the first frame, and the FE of the second that it is.")
@_was
@edit_options
@pass_lexicon
def link(lexicon: Lexicon, words: tuple[str, ...], output: Output, **options: Any) -> None:
    """Link two items across resources, or relate two within one.

    \b
    framelex link asfalda:FR_Hail fn17:Judgment_communication --kind modified
    framelex link fn17:Online_shopping INHERITS_FROM fn17:Commerce_buy --role Shopper=Buyer
    """
    _run(lexicon.link, output, **_ends(words), **options)


@click.command()
@click.argument("words", metavar="KEY [RELATION] KEY", nargs=-1)
@_was
@edit_options
@pass_lexicon
def unlink(lexicon: Lexicon, words: tuple[str, ...], output: Output, **options: Any) -> None:
    """Delete a relation or a link. No job draws that link again."""
    _run(lexicon.unlink, output, **_ends(words), **options)


@click.command()
@click.argument("key")
@click.argument("into")
@_mapping
@yes
@edit_options
@pass_lexicon
def merge(lexicon: Lexicon, key: str, into: str, yes: bool, output: Output, **options: Any) -> None:
    """Merge a frame, FE or LU into another, which takes over all that it has."""
    _ask_and_run(lexicon.merge, f"Merge {key} into {into}?", yes, output, item=key, into=into, **options)


@click.command()
@click.argument("key", metavar="LU")
@click.argument("target", metavar="FRAME")
@_mapping
@edit_options
@pass_lexicon
def move(lexicon: Lexicon, key: str, target: str, output: Output, **options: Any) -> None:
    """Move an LU to another frame, with its annotations."""
    _run(lexicon.move, output, key, target, **options)


COMMANDS = [add, set_, rename, delete, link, unlink, merge, move]
