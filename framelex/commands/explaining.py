"""What the commands that explain an answer share."""

from collections.abc import Iterable
from pathlib import Path
from typing import TYPE_CHECKING

import click

from framelex.commands.common import Output, say, terminal_width

if TYPE_CHECKING:
    from framelex.jobs.schemas.classifying import Survey
    from framelex.models.explaining import Explanation

FORMATS = ("text", "table", "json", "csv", "tsv", "html")

samples_option = click.option("--samples", type=int, help="The variants to draw of a sentence.  [default: 5000]")


def show(
    title: str, explanations: Iterable[Explanation], format_: str, path: Path | None, survey: Survey | None = None
) -> None:
    """Print the explanations, or write them as a page."""
    from framelex.reports import explained, saving

    if path:
        saving.text(explained.html(title, list(explanations), survey), path)
        say([f"Wrote {path}"], err=True)
    elif format_ == "html":
        click.echo(explained.html(title, list(explanations), survey))
    elif format_ not in ("text", "table"):
        Output(format_).rows(explained.survey_rows(survey) if survey else explained.rows(list(explanations)))
    elif survey:
        click.echo("\n".join(explained.survey_lines(survey, terminal_width())))
    else:
        for explanation in explanations:
            click.echo("\n".join(explained.lines(explanation, terminal_width())))
