"""What a caller gives to a job, in the one form that the job works with."""

from collections.abc import Sequence

Names = str | Sequence[str]


def listed(names: Names) -> list[str]:
    return list(dict.fromkeys([names] if isinstance(names, str) else names))
