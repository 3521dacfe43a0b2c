"""Read the names in added files as the resource spells them."""

from collections.abc import Callable
from dataclasses import replace

from framelex.content import Content
from framelex.errors import MAX_SUGGESTED, did_you_mean, nearest
from framelex.records import FE, LU, Annotation, FERelation, Frame, FrameRelation, Record, Remark, SourceLink
from framelex.spelling import loose


class Respeller:
    def __init__(self, content: Content, note: Callable[[Remark], None]) -> None:
        self._content, self._note = content, note
        self._frames = {loose(frame.name): frame for frame in content.frames.values()}
        self._fes = {(fe.frame, loose(fe.name)): fe for fe in content.fes.values()}
        self._defines = any(frame.status == "defined" for frame in content.frames.values())
        self._keys: dict[str, str] = {}
        self._new_frames = 0

    def respelt(self, record: Record) -> Record:
        match record:
            case Frame() if record.key not in self._content.frames and record.status == "borrowed":
                return self._frame(record)
            case FE():
                return self._fe(self._moved(record), record.key)
            case LU():
                return self._moved(record)
            case FrameRelation() | FERelation():
                return replace(record, start=self._key(record.start), end=self._key(record.end))
            case SourceLink():
                member = record.member and self._key(f"{record.frame}/{record.member}").partition("/")[2]
                return replace(record, frame=self._key(record.frame), member=member)
            case Annotation() if self._keys:
                fills = [replace(fill, fe=self._key(fill.fe)) for fill in record.fills]
                return replace(record, lu=self._key(record.lu), fills=fills)
        return record

    def _key(self, key: str) -> str:
        return self._keys.get(key, key)

    def _frame(self, frame: Frame) -> Frame:
        if own := self._frames.get(loose(frame.name)):
            return self._renamed(frame, frame.key, own)
        if self._defines:
            self._new_frames += 1
            near = nearest(frame.name, self._content.frames) if self._new_frames <= MAX_SUGGESTED else []
            why = "new to the resource, and added without a definition"
            self._note(Remark("frame name", why, f"{frame.name}.{did_you_mean(near)}", left_out=False))
        return frame

    def _fe(self, fe: FE, written: str) -> FE:
        own = self._fes.get((fe.frame, loose(fe.name)))
        return self._renamed(fe, written, own) if own and fe.key not in self._content.fes else fe

    def _moved[Member: (FE, LU)](self, member: Member) -> Member:
        """An FE or LU follows its frame."""
        if member.frame not in self._keys:
            return member
        frame = self._keys[member.frame]
        self._keys[member.key] = frame + member.key.removeprefix(member.frame)
        return replace(member, frame=frame, key=self._keys[member.key])

    def _renamed[Named: (Frame, FE)](self, item: Named, written: str, own: Named) -> Named:
        self._keys[written] = own.key
        self._note(Remark("name", "read as the resource spells it", f"{item.name} → {own.name}", left_out=False))
        return replace(item, key=own.key, name=own.name)
