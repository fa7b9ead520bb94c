"""The command `board`, which opens the board in a browser."""

import sys

import click

from workreg.cli import base, cwd, output
from workreg.connection import gateway, profiles, renewal
from workreg_adapters import local_registry


@base.workreg.command()
@base.repo_option
@base.everywhere_option
@click.option("--no-open", is_flag=True, help="Only print the link.")
async def board(repo: str | None, everywhere: bool, no_open: bool) -> None:
    """Open the live board, as you.

    The link works once, within five minutes. The browser then stays signed in for up to 30 days.
    """
    profile = profiles.load(base.profile_path())
    if local_registry.starts_for(profile):
        async with base.connect() as client:
            await client.connect()
        profile = profiles.load(base.profile_path())  # Its ports may have changed.
    url = gateway.board_link(await renewal.current(profile), None if everywhere else cwd.repo(repo))
    output.line(url)
    if sys.stdout.isatty() and not no_open:
        click.launch(url)
