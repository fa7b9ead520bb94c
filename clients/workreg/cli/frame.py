"""What every command shares: its profile, its connection, and how it fails."""

import asyncio
import inspect
import logging
import os
from collections.abc import Callable
from contextlib import suppress
from functools import cache, wraps
from pathlib import Path
from typing import Any

import click

from workreg.advice.area_names import LocalNames, no_names
from workreg.advice.text import printable
from workreg.client import Client
from workreg.git.checkout import Checkout
from workreg.git.command import GitError
from workreg.git.file_areas import spelled
from workreg.git.repository import Repository
from workreg.git.roots import root_above
from workreg.hooks.install import SettingsError
from workreg.profiles import ProfileError
from workreg.symbols.reader import AreaReader
from workreg_contracts import places
from workreg_contracts.areas import Area, split_symbol
from workreg_contracts.errors import WorkError
from workreg_contracts.ledger.discussions import GitHubError
from workreg_contracts.views import RISK_RANK, HostPolicy

EXPECTED = (GitError, GitHubError, ProfileError, SettingsError, WorkError)
RISKS = click.Choice(list(RISK_RANK), case_sensitive=False)


class Failure(click.ClickException):
    """A command could not do or tell what was asked. Exit status 1 is the gate's "no"."""

    exit_code = 2

    def __init__(self, message: object) -> None:
        super().__init__(printable(str(message)))


def _remember_profile(context: click.Context, _: click.Parameter, value: str | None) -> None:
    if value:
        context.meta["profile"] = value


profile_option = click.option(
    "--profile",
    type=click.Path(dir_okay=False),
    expose_value=False,
    callback=_remember_profile,
    help="A profile to use in place of WORKREG_PROFILE or the one from `login`.",
)
json_option = click.option("--json", "as_json", is_flag=True, help="Print JSON.")
repo_option = click.option("--repo", metavar="NAME", help="A repository other than the one you are in.")


def given_profile() -> str | None:
    return click.get_current_context().meta.get("profile")


def profile_path(*, for_agent: bool = False) -> str:
    return places.chosen_profile(given_profile(), for_agent=for_agent)


def connect() -> Client:
    return Client(profile_path(), timeout=10)


def command(**settings: Any) -> Callable[[Callable[..., Any]], click.Command]:
    """As `click.command`, for a function that may be a coroutine and may raise our errors."""

    def decorate(function: Callable[..., Any]) -> click.Command:
        @wraps(function)
        def call(**arguments: Any) -> None:
            logging.getLogger("workreg").addHandler(logging.NullHandler())
            try:
                if inspect.iscoroutine(result := function(**arguments)):
                    asyncio.run(result)
            except EXPECTED as error:
                raise Failure(error) from None

        built: click.Command = click.command(**settings)(profile_option(call))
        return built

    return decorate


def repo_here(named: str | None = None) -> str | None:
    """The named repository, else the one around the current folder, if there is one."""
    return named or (Repository(Path()).name if root_above(".") else None)


def local_names(policy: HostPolicy) -> LocalNames:
    """From this checkout's changes, which are read only if a digest needs them."""

    @cache
    def changes() -> LocalNames:
        with suppress(GitError):
            checkout = Checkout.at()
            snapshot, reader = checkout.snapshot(), AreaReader(checkout.root)
            reader.of_snapshot(snapshot, snapshot.files, policy)
            return reader.local_name
        return no_names

    return lambda value: changes()(value)


def areas_of(checkout: Checkout | None, paths: tuple[str, ...], services: tuple[str, ...]) -> list[Area]:
    """Without a checkout, paths are already relative to the repository."""
    areas = [Area("service", name) for name in services]
    for path in paths:
        file, symbol = (path, "") if os.path.lexists(path) else split_symbol(path)
        relative = checkout.relative(file) if checkout else file
        if relative is None:
            raise Failure(f"{path} is outside the repository")
        if symbol:
            areas.append(Area("symbol", f"{spelled(relative)}#{symbol}"))
        elif file.endswith("/") or (checkout and Path(file).is_dir()):
            areas.append(Area("directory", spelled(relative)))
        else:
            is_glob = not os.path.lexists(file) and any(mark in file for mark in "*?{")
            areas.append(Area("glob" if is_glob else "path", spelled(relative)))
    return areas
