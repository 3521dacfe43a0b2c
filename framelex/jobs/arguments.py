"""What a caller gives to a job, in the one form that the job works with."""

import re
from collections.abc import Sequence

from framelex.errors import FramelexError

Names = str | Sequence[str]


def listed(names: Names) -> list[str]:
    return list(dict.fromkeys([names] if isinstance(names, str) else names))


def primary(language: str) -> str:
    """The language without its region or script."""
    if not (match := re.fullmatch(r"([a-z]{2,3})([-_][a-z0-9]{1,8})*", language.strip().lower())):
        raise FramelexError(f'"{language}" is not a language code. Use one such as en, de or pt-BR.')
    return match[1]
