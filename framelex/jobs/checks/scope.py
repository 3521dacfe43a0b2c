"""What a rule is given, and what it gives back."""

from typing import Any, NamedTuple

from framelex.cypher.driver import Transaction

Found = tuple[str, str]
"""A node's element ID, and what is wrong with it."""


class Scope(NamedTuple):
    transaction: Transaction
    resources: list[str]
    skipped: list[str]
    """The other resources. What belongs to none is always checked."""

    def run(self, query: str, /, **parameters: Any) -> list[dict[str, Any]]:
        return self.transaction.run(f"check/{query}", skipped=self.skipped, **parameters)
