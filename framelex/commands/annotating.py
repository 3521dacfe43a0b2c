"""The dialogue in which a lexicographer annotates the lines of a concordance."""

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

import click

from framelex.commands.common import say
from framelex.errors import FramelexError

if TYPE_CHECKING:
    from framelex.jobs.language.concordance import Concordance
    from framelex.jobs.language.corpus import Hit
    from framelex.lexicon import Lexicon
    from framelex.lexicon.items import Frame
    from framelex.markup import Mark

_SKIP, _QUIT = "s", "q"


def walk(lexicon: Lexicon, lines: Concordance, hits: list[Hit], reason: str | None) -> None:
    """Each annotation is saved as soon as it is whole, as a change of its own."""
    saved = 0
    for number, (hit, offers) in enumerate(zip(hits, lines.offers(hits), strict=True), 1):
        say(["", f"{number}/{len(hits)}  {hit.occurrence.marked()}"])
        for place, (key, score) in enumerate(offers, 1):
            gist = (lexicon.frame(key).definition or "").partition(". ")[0].partition("\n")[0]
            mark = "*" if lines.is_listed(key) else " "
            say([f"  {place} {mark}{key.partition(':')[2]:<28} {score:.2f}  {gist[:70]}{'…' * (len(gist) > 70)}"])
        choices = {str(place): key for place, (key, _) in enumerate(offers, 1)} | {_SKIP: _SKIP, _QUIT: _QUIT}
        chosen = _ask("Frame (number or name, s to skip, q to quit)", partial(_frame, lines, choices), "1")
        if chosen == _QUIT:
            break
        if chosen != _SKIP:
            saved += _annotate(lines, hit, lexicon.frame(chosen), reason)
    say([f"Saved {saved} annotation{'s' * (saved != 1)}.{' `framelex undo` takes the last one back.' * bool(saved)}"])


def _frame(lines: Concordance, choices: dict[str, str], answer: str) -> str:
    return choices.get(answer.lower()) or lines.frame(answer)


def _annotate(lines: Concordance, hit: Hit, frame: Frame, reason: str | None) -> bool:
    name = None if lines.is_listed(frame.key) else _ask("New LU", str, lines.lu(frame.key)[len(frame.key) + 1 :])
    roles = _roles(hit.occurrence.text, frame) if frame.fes else []
    try:
        change = lines.annotate(hit, frame.key, roles, name, reason)
    except FramelexError as error:
        say([f"Not saved: {error}"])
        return False
    say([f"Change {change.id}: {change.summary}"])
    return True


def _roles(text: str, frame: Frame) -> list[Mark]:
    from framelex.jobs.language import fillers
    from framelex.lexicon.lookup import role_named

    def role(answer: str) -> str:
        return answer and role_named(frame.name, [fe.name for fe in frame.fes], answer)

    say(
        [
            "  " + "  ".join(fillers.numbered(text)),
            "  Give each role's words or their numbers, DNI, INI or CNI, or nothing.",
        ]
    )
    core = [fe.name for fe in frame.fes if fe.core_type == "Core"]
    found = {name: _ask(f"  {name}", partial(fillers.marks, text, name)) for name in core}
    while name := _ask("  Another role, or one to correct (nothing to save)", role):
        found[name] = _ask(f"  {name}", partial(fillers.marks, text, name))
    return [mark for marks in found.values() for mark in marks]


def _ask[T](question: str, read: Callable[[str], T], default: str = "") -> T:
    from framelex.reports.tables import harmless

    while True:
        answer = click.prompt(harmless(question), default=harmless(default), show_default=bool(default))
        try:
            return read(answer.strip())
        except FramelexError as error:
            say([f"  {error}"])
