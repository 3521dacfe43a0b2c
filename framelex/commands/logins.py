"""A team's logins. A password is typed unseen or piped in, and is never an argument."""

import sys

import click

import framelex
from framelex.commands.common import Output, confirm, in_demo, output_format, say, yes


@click.group()
def login() -> None:
    """Manage the logins of the server that NEO4J_URI names."""
    if in_demo():
        raise click.UsageError("The demo's server has one login, which framelex keeps.")


@login.command("list")
@output_format
def list_(output: Output) -> None:
    """List the logins."""
    output.rows(framelex.Logins().list())


@login.command()
@click.argument("name")
def add(name: str) -> None:
    """Add a login, and ask for its first password."""
    framelex.Logins().add(name, _ask(f"First password for {name}"))
    say([f"Added {name}, who must first run `framelex db login password`."])


@login.command()
@click.argument("name")
def reset(name: str) -> None:
    """Replace someone's forgotten password."""
    framelex.Logins().reset(name, _ask(f"Temporary password for {name}"))
    say([f"{name} must now run `framelex db login password`."])


@login.command()
def password() -> None:
    """Change your own password."""
    framelex.Logins().change_password(_ask("New password"))
    say(["Your password is changed. Put the new one in NEO4J_PASSWORD."])


@login.command()
@click.argument("name")
@yes
def remove(name: str, yes: bool) -> None:
    """Delete a login. The history keeps its name."""
    logins = framelex.Logins()
    confirm(f"Delete the login {name}?", yes)
    logins.remove(name)
    say([f"Removed the login {name}."])


def _ask(prompt: str) -> str:
    if sys.stdin.isatty():
        return str(click.prompt(prompt, hide_input=True, confirmation_prompt=True, err=True))
    return sys.stdin.readline().rstrip("\r\n")
