"""Start here: the demo, the state of things, and the local server."""

import sys
import time
from pathlib import Path
from typing import TYPE_CHECKING

import click

import framelex
from framelex import folders
from framelex.commands.common import Output, connect, force, in_demo, output_format, say, terminal_width
from framelex.commands.logins import login

if TYPE_CHECKING:
    from framelex.lexicon.backups.file import Backup
    from framelex.server.local import LocalServer


@click.command()
@click.option(
    "--output", "-o", "path", type=click.Path(dir_okay=False, path_type=Path), help="Where to write the page."
)
def demo(path: Path | None) -> None:
    """Do the whole job on a small sample, in a database of its own."""
    from framelex.jobs import demo as job

    path = path or folders.demo_home() / "en-de.html"
    with framelex.connect(demo=True) as lexicon:
        job.run(lexicon)
        report = framelex.report(lexicon, "en", "de")
    report.save(path)
    program = "framelex" if _is_on_path() else sys.argv[0]
    say(
        [
            report.text(terminal_width()),
            "",
            "The sample's sentences and labels are model-labelled, so these figures only show the method.",
            f"The report as a page: {path.resolve().as_uri()}",
            "",
            "Explore it, with --demo before any command:",
            f"  {program} --demo show de:Commerce_buy",
            f"  {program} --demo report en fr",
            f"  {program} --demo schemas train schemas --method frozen --all",
            f'  {program} --demo schemas explain "They pushed her to sign."',
            f"  {program} --demo db open",
            "Stop its database:",
            f"  {program} --demo db stop",
        ]
    )


def _is_on_path() -> bool:
    import shutil

    return shutil.which("framelex") is not None


@click.command()
@output_format
def status(output: Output) -> None:
    """Show the database in use and its resources. This starts no server."""
    server = _local_server()
    to_stderr = output.format != "table"
    if server and not server.running():
        say(
            [f"Database: local, in {server.folder}", "It is stopped. Any command that needs it starts it."],
            err=to_stderr,
        )
        if to_stderr:
            from framelex.cypher import Rows

            output.rows(Rows([], []))
        return
    lexicon = connect()
    say([f"Database: running at {lexicon.database.uri}" + (f", in {server.folder}" if server else "")], err=to_stderr)
    output.rows(lexicon.resources())


@click.group(commands=[login])
def db() -> None:
    """Manage the local Neo4j server, backups, and a team's logins."""


@db.command()
def start() -> None:
    """Start the server, after downloading it the first time."""
    server = _own_server()
    say([f"Neo4j is running at {connect().database.uri} as neo4j. The password is in {server.password_file}"])


@db.command()
def stop() -> None:
    """Stop the server. The data stays."""
    say(["Neo4j has stopped." if _own_server().stop() else "Neo4j was not running."])


@db.command("open")
@click.option("--launch/--no-launch", default=True, help="Open a web browser, or only print the address.")
def open_(launch: bool) -> None:
    """Open Neo4j Browser on the lexicon."""
    import webbrowser

    from framelex.lexicon.connection import browser_address

    database = connect().database
    server = _local_server()
    address = server.start().browser if server else browser_address(database)
    say([f"Neo4j Browser: {address}", f"Username: {database.username}"])
    if server:
        # Output that does not go to a terminal may end up in a log.
        say([f"Password: {server.password}" if sys.stdout.isatty() else f"The password is in {server.password_file}"])
    if launch:
        webbrowser.open(address)


@db.command()
@click.argument("folder", type=click.Path(file_okay=False, path_type=Path), default=".")
def favourites(folder: Path) -> None:
    """Write the named queries and a style sheet for Neo4j Browser."""
    from framelex.reports.browser import write_favourites

    say(["Drag these files onto Neo4j Browser:", *(f"  {path}" for path in write_favourites(folder))])


@db.command()
@click.argument("file", type=click.Path(path_type=Path), required=False)
@force
def backup(file: Path | None, force: bool) -> None:
    """Write the whole lexicon with its history to one file, by default framelex-DATE-TIME.backup."""
    file = file or Path(time.strftime("framelex-%Y-%m-%d-%H%M%S.backup"))
    held = _contents(connect().backup(file, overwrite=force))
    say([f"Wrote {file} ({file.stat().st_size / 1e6:,.1f} MB): {held}."])


@db.command()
@click.argument("file", type=click.Path(path_type=Path))
def restore(file: Path) -> None:
    """Bring back a backup. A local lexicon is set aside, and a shared one must be empty."""
    backup, aside = framelex.restore(file, demo=in_demo())
    say([f"Restored the lexicon of {backup.time.astimezone():%Y-%m-%d %H:%M %Z}: {_contents(backup)}."])
    if aside:
        say([f"The former lexicon is in {aside}", "Use that folder as FRAMELEX_HOME to open it, or delete it."])


def _contents(backup: Backup) -> str:
    sizes = f"nodes: {backup.nodes:,}; edges: {backup.edges:,}; changes: {backup.changes:,}"
    return f"{', '.join(backup.resources) or 'no resources'} ({sizes})"


def _local_server() -> LocalServer | None:
    from framelex.lexicon.connection import local_home
    from framelex.server.local import LocalServer

    home = local_home(in_demo())
    return LocalServer(home) if home else None


def _own_server() -> LocalServer:
    if server := _local_server():
        return server
    raise framelex.FramelexError("NEO4J_URI names a server that framelex does not manage. Unset it for the local one.")


COMMANDS = [demo, status, db]
