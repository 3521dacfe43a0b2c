"""Run coded rules over a lexicon. Nothing is written, and no model is loaded."""

import json
import os
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from multiprocessing.pool import ThreadPool
from pathlib import Path

from framelex.cypher import Row, Rows
from framelex.errors import QueryError, SourceError
from framelex.jobs.checks import rules as catalogue
from framelex.jobs.checks.rules import Rule
from framelex.jobs.checks.scope import Scope
from framelex.lexicon import Lexicon, lookup

COLUMNS = ["code", "severity", "resource", "item", "detail"]
_RULES_AT_ONCE = 3


@dataclass
class Checked:
    rules: list[Rule]
    """Those that were run."""
    findings: Rows
    """Errors first, with the columns code, severity, resource, item and detail."""
    known: int
    """How many more there are, which the file of known findings lists."""

    def count(self, severity: str) -> int:
        return sum(finding["severity"] == severity for finding in self.findings)

    def passes(self, strict: bool = False) -> bool:
        """Whether there is no error, and with `strict` no warning either."""
        return not self.count("error") and not (strict and self.count("warning"))


def check(
    lexicon: Lexicon,
    *resources: str,
    select: Iterable[str] = (),
    ignore: Iterable[str] = (),
    known: str | os.PathLike[str] | None = None,
) -> Checked:
    """Check some resources, or all. A rule is chosen by its code or the start of it, as in "W" or "E1".

    `known` is a file of findings to leave out, as `framelex check --format json` prints them.
    """
    rules = catalogue.chosen(select, ignore)
    accepted = _read_known(Path(known)) if known else Counter()
    database = lexicon.database
    database.reading(lambda transaction: [lookup.resource(transaction, name) for name in resources])
    names = [name for name in database.reading(lookup.resources) if isinstance(name, str)]
    skipped = [name for name in names if resources and name not in resources]
    wanted = [name for name in names if name not in skipped]

    def apply(rule: Rule) -> list[Row]:
        try:
            return database.reading(lambda transaction: findings_of(rule, Scope(transaction, wanted, skipped)))
        except QueryError as error:
            if error.code != "Neo.ClientError.Statement.TypeError":
                raise
            # A value of the wrong type must not hide what the other rules say of it.
            detail = f"a damaged value kept the rule from running: {error}"
            return [dict(zip(COLUMNS, (rule.code, "error", None, "Lexicon", detail), strict=True))]

    # Unlike an executor, this pool does not wait for its threads after Ctrl-C.
    with ThreadPool(_RULES_AT_ONCE) as pool:
        # The last rules are the slowest, so they start first.
        found = [finding for findings in pool.imap(apply, reversed(rules)) for finding in findings]
    found.sort(key=lambda row: (catalogue.SEVERITIES.index(row["severity"]), row["code"], row["resource"] or ""))
    new = []
    for finding in found:
        accepted[_identity(finding)] -= 1
        if accepted[_identity(finding)] < 0:
            new.append(finding)
    return Checked(rules, Rows(COLUMNS, new), len(found) - len(new))


def findings_of(rule: Rule, scope: Scope) -> list[Row]:
    if not (found := list(rule.find(scope))):
        return []
    items = {row["node"]: row for row in scope.transaction.run("check/items", nodes=list({node for node, _ in found}))}
    rows = [
        dict(zip(COLUMNS, (rule.code, rule.severity, item["resource"], item["item"], detail or ""), strict=True))
        for node, detail in found
        # An editor may have deleted it meanwhile.
        if (item := items.get(node)) and item["resource"] not in scope.skipped
    ]
    return rows if rule.ranks else sorted(rows, key=lambda row: (row["item"], row["detail"]))


def _identity(finding: Row) -> tuple[str, str, str]:
    return finding["code"], finding["item"], finding["detail"]


def _read_known(path: Path) -> Counter[tuple[str, str, str]]:
    try:
        # json reads bytes in the encodings that a shell's redirection writes, and orjson only UTF-8.
        return Counter(map(_identity, json.loads(path.read_bytes())))
    except (ValueError, LookupError, TypeError) as error:
        advice = f"Write it with `framelex check --format json > {path.name}`."
        raise SourceError(f"this is not a list of findings. {advice}", file=str(path)) from error
