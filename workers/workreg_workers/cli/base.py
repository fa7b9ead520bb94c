"""What all of the commands share: `--dir`, signals, and the reporting of failures."""

import asyncio
import signal
import sys
from collections.abc import Awaitable
from contextlib import suppress
from pathlib import Path
from typing import Any

import click
import uvloop

from workreg_adapters import command_line
from workreg_contracts.errors import WorkError
from workreg_contracts.formats.durations import seconds_in
from workreg_store.database import StoreError
from workreg_store.schema import SchemaError
from workreg_workers.failure import Failure
from workreg_workers.keys.interface import KmsError
from workreg_workers.runtime import logs, settings


class _TakesFolder(command_line.AbbreviatingCommand):
    """Every command and group takes `--dir`, so that it can stand anywhere. The last one counts."""

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        click.option(
            "--dir",
            type=Path,
            expose_value=False,
            callback=lambda context, _, folder: folder and context.meta.update(folder=folder),
            help="The folder where `dev` keeps its data and settings.",
        )(self)


class _AsyncCommand(_TakesFolder):
    def invoke(self, ctx: click.Context) -> None:
        logs.configure(settings.parse(settings.environment()).log_level)
        try:
            finished = uvloop.run(_until_signalled(super().invoke(ctx)))
            if not finished and self.name not in ("dev", "run"):
                raise Failure("interrupted")
        except (Failure, KmsError, SchemaError, StoreError, WorkError) as error:
            print(f"workreg-server: {error}", file=sys.stderr)
            ctx.exit(1)


class _AsyncGroup(_TakesFolder, command_line.AbbreviatingGroup):
    command_class = _AsyncCommand


async def _until_signalled(command: Awaitable[None]) -> bool:
    """Returns whether the command finished. The first signal cancels it, and later ones let it clean up."""
    task = asyncio.ensure_future(command)
    for number in (signal.SIGTERM, signal.SIGINT, signal.SIGHUP):
        is_under_nohup = number == signal.SIGHUP and signal.getsignal(number) is signal.SIG_IGN
        if not is_under_nohup:
            asyncio.get_running_loop().add_signal_handler(number, lambda: task.cancelling() or task.cancel())
    with suppress(asyncio.CancelledError):
        await task
    return not task.cancelled()


def folder() -> Path | None:
    return click.get_current_context().meta.get("folder")


def loaded() -> settings.Settings:
    return settings.load(folder())


def duration(text: str) -> float:
    if not 1 <= (seconds := seconds_in(text)) <= 36_500 * 86_400:
        raise click.BadParameter("give a duration such as 12h or 90d")
    return seconds


@click.group(cls=_AsyncGroup, context_settings=command_line.SETTINGS)
@click.version_option(package_name="workreg", message="%(version)s")
def main() -> None:
    """Run the work registry."""


def group(name: str, summary: str) -> click.Group:
    main.add_command(added := _AsyncGroup(name, help=summary))
    return added
