"""The errors that framelex raises. Each names the cause, the place and the way out."""

import re
from collections.abc import Iterable

# Finding the nearest names takes some milliseconds, so a summary does it for this many unknown names at most.
MAX_SUGGESTED = 300


class FramelexError(Exception):
    """The base of every error that a user can act on."""

    def __init__(self, message: str, *, file: str | None = None, line: int | None = None) -> None:
        self.file = file
        self.line = line
        super().__init__(f"{place(file, line)}: {message}" if file else message)


class SourceError(FramelexError):
    """A file cannot be read as the format that it is taken for."""


class NotFoundError(FramelexError, LookupError):
    """A key, a resource or a named query does not exist."""


class ConflictError(FramelexError):
    """A write does not fit what the lexicon already holds."""


class EditConflict(ConflictError):
    """Someone has changed a value since the author of an edit last saw it."""

    def __init__(self, item: str, what: str, was: object, now: object, yours: object, by: str | None) -> None:
        shown = ("(empty)" if value is None else str(value) for value in (was, now, yours))
        lines = (f"  {name:<9}{value}" for name, value in zip(("you saw", "it is", "yours"), shown, strict=True))
        last = [f"The item's last is {by}."] if by else []
        super().__init__("\n".join([f"Conflict: the {what} of {item} has changed, so it is kept.", *lines, *last]))
        self.item, self.what, self.was, self.now, self.yours = item, what, was, now, yours


class EncoderChangeError(ConflictError):
    """A job would replace the vectors of the encoder in use, and has not been allowed to."""

    def __init__(self, consequence: str) -> None:
        super().__init__(f"{consequence} Allow that with --yes (in Python, replace_encoder=True).")
        self.consequence = consequence


class DatabaseError(FramelexError):
    """Neo4j cannot be installed, started, reached or used."""


class ModelError(FramelexError):
    """A model cannot be found, downloaded or used."""


class QueryError(FramelexError):
    """Neo4j refused a query."""

    def __init__(self, message: str, *, code: str | None = None) -> None:
        super().__init__(message)
        self.code = code


def place(file: str, line: int | None = None) -> str:
    return f"{file}, line {line}" if line else file


def first_cause(error: BaseException) -> str:
    """What the system said, without the layers that libraries have wrapped around it."""
    while inner := error.__cause__ or error.__context__:
        error = inner
    return getattr(error, "strerror", None) or str(error).strip().partition("\n")[0] or type(error).__name__


def without_logins(text: str) -> str:
    """Text whose addresses have lost any name and password before the host."""
    return re.sub(r"(?<=//)\S*@", "", text)


def nearest(name: str, known: Iterable[str]) -> list[str]:
    """Up to three of the known names that could be meant by `name`, best first, whatever their letter case."""
    from difflib import SequenceMatcher, get_close_matches

    spellings: dict[str, list[str]] = {}
    for candidate in known:
        spellings.setdefault(candidate.casefold(), []).append(candidate)
    if name.casefold() in spellings:
        return spellings[name.casefold()][:3]
    close = get_close_matches(name.casefold(), spellings, cutoff=0.7)
    likeness = [SequenceMatcher(None, match, name.casefold()).ratio() for match in close]
    # A clear favourite stands alone.
    best = [match for match, ratio in zip(close, likeness, strict=True) if ratio > likeness[0] - 0.05]
    return [spelling for match in best for spelling in spellings[match]][:3]


def did_you_mean(suggestions: list[str], otherwise: str = "") -> str:
    """The closing sentence of a message, with the space before it."""
    advice = f"Did you mean {' or '.join(suggestions)}?" if suggestions else otherwise
    return f" {advice}" if advice else ""
