"""The published FrameNets, as they lie in one folder."""

from pathlib import Path

import framelex
from framelex.records import Resource

SOURCES = {
    "fn17": ("framenet_v17", "en", None),
    "fn15": ("framenet_v15", "en", None),
    "asfalda": ("asfalda", "fr", None),
    "latvian": ("latvian", "lv", "fn17"),
    "danish": ("danish", "da", "fn17"),
    "any-de": ("any-language-frames/de", "de", "fn15"),
    "any-fr": ("any-language-frames/fr", "fr", "fn15"),
    "ted-en": ("ted/doc_ted_en.xml", "en", "fn17"),
    "ted-de": ("ted/doc_ted_de.xml", "de", "fn17"),
}
"""The path, the language and the base of each."""


def resources(data: Path, **paths: Path) -> list[Resource]:
    """`paths` are those that lie elsewhere."""
    return [
        framelex.read(paths.get(name, data / path), name=name, language=language, based_on=base)
        for name, (path, language, base) in SOURCES.items()
    ]
