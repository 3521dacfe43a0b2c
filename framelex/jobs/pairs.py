"""What every job on two resources does before it computes and before it writes."""

from typing import Any

from framelex.cypher.driver import Transaction
from framelex.errors import ConflictError, FramelexError
from framelex.jobs import runs
from framelex.lexicon import lookup
from framelex.lexicon.writes import Write


class ResourcePair:
    def __init__(self, transaction: Transaction, a: str, b: str, command: str) -> None:
        if a == b:
            raise FramelexError(f"{a} cannot be compared with itself. Name two resources.")
        self.a, self.b, self.command = a, b, command
        self.resources = [lookup.resource(transaction, name) for name in (a, b)]

    def start_run(self, writing: Write, **settings: Any) -> int:
        """Record the job in place of its last run on these two, and return the run's ID."""
        if [resource["id"] for resource in self.resources] != [
            lookup.resource(writing.transaction, name)["id"] for name in (self.a, self.b)
        ]:
            raise ConflictError(f"{self.a} or {self.b} was replaced while the job ran. Run it again.")
        return runs.record(writing, self.command, [self.a, self.b], **settings)
