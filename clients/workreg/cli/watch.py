"""The command `watch`, which shows the work in a repository and your overlaps as they change."""

import asyncio
import sys
import time
from collections.abc import AsyncIterator
from contextlib import suppress
from dataclasses import dataclass, field, replace

from rich.console import Group as Stack
from rich.live import Live
from rich.text import Text

from workreg.advice.area_names import LocalNames, no_names
from workreg.advice.text import inert
from workreg.cli import base, cwd, output
from workreg.sdk.client import Client
from workreg_contracts import limits
from workreg_contracts.errors import WorkError
from workreg_contracts.views import ListedItem, Overlap

_TICK_SECONDS = 1
_LEAST_SECONDS_BETWEEN_READS = 0.25


@dataclass(frozen=True)
class LiveView:
    """What was last read from the registry. While there is a `problem`, the lists may be out of date."""

    items: list[ListedItem] = field(default_factory=list)
    overlaps: list[Overlap] = field(default_factory=list)
    problem: str | None = None
    local_names: LocalNames = field(default=no_names, compare=False)


@base.workreg.command()
@base.repo_option
@base.everywhere_option
@base.json_option
async def watch(repo: str | None, everywhere: bool, as_json: bool) -> None:
    """Keep a live view of this repository on the screen.

    Into a pipe, it prints the whole view at each change; with --json, as one line.
    """
    repo = None if everywhere else cwd.repo(repo)
    with suppress(asyncio.CancelledError):  # Ctrl-C is the normal way to end this command.
        async with base.connect() as client:
            if sys.stdout.isatty() and not as_json:
                with Live(screen=True, auto_refresh=False) as live:
                    async for reading in _readings(client, repo):
                        live.update(_draw(reading, repo), refresh=True)
            shown = None
            async for reading in _readings(client, repo):
                if reading != shown and as_json:
                    fields = {name: getattr(reading, name) for name in ("items", "overlaps", "problem")}
                    output.as_json(fields, indent=None)
                elif reading != shown:
                    output.render(_draw(reading, repo))
                shown = reading


async def _readings(client: Client, repo: str | None) -> AsyncIterator[LiveView]:
    """Reads everything again after each event, so that a missed event cannot leave the view wrong."""
    stale, reading, renewed_at = asyncio.Event(), LiveView(), None
    client.transport.listeners.append(lambda _: stale.set())
    client.transport.on_reconnect.append(stale.set)
    while True:
        due = renewed_at is None or time.time() - renewed_at > limits.WATCH_SECONDS / 5
        if due or stale.is_set() or reading.problem or not client.transport.connected:
            stale.clear()
            try:
                if due or reading.problem:
                    await client.watch(repo)
                    renewed_at = time.time()
                names = cwd.local_names((await client.whoami()).policy)
                reading = LiveView(await client.items(repo=repo), await client.overlaps(), None, names)
            except WorkError as error:
                if not error.retryable:
                    raise
                reading = replace(reading, problem=error.message)
        yield reading
        await asyncio.sleep(_LEAST_SECONDS_BETWEEN_READS)
        with suppress(TimeoutError):
            await asyncio.wait_for(stale.wait(), _TICK_SECONDS)


def _draw(reading: LiveView, repo: str | None) -> Stack:
    mine = {item.id: item for item in reading.items}
    overlaps = [overlap for overlap in reading.overlaps if overlap.item_id in mine]
    problem = inert(reading.problem or "")
    state = (f"disconnected: {problem}", "bold red") if problem else ("live", "green")
    return Stack(
        Text.assemble((inert(repo or "All repositories"), "bold"), "  ", state, "\n"),
        output.overlaps_table(overlaps, mine, reading.local_names)
        if overlaps
        else Text("None of your work overlaps.", "dim"),
        Text(),
        output.items_table(reading.items, with_repo=repo is None) if mine else Text("No live work.", "dim"),
        Text(),
    )
