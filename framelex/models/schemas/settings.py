"""How a model of image schemas is made."""

from dataclasses import dataclass, replace
from typing import Any

from framelex.errors import FramelexError
from framelex.models import recipes

EIGHT = (
    "CENTER-PERIPHERY",
    "CONTACT",
    "CONTAINMENT",
    "FORCE",
    "PART-WHOLE",
    "SCALE",
    "SOURCE_PATH_GOAL",
    "VERTICALITY",
)
"""The classes of Wachowiak and Gromann (2022)."""
USUAL_NAME = "schemas"
"""Of the model that is saved and used where none is named."""
THRESHOLD = 0.2
"""A further schema of a sentence needs this probability."""


@dataclass(frozen=True)
class Recipe:
    method: str
    encoder: str = "sentence-transformers/paraphrase-multilingual-mpnet-base-v2"
    depth: float = 0.75
    """The share of the encoder's layers that are used, unless `layer` names the last."""
    layer: int | None = None
    partner: str | None = "sentence-transformers/LaBSE"
    """A second encoder, read both trained and untrained. Without one, a linear layer reads the first subword."""
    epochs: int = 4
    """With 0, no encoder is changed."""
    rate: float = 1e-4
    frozen: float = 1 / 3
    """The share of the encoder's layers, from the bottom, that do not learn."""
    masked: float = 0.1
    batch_tokens: int = 320
    seed: int = 0

    def of_encoder(self, place: int) -> Recipe:
        """The partner, which comes after the first encoder, learns faster and in its upper half only."""
        return replace(self, rate=1.5 * self.rate, frozen=0.5) if place else self


RECIPES = {
    recipe.method: recipe
    for recipe in (
        Recipe("default"),
        Recipe("frozen", epochs=0),
        # 224 subwords are about 16 of the paper's sentences.
        Recipe("paper", "FacebookAI/xlm-roberta-base", 1, None, None, 12, 3e-5, 0, 0, 224),
    )
}


def recipe(method: str = "default", **changes: Any) -> Recipe:
    """A method's recipe, with those of the changes that are not None."""
    changed = recipes.chosen(RECIPES, method, changes)
    if changed.partner and not RECIPES[method].partner:
        raise FramelexError(f"The method {method} has one encoder, and no partner.")
    if not 0 <= changed.seed < 2**31:
        raise FramelexError(f"A seed lies between 0 and {2**31 - 1:,}.")
    return changed
