"""The name and the ID under which each item is written: its own, where the XSDs, NLTK and file systems accept them."""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import count
from typing import NamedTuple

from framelex.content import Content
from framelex.loaders.framenet import schema
from framelex.records import LU, SourceId, clean_name

_UNSAFE = re.compile(r'[\x00-\x1f\x7f<>:"/\\|?*%]|\.(?=\.)|[. ]$|^[.~ ]')
_RESERVED = re.compile(r"(?:con|prn|aux|nul|com\d|lpt\d)(?=\.|$)", re.IGNORECASE)
_MAX_NAME_BYTES = 110
"""Two such names make the name of a document's file, which may have 255 bytes."""


class Written(NamedTuple):
    id: int
    name: str


class Ids:
    """NLTK finds everything by ID, so no two items of a kind may share one."""

    def __init__(self, made: Iterator[int]) -> None:
        self._made = made
        self._used: set[int] = set()

    def __call__(self, wanted: SourceId) -> int:
        if not schema.is_id(wanted) or wanted in self._used:
            return next(self._made)
        self._used.add(wanted)
        return wanted


class FileNames:
    """Names that differ from each other even where a file system ignores letter case."""

    def __init__(self) -> None:
        self._used: Counter[str] = Counter()

    def __call__(self, wanted: str) -> str:
        name = wanted
        while self._used[name.casefold()]:
            self._used[wanted.casefold()] += 1
            name = f"{wanted}_{self._used[wanted.casefold()]}"
        self._used[name.casefold()] = 1
        return name


class Naming:
    """By key."""

    def __init__(self, content: Content) -> None:
        self.made = count(schema.MADE_IDS)
        ids = Ids(self.made)
        self.semtypes = {
            key: Written(ids(type_.source_id), _line(type_.name) if key == type_.name else _line(key))
            for key, type_ in content.semtypes.items()
        }
        ids, unique = Ids(self.made), FileNames()
        # A name that can be written as it is must not be taken by the stand-in for another.
        stand_ins = {key: file_name(_capital(frame.name, "F_")) for key, frame in content.frames.items()}
        in_turn = sorted(stand_ins, key=lambda key: stand_ins[key] != content.frames[key].name)
        names = {key: unique(stand_ins[key]) for key in in_turn}
        self.frames = {key: Written(ids(frame.source_id), names[key]) for key, frame in content.frames.items()}
        ids = Ids(self.made)
        self.fes: dict[str, Written] = {}
        taken = {(fe.frame, fe.name) for fe in content.fes.values()}
        for key, fe in content.fes.items():
            name = _capital(fe.name, "FE_")
            while name != fe.name and (fe.frame, name) in taken:
                name += "_"
            taken.add((fe.frame, name))
            self.fes[key] = Written(ids(fe.source_id), name)
        ids = Ids(self.made)
        self.lus = {key: Written(ids(lu.source_id), _lu_name(lu)) for key, lu in content.lus.items()}


def file_name(name: str) -> str:
    name = schema.legal(name).encode()[:_MAX_NAME_BYTES].decode(errors="ignore")
    name = _RESERVED.sub(r"\g<0>_", name, count=1) if _RESERVED.match(name) else name
    name = clean_name(_UNSAFE.sub("_", name)) or "_"
    # NLTK turns an attribute of digits into a number, and builds file names from that.
    return f"_{name}" if name.isdigit() and not re.fullmatch(r"[1-9][0-9]*", name) else name


def _line(name: str) -> str:
    return clean_name(re.sub(r"[\r\n]", " ", schema.legal(name))) or "_"


def _capital(name: str, prefix: str) -> str:
    name = _line(name)
    return name[0].upper() + name[1:] if name[0].isascii() and name[0].isalpha() else prefix + name


def _lu_name(lu: LU) -> str:
    name = _line(lu.name)
    return name if "." in name[1:-1] else f"{name}.{_line(lu.pos or 'x')}"
