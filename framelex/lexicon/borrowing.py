"""Link a new resource at once, and say which of its names the resource that it is based on lacks."""

from framelex.errors import MAX_SUGGESTED, did_you_mean, nearest
from framelex.lexicon import linking
from framelex.lexicon.summary import Summary
from framelex.lexicon.writes import Write
from framelex.records import Remark


def link(writing: Write, summary: Summary, other: str, is_base: bool) -> None:
    links = linking.update(writing, other, summary.resource)
    summary.counts[f"frames linked with {other}"] = len(links.frames)
    for stated in links.unresolved:
        summary.note(Remark("link", f"{other} lacks its other end, so it waits", stated, left_out=False))
    if not is_base:
        return
    own, base = links.derived, links.original
    frames = {frame.id: frame for frame in base.frames}
    lenders = {pair.start: frames[pair.end] for pair in links.frames if pair.end in frames}
    linked_roles = {pair.start for pair in links.roles}
    names = [frame.name for frame in base.frames]
    borrowed = [frame for frame in own.frames if frame.status == "borrowed"]
    for number, frame in enumerate(frame for frame in borrowed if frame.id not in lenders):
        advice = did_you_mean(nearest(frame.name, names)) if number < MAX_SUGGESTED else ""
        summary.note(
            Remark("frame name", f"not in {other}, and kept unlinked", f"{frame.name}.{advice}", left_out=False)
        )
    for frame in borrowed:
        if not (lender := lenders.get(frame.id)):
            continue
        if lender.name != frame.name:
            where = f"{frame.name} → {lender.name}"
            summary.note(Remark("frame name", f"linked, though {other} spells it otherwise", where, left_out=False))
        for role in frame.roles:
            if role.id not in linked_roles:
                where = f"{frame.name}/{role.name}.{did_you_mean(nearest(role.name, [r.name for r in lender.roles]))}"
                summary.note(Remark("FE name", f"not in {other}'s frame, and kept unlinked", where, left_out=False))
