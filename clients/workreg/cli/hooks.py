"""`hook install` and `hook uninstall`. `workreg.entry` answers `hook HOST` before this is imported."""

from pathlib import Path

import click

from workreg.agent_hosts import HOSTS
from workreg.cli import frame, show
from workreg.git.roots import root_above
from workreg.hooks import install as settings

_host = click.argument("host", type=click.Choice(list(HOSTS), case_sensitive=False))
_user = click.option("--user", is_flag=True, help="Use your own settings, for every repository.")


@click.group()
def hook() -> None:
    """Connect an agent host.

    The installed hook runs `workreg hook HOST`, which reads the host's event on standard input.
    """


def _file(host: str, user: bool) -> Path:
    return (
        settings.user_settings(host)
        if user
        else Path(root_above(".") or Path.cwd(), HOSTS[host].settings_file)
    )


@frame.command()
@_host
@_user
def install(host: str, user: bool) -> None:
    """Add the hook to this repository's settings for a host."""
    file = _file(host, user)
    changed = settings.install(host, file, frame.given_profile() and frame.profile_path())
    show.say(f"{'Installed' if changed else 'Already installed'} in {file}.")
    if not user and settings.program() != "workreg":
        show.note("the hook names a path on this machine; to share it, install workreg with pipx or the like")
    if host == "codex":
        show.note("Codex runs it once you have trusted it in /hooks")
    if not Path(frame.profile_path(for_agent=True)).exists():
        show.note("it does nothing until you run `workreg login`")


@frame.command()
@_host
@_user
def uninstall(host: str, user: bool) -> None:
    """Take the hook out again."""
    file = _file(host, user)
    show.say(f"{'Removed from' if settings.uninstall(host, file) else 'Not installed in'} {file}.")


hook.add_command(install)
hook.add_command(uninstall)
