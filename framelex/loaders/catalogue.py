"""The frames, FEs and LUs that a reader has met so far: it gives them their keys and finds them again by name."""

import re
from collections.abc import Iterator
from typing import Any

from framelex.records import FE, LU, Frame, Record, Remark, SemType
from framelex.spelling import split_lu_name

_DUMMY_NAMES = {"other_sense", "unannotated", "undefined"}
_DUMMY_DEFINITION = re.compile(r"(?:\w+\s+){0,3}(?:dummy|pseudo)[- ]frame\b", re.IGNORECASE)


class Catalogue:
    def __init__(self) -> None:
        self.frames: dict[str, Frame] = {}
        self.fes: dict[tuple[str, str], FE] = {}
        """By the frame's key and the FE's name; the first, where a name is repeated."""
        self.lus: dict[tuple[str, str], LU] = {}
        self.semtypes: dict[str, SemType] = {}
        self._repeats: dict[tuple[str, str], int] = {}
        self._new: list[Record] = []

    def drain(self) -> Iterator[Record]:
        """The records that have been made since the last call."""
        new, self._new = self._new, []
        return iter(new)

    def add(self, record: Record) -> None:
        self._new.append(record)

    def add_semtype(self, name: str, **fields: Any) -> SemType:
        semtype = SemType(self._key("semantic type", name), name, **fields)
        self.semtypes.setdefault(name, semtype)
        self.add(semtype)
        return semtype

    def add_frame(self, name: str, **fields: Any) -> Frame:
        frame = Frame(self._key("frame", name), name, **fields)
        if name.lower() in _DUMMY_NAMES or _DUMMY_DEFINITION.match(frame.definition or ""):
            frame.status = "dummy"
        self.frames.setdefault(name, frame)
        self.add(frame)
        return frame

    def add_fe(self, frame: Frame, name: str, **fields: Any) -> FE:
        fe = FE(self._key("FE", f"{frame.key}/{name}"), name, frame.key, **fields)
        self.fes.setdefault((frame.key, name), fe)
        self.add(fe)
        return fe

    def add_lu(self, frame: Frame, name: str, **fields: Any) -> LU:
        lemma, pos = split_lu_name(name)
        lu = LU(self._key("LU", f"{frame.key}/{name}"), name, frame.key, **{"lemma": lemma, "pos": pos, **fields})
        self.lus.setdefault((frame.key, name), lu)
        self.add(lu)
        return lu

    def lu(self, frame: Frame, name: str, **fields: Any) -> LU:
        """The frame's LU of this name, which is added if it is new."""
        return self.lus.get((frame.key, name)) or self.add_lu(frame, name, **fields)

    def frame(self, name: str) -> Frame:
        """The frame of this name, which is added as borrowed if it is new."""
        return self.frames.get(name) or self.add_frame(name, status="borrowed")

    def fe(self, frame: Frame, name: str) -> FE:
        """The frame's FE of this name, which is added if it is new."""
        return self.fes.get((frame.key, name)) or self.add_fe(frame, name)

    def _key(self, kind: str, wanted: str) -> str:
        key = wanted
        while (kind, key) in self._repeats:
            self._repeats[kind, wanted] += 1
            key = f"{wanted}~{self._repeats[kind, wanted]}"
        self._repeats[kind, key] = 1
        if key != wanted:
            self.add(Remark(f"{kind} name", "repeated in the source, so the key is numbered", key, left_out=False))
        return key
