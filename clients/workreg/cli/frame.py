"""What every command shares: its profile, its connection, and how it fails."""

import asyncio
import inspect
import logging
from collections.abc import Callable
from functools import wraps
from typing import Any

import click

from workreg.advice.text import printable
from workreg.client import Client
from workreg.git.command import GitError
from workreg.hooks.install import SettingsError
from workreg.profiles import ProfileError
from workreg_adapters import places
from workreg_adapters.github.transport import GitHubError
from workreg_contracts.errors import WorkError
from workreg_contracts.views import RISK_RANK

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
