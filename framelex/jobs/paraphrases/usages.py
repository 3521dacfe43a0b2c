"""What a paraphrase is checked on: an annotated sentence, typed or from a corpus, or only a frame or an LU."""

from collections import defaultdict
from collections.abc import Iterable
from typing import NamedTuple

from framelex import markup
from framelex.errors import FramelexError, SourceError
from framelex.lexicon import lookup
from framelex.lexicon.atlas import Atlas
from framelex.lexicon.items import FE, LU, Frame
from framelex.records import Span, words
from framelex.spelling import language_tag

MAX_SENTENCE = 10_000
_EXAMPLE = "[They]{Speaker} [called]{fn17:Labeling} [her]{Entity} [a saint]{Label}"


class Usage(NamedTuple):
    frame: str
    language: str
    fillers: dict[str, str] | None = None
    """The words of each overt role, or None where there is no sentence."""
    lu: LU | None = None
    target: str | None = None


def typed(atlas: Atlas, text: str, language: str | None) -> Usage:
    """A sentence in framelex's markup, or the key of a frame or an LU."""
    if len(text) > MAX_SENTENCE:
        raise SourceError(f"A sentence may have up to {MAX_SENTENCE:,} characters.")
    if ":" in text and not {"[", "{"} <= set(text):
        return _of_key(atlas, text, language)
    sentence, marks = markup.parse_marks(text)
    keys = list(dict.fromkeys(mark.label for mark in marks if mark.is_target))
    if not marks:
        raise SourceError(f'"{text[:60]}" is neither a key, such as fn17:Labeling, nor annotated, as in {_EXAMPLE}')
    if len(keys) != 1:
        found = f"the targets {' and '.join(keys)}" if keys else "no target"
        raise SourceError(f'"{sentence[:60]}" has {found}. Mark one with its frame\'s key, as in {_EXAMPLE}')
    usage = _of_key(atlas, keys[0], language)
    # A borrowed frame has only the roles that its corpus happens to use.
    frame = atlas.frame(usage.frame)
    frames = atlas.frames(atlas.family(frame.key)) if frame.status == "borrowed" else [frame]
    names = dict.fromkeys(fe.name for one in frames for fe in one.fes)
    spans: dict[str, list[Span]] = defaultdict(list)
    for mark in marks:
        name = "" if mark.is_target else lookup.role_named(frame.key, names, mark.label)
        if mark.span and words(sentence, [mark.span]).strip():
            spans[name].append(mark.span)
    fillers = {name: words(sentence, sorted(pieces)) for name, pieces in spans.items()}
    return usage._replace(fillers=fillers, target=fillers.pop("", None))


def annotated(lu: LU, fills: Iterable[tuple[str, str | None]]) -> Usage:
    """An annotation of the corpus, from its roles with their words."""
    fillers: dict[str, str] = {}
    for name, text in fills:
        if text:
            fillers[name] = f"{fillers[name]} {text}" if name in fillers else text
    return Usage(lu.frame.key, lu.language, fillers, lu)


def _of_key(atlas: Atlas, key: str, language: str | None) -> Usage:
    item = lookup.item(atlas.database, key)
    if isinstance(item, FE):
        raise FramelexError(f"{item.key} is an FE. Name a frame, such as {item.frame.key}, or one of its LUs.")
    assert isinstance(item, Frame | LU)
    frame, lu = (item.frame, item) if isinstance(item, LU) else (item, None)
    return Usage(frame.key, language_tag(language) if language else frame.language, lu=lu)
