"""Which resources a request about a language concerns."""

from collections.abc import Sequence
from typing import NamedTuple

from framelex.cypher.driver import Transaction
from framelex.errors import FramelexError
from framelex.lexicon import lookup
from framelex.spelling import primary


class Scope(NamedTuple):
    language: str
    frames: str
    """The resource whose frames are offered."""
    native: bool
    """Whether that is in the language, so that its own LUs and annotations count."""
    teacher: str
    """The resource that it goes back to, which has the examples."""
    corpora: list[str]
    has_frames: bool

    @classmethod
    def of(
        cls, transaction: Transaction, language: str | None, frames: str | None, corpus: str | Sequence[str] | None
    ) -> Scope:
        """Without a `language`, it is that of the corpus, or else of the frames."""
        resources = lookup.resources(transaction)
        named = [corpus] if isinstance(corpus, str) else list(corpus or ())
        given = [lookup.resource(transaction, name) for name in filter(None, [*named, frames])]
        if not resources:
            raise FramelexError("The lexicon is empty, so it has no frames to give. Start with `framelex import`.")
        if not language and not given:
            raise FramelexError("Say which language this is, as in --lang sv.")
        language = primary(language or given[0]["language"])
        own = [name for name, resource in resources.items() if primary(resource["language"]) == language]
        if foreign := [name for name in named if name not in own]:
            raise FramelexError(f"{foreign[0]} has the language {resources[foreign[0]]['language']}, not {language}.")
        sizes = {row["resource"]: row for row in transaction.run("language/sizes")}
        if not frames:
            frames = max(
                sizes,
                key=lambda name: (
                    sizes[name]["frames"] > 0,
                    name in named,
                    name in own,
                    sizes[name]["defined"] if name in own else "basedOn" not in resources[name],
                    sizes[name]["lus"],
                ),
            )
        line = [frames]
        while (base := resources[line[-1]].get("basedOn")) in resources and base not in line:
            line.append(base)
        return cls(language, frames, frames in own, line[-1], named or own, sizes[frames]["frames"] > 0)
