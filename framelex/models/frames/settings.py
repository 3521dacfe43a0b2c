"""How a frame model is made."""

from dataclasses import dataclass
from typing import Any

from framelex.errors import FramelexError
from framelex.models import recipes

HEAD_RATE = 1e-3


@dataclass(frozen=True)
class Recipe:
    method: str
    epochs: int = 4
    """Passes over the running text. With 0, the encoder is not changed."""
    rate: float = 5e-5
    exemplars: float = 0
    """What the quotas of exemplars are multiplied by. With 0, definitions are left out too."""
    frozen: float = 0
    """The share of the encoder's layers, from the bottom, that do not learn."""
    masked: float = 0
    batch_tokens: int = 640
    seed: int = 0


RECIPES = {
    recipe.method: recipe
    for recipe in (
        Recipe("default", exemplars=2, frozen=1 / 3, masked=0.08),
        Recipe("prototypes", epochs=0, exemplars=0.25),
        Recipe("pretrained-exemplar", epochs=0),
        Recipe("pretrained-prototype", epochs=0),
        Recipe("finetuned-exemplar", epochs=1),
        Recipe("finetuned-prototype", epochs=5),
    )
}


def recipe(method: str, **changes: Any) -> Recipe:
    """A method's recipe, with those of the changes that are not None."""
    changed = recipes.chosen(RECIPES, method, changes)
    if not changed.exemplars >= 0:
        raise FramelexError("The exemplars cannot be below 0.")
    return changed
