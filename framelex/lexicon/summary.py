"""What an import brought in, and what it left out."""

from collections import Counter
from dataclasses import dataclass, field

from framelex.records import Remark

MAX_PLACES = 1000


@dataclass
class Finding:
    """`count` of `what` were left out, or were kept and treated as `why` says."""

    what: str
    why: str
    left_out: bool
    count: int = 0
    places: list[str] = field(default_factory=list)


@dataclass
class Summary:
    resource: str
    counts: Counter[str] = field(default_factory=Counter)
    """What came in, by kind: "frames", "annotations" and so on."""
    findings: list[Finding] = field(default_factory=list)
    unchanged: bool = False
    """Whether the lexicon held this content already, so that nothing was written."""

    def __post_init__(self) -> None:
        self._findings: dict[tuple[str, str], Finding] = {}

    def note(self, remark: Remark) -> None:
        if not remark.count:
            return
        finding = self._findings.get((remark.what, remark.why))
        if not finding:
            finding = self._findings[remark.what, remark.why] = Finding(remark.what, remark.why, remark.left_out)
            self.findings.append(finding)
        finding.count += remark.count
        if remark.place and len(finding.places) < MAX_PLACES:
            finding.places.append(remark.place)
