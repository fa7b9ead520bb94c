"""The command `status`. `workreg.entry` answers `status --line` by itself if the resident process can."""

import asyncio
from pathlib import Path

import click

from workreg.advice.groups import grouped
from workreg.advice.wording import NOT_CHECKED, status_line
from workreg.agents.resident.settings import read_settings
from workreg.checkout.git.checkout import Checkout
from workreg.checkout.git.repository import Repository
from workreg.checkout.git.roots import root_above
from workreg.cli import base, cwd, output
from workreg.connection import profiles
from workreg.sdk.client import Client
from workreg.sdk.work import left_out, predecessors
from workreg_adapters import local_registry
from workreg_contracts.views import ListedItem, Overlap

_LINE_SECONDS = 1


@base.workreg.command()
@click.option(
    "--line", is_flag=True, help="Print one short line for a status line or a prompt. It never fails."
)
@base.json_option
async def status(line: bool, as_json: bool) -> None:
    """Show your work in this checkout, and its overlaps.

    If you have no work in this checkout, it shows all of yours in the repository.
    """
    if line:
        if text := await _line():
            click.echo(text)
        return
    async with base.connect() as client:
        items, overlaps = await _own_work(client)
        if as_json:
            output.as_json({"items": items, "overlaps": overlaps})
        elif items:
            output.render(output.items_table(items, with_repo=False))
            click.echo(status_line(overlaps, "low").removeprefix("workreg: "))
            output.warnings(grouped(overlaps), cwd.local_names((await client.whoami()).policy))
        else:
            output.line("You have no live work in this repository.")


async def _line() -> str | None:
    """Returns `None` where there is nothing to check. A prompt does not start this machine's registry."""
    if not (root_above(".") and Path(base.profile_path()).exists()):
        return None
    try:
        if local_registry.starts_for(profiles.load(base.profile_path())) and not local_registry.is_running():
            return None
        async with base.connect() as client, asyncio.timeout(_LINE_SECONDS):
            if left_out.is_left_out(Repository(Path()), client.profile.org, await client.policy.fetch()):
                return None
            items, overlaps = await _own_work(client)
    except (*base.EXPECTED, OSError):
        return NOT_CHECKED
    return status_line(overlaps, read_settings().min_risk) if items else None


async def _own_work(client: Client) -> tuple[list[ListedItem], list[Overlap]]:
    checkout = Checkout.at()
    items = await client.items(repo=Repository(checkout.root).name, owner=(await client.whoami()).owner.id)
    items = [item for item in items if predecessors.is_from(checkout, item)] or items
    ids = {item.id for item in items}
    return items, output.each_once(each for each in await client.overlaps() if each.item_id in ids)
