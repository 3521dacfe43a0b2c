"""Check the lexicon."""

from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

import framelex
from framelex.commands.common import Output, connect, output_format, say

if TYPE_CHECKING:
    from framelex.jobs.checks import Checked


@click.command()
@click.argument("resources", metavar="[NAME]...", nargs=-1)
@click.option("--select", multiple=True, metavar="CODES", help="Run only these rules, as in E,W202.")
@click.option("--ignore", multiple=True, metavar="CODES", help="Leave out these rules.")
@click.option("--strict", is_flag=True, help="Fail on warnings too.")
@click.option("--known", type=click.Path(path_type=Path), help="Leave out the findings in this earlier JSON output.")
@click.option(
    "--limit",
    type=click.IntRange(0),
    default=5,
    show_default=True,
    help="How many findings of each rule a table shows for each resource; 0 shows all.",
)
@click.option("--rules", "listing", is_flag=True, help="List the rules.")
@output_format
def check(resources: tuple[str, ...], strict: bool, limit: int, listing: bool, output: Output, **options: Any) -> None:
    """Look for damage and flaws, in some resources or in all. It fails if it finds an error."""
    from framelex.cypher import Rows

    if listing:
        from framelex.jobs.checks.rules import chosen

        rules = chosen(options["select"], options["ignore"])
        output.rows(Rows.of([{"code": rule.code, "severity": rule.severity, "rule": rule.sentence} for rule in rules]))
        return
    checked = framelex.check(connect(), *resources, **options)
    if output.format == "table":
        say(_listed(checked, limit))
    else:
        output.rows(checked.findings)
        say([_total(checked)], err=True)
    if not checked.passes(strict):
        click.get_current_context().exit(1)


def _listed(checked: Checked, limit: int) -> Iterator[str]:
    sentences = {rule.code: rule.sentence for rule in checked.rules}
    for code in dict.fromkeys(finding["code"] for finding in checked.findings):
        findings = [finding for finding in checked.findings if finding["code"] == code]
        totals, shown = Counter(finding["resource"] for finding in findings), Counter[str]()
        yield f"{code} {sentences[code]} ({len(findings):,})"
        for finding in findings:
            resource = finding["resource"]
            shown[resource] += 1
            if not limit or shown[resource] <= limit:
                owner = f" in {resource}" if resource and not finding["item"].startswith(resource) else ""
                yield f"  {finding['item']}{owner}: {finding['detail']}"
            elif shown[resource] == limit + 1:
                yield f"  and {totals[resource] - limit:,} more" + (f" in {resource}" if resource else "")
        yield ""
    yield _total(checked)


def _total(checked: Checked) -> str:
    counts = [(checked.count(severity), severity) for severity in ("error", "warning", "note")]
    total = ", ".join(f"{count:,} {severity}{'s' * (count != 1)}" for count, severity in counts)
    return f"{total}." + (f" Left out as known: {checked.known:,}." if checked.known else "")


COMMANDS = [check]
