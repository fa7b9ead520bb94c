"""`board`: opens the board in a browser."""

import sys

import click

from workreg import board_links, profiles
from workreg.cli import frame, here, show


@frame.command()
@frame.repo_option
@click.option("--no-open", is_flag=True, help="Only print the link.")
def board(repo: str | None, no_open: bool) -> None:
    """Open the live board, as you.

    The link works once, within five minutes. The browser then stays signed in for 30 days.
    """
    url = board_links.new_link(profiles.load(frame.profile_path()), here.repo(repo))
    show.say(url)
    if sys.stdout.isatty() and not no_open:
        click.launch(url)
