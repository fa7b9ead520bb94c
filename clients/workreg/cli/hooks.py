"""The commands `hook install` and `hook uninstall`. `workreg.entry` handles `hook HOST` by itself."""

from pathlib import Path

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
