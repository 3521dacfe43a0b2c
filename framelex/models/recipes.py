"""What the recipes of every kind of model share."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any, ClassVar, Protocol

from framelex.errors import FramelexError, did_you_mean, nearest


class Recipe(Protocol):
    __dataclass_fields__: ClassVar[dict[str, Any]]

    @property
    def epochs(self) -> int: ...

    @property
    def rate(self) -> float: ...


def chosen[R: Recipe](recipes: Mapping[str, R], method: str, changes: Mapping[str, Any]) -> R:
    """A method's recipe, with those of the changes that are not None."""
    if method not in recipes:
        advice = did_you_mean(nearest(method, recipes), f"There are {', '.join(recipes)}.")
        raise FramelexError(f'There is no method "{method}".{advice}')
    usual = recipes[method]
    changed = replace(usual, **{name: value for name, value in changes.items() if value is not None})
    if bool(changed.epochs) != bool(usual.epochs) or changed.epochs < 0:
        needs = "needs at least one epoch" if usual.epochs else "does not train the encoder, so it has no epochs"
        raise FramelexError(f"The method {method} {needs}.")
    if not 0 < changed.rate < 1:
        raise FramelexError("The learning rate must lie between 0 and 1.")
    return changed
