"""What a long task tells the person who waits. All of it goes to standard error."""

import logging
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from tqdm import tqdm


def note(message: str) -> None:
    # Python shows a warning even where a script has not set up logging.
    logging.getLogger("framelex").warning(message)


def bar(description: str, total: int | None, unit: str) -> tqdm[Any]:
    """A progress bar that is drawn only on a terminal, and only once the task has taken half a second."""
    from tqdm import tqdm

    return tqdm(desc=description, total=total, unit=unit, unit_scale=True, disable=None, leave=False, delay=0.5)
