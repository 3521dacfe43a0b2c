"""Text to vectors, and measures of vectors. Nothing here knows of a database."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from framelex.records import Span, marked

Matrix = NDArray[np.floating]
"""A vector in each row."""


class Occurrence(NamedTuple):
    """Some words in their sentence."""

    text: str
    spans: tuple[Span, ...]

    @classmethod
    def whole(cls, text: str) -> Occurrence:
        return cls(text, ((0, len(text)),))

    def marked(self) -> str:
        return marked(self.text, self.spans)
