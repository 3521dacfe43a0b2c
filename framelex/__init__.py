"""The FrameNets of many languages in one Neo4j graph. Each name here is imported when it is first used."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from framelex.errors import FramelexError
    from framelex.jobs.alignment import align
    from framelex.jobs.exporting import export
    from framelex.lexicon import Lexicon, connect
    from framelex.lexicon.items import FE, LU, Frame, Link
    from framelex.loaders import read
    from framelex.loaders.published import fetch
    from framelex.reports.comparability import report

__all__ = ["FE", "LU", "Frame", "FramelexError", "Lexicon", "Link", "align", "connect", "export", "fetch", "read", "report"]

_MODULES = {
    "errors": ["FramelexError"],
    "jobs.alignment": ["align"],
    "lexicon": ["Lexicon", "connect"],
    "lexicon.items": ["FE", "LU", "Frame", "Link"],
    "loaders": ["read"],
    "loaders.published": ["fetch"],
    "jobs.exporting": ["export"],
    "reports.comparability": ["report"],
}


def __getattr__(name: str) -> Any:
    for module, names in _MODULES.items():
        if name in names:
            return getattr(import_module(f"framelex.{module}"), name)
    raise AttributeError(f"module 'framelex' has no attribute {name!r}")


def __dir__() -> list[str]:
    return __all__
