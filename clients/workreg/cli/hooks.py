"""The commands that connect an agent host: `hook install`, `hook uninstall` and `mcp`.

`workreg.entry` handles `hook HOST` by itself.
"""

from pathlib import Path
from typing import Any

import click

from workreg.agent_hosts import HOSTS
from workreg.agents.hooks import arrivals
from workreg.agents.hooks import install as settings
from workreg.checkout.git.roots import root_above
from workreg.cli import base, output

_host = click.argument("host", type=click.Choice(list(HOSTS), case_sensitive=False))
_user = click.option("--user", is_flag=True, help="Use your own settings, for every repository.")


@base.workreg.group()
def hook() -> None:
    """Connect an agent host.

    The installed hook runs `workreg hook HOST`, which reads the host's event on standard input.
    """


def _file(host: str, user: bool) -> Path:
    root = root_above(".") or Path.cwd()
    return settings.user_settings(host) if user else Path(root, HOSTS[host].settings_file)


@hook.command()
@_host
@_user
def install(host: str, user: bool) -> None:
    """Add the hook to this repository's settings for a host."""
    file = _file(host, user)
    changed = settings.install(host, file, base.given_profile() and base.profile_path())
    if changed:
        arrivals.forget(host)
    output.line(f"{'Installed' if changed else 'Already installed'} in {file}.")
    if not user and settings.program() != "workreg":
        output.note(
            "the hook names a path on this machine; to share it, install workreg with pipx or the like"
        )
    if HOSTS[host].after_installing:
        output.note(HOSTS[host].after_installing)
    if not Path(base.profile_path(for_agent=True)).exists():
        output.note("it does nothing until you run `workreg setup` or `workreg login`")


@hook.command()
@_host
@_user
def uninstall(host: str, user: bool) -> None:
    """Take the hook out again."""
    file = _file(host, user)
    if removed := settings.uninstall(host, file):
        arrivals.forget(host)
    output.line(f"{'Removed from' if removed else 'Not installed in'} {file}.")


@base.workreg.command()
@click.option("--ledger", type=click.Choice(["github", "registry"], False), help="Where the ledger is kept.")
@base.repo_option
@click.option("--agent", metavar="NAME", help="The agent's name in events. Default: AGENT_COMMS_AGENT.")
@click.option("--title", help="The title of the thread on GitHub.")
@click.option("--category", help="The category in which to create the thread.")
@click.option("--enable-discussions", is_flag=True, help="Turn Discussions on if they are off.")
def mcp(agent: str | None, **options: Any) -> None:
    """Serve the coordination ledger to an agent, over MCP on standard input and output."""
    # Importing the MCP server is slow, so no other command does.
    from workreg.ledger.client import Options
    from workreg.ledger.mcp_server import serve

    serve(Options(profile=base.given_profile(), registry_without_github=True, **options), agent)
