"""What the parts of an update share: the two states of the source, the draft of the team's, and what they find."""

from dataclasses import dataclass, field
from typing import Any

from framelex.cypher import Rows
from framelex.lexicon.editing.draft import Draft, Node
from framelex.lexicon.releases.baseline import FIELDS, Baseline
from framelex.lexicon.releases.release import Release

DELETED, DROPPED = "(deleted)", "(no longer there)"


@dataclass
class Merge:
    draft: Draft
    resource: Node
    release: Release
    old: Baseline
    is_mixed: bool
    """Whether `old` may hold the team's work too, so that nothing which the release lacks may be deleted."""
    new: Baseline = field(default_factory=Baseline)
    ids: dict[str, dict[str, int]] = field(default_factory=lambda: {label: {} for label in FIELDS})
    """By label and by the key in the release. What the team has deleted has an ID and no node."""
    conflicts: Rows = field(default_factory=lambda: Rows(["item", "what", "team", "source"], []))
    retired: list[Node] = field(default_factory=list)

    def node(self, label: str, key: str) -> Node | None:
        return self.draft.get(self.ids[label][key]) if key in self.ids[label] else None

    def conflict(self, item: object, what: str, team: Any, source: Any) -> None:
        """The team's side is the one that stays."""
        self.conflicts.append({"item": item, "what": what, "team": team, "source": source})
