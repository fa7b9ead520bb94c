"""`watch`: a live view of the work in a repository, and of your overlaps."""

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
from workreg.advice.text import printable
from workreg.cli import frame, here, show
from workreg.cli.reading import everywhere_option
from workreg.client import Client
from workreg_contracts import limits
from workreg_contracts.errors import WorkError
from workreg_contracts.views import ListedItem, Overlap

_TICK_SECONDS = 1
_LEAST_SECONDS_BETWEEN_READS = 0.25


@dataclass(frozen=True)
class Picture:
    """While there is a `problem`, the lists are as they were last read."""

    items: list[ListedItem] = field(default_factory=list)
    overlaps: list[Overlap] = field(default_factory=list)
    problem: str | None = None
    local_names: LocalNames = field(default=no_names, compare=False)


@frame.command()
@frame.repo_option
@everywhere_option
@frame.json_option
async def watch(repo: str | None, everywhere: bool, as_json: bool) -> None:
    """Keep a live view of this repository on the screen.

    Into a pipe, it prints the whole picture at each change; with --json, as one line.
    """
    repo = None if everywhere else here.repo(repo)
    with suppress(asyncio.CancelledError):  # Ctrl-C is how it ends
        async with frame.connect() as client:
            if sys.stdout.isatty() and not as_json:
                with Live(screen=True, auto_refresh=False) as live:
                    async for picture in _pictures(client, repo):
                        live.update(_drawn(picture, repo), refresh=True)
            shown = None
            async for picture in _pictures(client, repo):
                if picture != shown:
                    _print(picture, repo, as_json)
                shown = picture


def _print(picture: Picture, repo: str | None, as_json: bool) -> None:
    if as_json:
        show.as_json(
            {"items": picture.items, "overlaps": picture.overlaps, "problem": picture.problem}, indent=None
        )
    else:
        show.render(_drawn(picture, repo))


async def _pictures(client: Client, repo: str | None) -> AsyncIterator[Picture]:
    """An event is only the cue to read again, so that a missed one cannot leave the picture wrong."""
    stale, picture, renewed_at = asyncio.Event(), Picture(), None
    client.transport.listeners.append(lambda _: stale.set())
    client.transport.on_reconnect.append(stale.set)
    while True:
        due = renewed_at is None or time.time() - renewed_at > limits.WATCH_SECONDS / 5
        if due or stale.is_set() or picture.problem or not client.transport.connected:
            stale.clear()
            try:
                if due or picture.problem:
                    await client.watch(repo)
                    renewed_at = time.time()
                names = here.local_names((await client.whoami()).policy)
                picture = Picture(await client.items(repo=repo), await client.overlaps(), None, names)
            except WorkError as error:
                if not error.retryable:
                    raise
                picture = replace(picture, problem=error.message)
        yield picture
        await asyncio.sleep(_LEAST_SECONDS_BETWEEN_READS)
        with suppress(TimeoutError):
            await asyncio.wait_for(stale.wait(), _TICK_SECONDS)


def _drawn(picture: Picture, repo: str | None) -> Stack:
    mine = {item.id: item for item in picture.items}
    overlaps = [overlap for overlap in picture.overlaps if overlap.item_id in mine]
    state = (
        Text(f"disconnected: {printable(picture.problem)}", "bold red")
        if picture.problem
        else Text("live", "green")
    )
    return Stack(
        Text.assemble((printable(repo or "All repositories"), "bold"), "  ", state, "\n"),
        show.overlaps_table(overlaps, mine, picture.local_names)
        if overlaps
        else Text("None of your work overlaps.", "dim"),
        Text(),
        show.items_table(picture.items, with_repo=repo is None) if mine else Text("No live work.", "dim"),
        Text(),
    )
