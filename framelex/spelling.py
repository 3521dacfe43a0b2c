"""Names, types and language codes as people write them, and as they are stored."""

import re
from functools import lru_cache

from framelex.errors import FramelexError
from framelex.records import CORE_TYPES, NO_SCHEMA, clean_name

_QUALIFIER = re.compile(r"\(+[^()]*\)+|\[[^\[\]]*\]")
_CORE_TYPES = {re.sub(r"\W", "", name.lower()): name for name in CORE_TYPES}
_LANGUAGE = re.compile(r"([a-z]{2,3})(-[a-z]{4})?(-[a-z]{2}|-\d{3})?((?:-[a-z\d]{1,8})*)")
_SCHEMA_NAMES = {
    "PATH": "SOURCE_PATH_GOAL",
    "CENTER_PERIPHERY": "CENTER-PERIPHERY",
    "CENTRE_PERIPHERY": "CENTER-PERIPHERY",
    "PART_WHOLE": "PART-WHOLE",
    "NO_IMAGE_SCHEMA": NO_SCHEMA,
}


def bare(written: str) -> str:
    """Without letter case, spaces and punctuation."""
    return re.sub(r"[\W_]", "", written.casefold())


def loose(name: str) -> str:
    """A name without what people vary when they type it."""
    return "_".join(name.casefold().replace("_", " ").split())


def schema_name(written: str) -> str:
    """An image schema's name as it is stored: "Part whole" gives "PART-WHOLE", and "path" "SOURCE_PATH_GOAL"."""
    name = "_".join(filter(None, re.split(r"[\s_\-\u2010-\u2015]+", clean_name(written).upper())))
    return _SCHEMA_NAMES.get(name, name)


def split_lu_name(name: str) -> tuple[str, str | None]:
    """The bare lemma and the part of speech: "(in/out of) line.n" gives "line" and "n"."""
    lemma, _, pos = name.rpartition(".")
    pos = pos.strip()
    if not (lemma and pos.isalpha()):
        lemma, pos = name, ""
    bare = " ".join(_QUALIFIER.sub(" ", lemma).replace("_", " ").split())
    return bare or clean_name(lemma), pos.lower() or None


def core_type(written: str | None) -> str | None:
    """Berkeley's spelling of a core type. A type that it does not have stays as written."""
    return _CORE_TYPES.get(re.sub(r"[\W_]", "", written.lower()), written.strip()) if written else None


def language_tag(written: str) -> str:
    """A BCP 47 tag in its usual spelling: "PT_br" gives "pt-BR"."""
    if match := _LANGUAGE.fullmatch(written.strip().lower().replace("_", "-")):
        language, script, region, rest = match.groups("")
        return language + script.title() + region.upper() + rest
    raise FramelexError(f'"{written}" is not a language code. Use a BCP 47 tag such as en, fr or pt-BR.')


@lru_cache(maxsize=256)
def primary(language: str) -> str:
    """The language without its region or script."""
    return language_tag(language).partition("-")[0]
