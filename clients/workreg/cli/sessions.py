"""`start`, `pause`, `resume` and `finish`: a person's own work in a checkout."""

from collections.abc import Sequence
from typing import Any, Literal

import click
import msgspec

from workreg import profiles
from workreg.cli import frame, here, show
from workreg.cli.frame import Failure
from workreg.client import Client
from workreg.git.checkout import Checkout
from workreg.resident.messages import ask_resident
from workreg.work import predecessors
from workreg_contracts.views import ItemHead

intent_option = click.option(
    "-m", "--intent", help="One line on what you mean to do. Default: the branch's name."
)
url_option = click.option("--url", help="The issue or pull request.")
_item_argument = click.argument("item", required=False)


def _sit_down(checkout: Checkout, **details: Any) -> None:
    profiles.load(frame.profile_path())
    event = {"kind": "start", "session": f"person {checkout.root}", "folders": [str(checkout.root)]}
    try:
        answer = ask_resident(event | {"profile": frame.profile_path(), "advise": True} | details, start=True)
    except OSError as error:
        raise Failure(f"the resident process cannot be reached: {error}") from None
    if not (answer and answer.item_ids) or answer.problem:
        cause = (answer and answer.problem) or "the registry did not answer in time"
        raise Failure(f"your work is not in the registry yet, and is tried again in the background: {cause}")
    for note in answer.notes:
        show.note(note)
    show.say(
        f"Working as item {answer.item_ids[0]}, which follows your changes until you pause or finish it."
    )
    if answer.advice:
        click.echo(answer.advice)


@frame.command()
@click.argument("paths", metavar="[PATH]...", nargs=-1, type=click.Path(readable=False))
@intent_option
@url_option
@click.option("--service", "services", metavar="NAME", multiple=True, help="A service that you will change.")
def start(paths: tuple[str, ...], intent: str | None, url: str | None, services: tuple[str, ...]) -> None:
    """Put your own work in this checkout in the registry.

    Each PATH declares where you mean to work. What you change is added by itself.
    """
    checkout = Checkout.at()
    checkout.snapshot()
    areas = msgspec.to_builtins(here.areas_of(checkout, paths, services))
    _sit_down(checkout, intent=intent, work_item_url=url, declared_areas=areas)


async def _named(client: Client, prefix: str) -> list[ItemHead]:
    owner = (await client.whoami()).owner.id
    found = [item for item in await client.items(owner=owner) if item.id.startswith(prefix.lower())]
    if len(found) != 1:
        raise Failure(
            f"{len(found) or 'none'} of your live items start with {prefix}; see `workreg ls --mine`"
        )
    return [*found]


async def _released(client: Client, prefix: str | None, *, pause: bool) -> Sequence[ItemHead]:
    """The named item or this checkout's, once the resident process has let go of them."""
    before: Sequence[ItemHead]
    which: dict[str, object]
    if prefix:
        before = await _named(client, prefix)
        which = {"item_id": before[0].id}
    else:
        checkout = Checkout.at()
        before = await predecessors.own_items(client, checkout, checkout.snapshot())
        which = {"folders": [str(checkout.root)]}
    if not before:
        raise Failure("you have no live item on this branch; see `workreg ls --mine`")
    try:
        ask_resident({"kind": "release", "pause": pause} | which, start=False)
    except OSError as error:
        raise Failure(f"the resident process cannot be reached: {error}") from None
    return [await client.get(item.id) for item in before]


@frame.command()
@_item_argument
async def pause(item: str | None) -> None:
    """Pause this checkout's work. It stays visible for 24 hours."""
    async with frame.connect() as client:
        for found in await _released(client, item, pause=True):
            if found.ended_at is None:
                await _set_status(client, found, "paused")
                show.say(f"Paused item {found.id}.")


@frame.command()
@_item_argument
async def resume(item: str | None) -> None:
    """Take up the paused work on this branch again."""
    async with frame.connect() as client:
        if item:
            [found] = await _named(client, item)
            await _set_status(client, found, "active")
            show.say(f"Resumed item {found.id}.")
            return
        checkout = Checkout.at()
        snapshot = checkout.snapshot()
        earlier = await predecessors.own_items(client, checkout, snapshot, "all")
    if all(found.status == "finished" for found in earlier[:1]) and all(found.ended_at for found in earlier):
        raise Failure("you have no paused item on this branch; `workreg start` makes a new one")
    _sit_down(checkout)


@frame.command()
@_item_argument
async def finish(item: str | None) -> None:
    """Finish this checkout's work, merged or not."""
    async with frame.connect() as client:
        for found in await _released(client, item, pause=False):
            await client.finish(found.id)
            show.say(f"Finished item {found.id}.")


async def _set_status(client: Client, item: ItemHead, status: Literal["active", "paused"]) -> None:
    while item.status != status:
        item = (await client.update(item.id, item.seq + 1, status=status)).item
