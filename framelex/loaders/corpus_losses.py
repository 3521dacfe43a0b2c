"""What is lost when a resource is written as annotated sentences."""

from collections import Counter
from collections.abc import Iterator

from framelex.content import Content, Losses, Passage
from framelex.loaders.tokens import printable
from framelex.records import LU

DOCUMENTS = "documents"
SPLITS = "document splits"
NULL_ROLES = "null-instantiated roles"
SYNTAX = "functions and phrase types of roles"
STATUSES = "annotation statuses and IDs"
CONTROL_CHARACTERS = "control characters"
SPACING = "line breaks and repeated spaces"


def counted_passages(content: Content, losses: Losses, *cannot_hold: str) -> Iterator[Passage]:
    """The passages. By their end, `losses` has what they do not carry, and how much of `cannot_hold` is in them."""
    found: Losses = Counter()
    used: set[str] = set()
    for passage in content.passages():
        if passage.document:
            found[DOCUMENTS] += 1
            found[SPLITS] += bool(passage.document.split)
        for sentence, annotations in passage.sentences:
            text = sentence.text
            found[SPACING] += " ".join(text.split()) != text.strip()
            if not text.isprintable():
                found[CONTROL_CHARACTERS] += sum(map(str.__ne__, text, printable(text), strict=True))
            for annotation in annotations:
                used.add(annotation.lu)
                found[STATUSES] += bool(annotation.status or annotation.source_id)
                for fill in annotation.fills:
                    found[NULL_ROLES] += not fill.spans
                    found[SYNTAX] += bool(fill.gfs or fill.pts)
        yield passage
    losses.update(content.lexicon_losses())
    losses.update({what: found[what] for what in cannot_hold})
    losses["LUs without annotations"] += len(content.lus.keys() - used)
    losses["links to other resources"] += len(content.source_links)


def written_lemma(lu: LU) -> str:
    """The LU's name without its part of speech. Unlike `lemma`, it keeps brackets, so the name can be put together."""
    return lu.name.removesuffix(f".{lu.pos}") if lu.pos else lu.name
