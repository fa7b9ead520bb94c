"""Watches paused items until their branch is merged or deleted, or they expire.

Only a change of branch renews a paused item. The list is kept in a file, so that it outlives a restart.
"""

import asyncio
import logging
import time
from contextlib import suppress
from pathlib import Path

import msgspec
from msgspec.structs import replace

from workreg.agents.resident.clients import Clients
from workreg.checkout.git.checkout import Checkout, Snapshot
from workreg.checkout.git.command import GitError
from workreg.checkout.git.file_areas import file_areas, spelled
from workreg.checkout.git.file_events import FileEvents
from workreg.checkout.symbols.reader import AreaReader
from workreg.connection.profiles import ProfileError
from workreg.sdk.client import Client
from workreg.sdk.work.predecessors import branch_label
from workreg.sdk.work.rollup import fit
from workreg.sdk.work.unmerged import LeftBranch, Unmerged, is_stashed, outcome_of, renamed_to, still_unmerged
from workreg.sdk.work.watcher import BACKSTOP_SECONDS
from workreg_adapters.private_files import write_private
from workreg_contracts.errors import WorkError
from workreg_contracts.privacy.sensitive import sensitive_paths
from workreg_contracts.views import Item, ItemHead

log = logging.getLogger("workreg")

_SHORTEST_REST_SECONDS = 1
_LONGEST_REST_SECONDS = 30
# While git has nothing new, the registry is asked this often whether the item has been resumed elsewhere.
_ASKING_SECONDS = 10


class PausedItem(msgspec.Struct, frozen=True, rename={"paused_at": "parked_at"}):
    """An entry of the file. The time of the pause is stored under the key that existing files have."""

    profile: str
    leftover: LeftBranch
    paused_at: float
    expires_at: float


class _Watch:
    """What git last said of a paused item's branch, and whether anything has changed there since."""

    def __init__(self, unmerged: Unmerged | None = None) -> None:
        self.unmerged = unmerged
        self.next_review = self.asked_at = 0.0
        self.events: FileEvents | None = None
        self._next_read = 0.0

    def note_change(self, _: object = None) -> None:
        self._next_read = 0

    def is_read_due(self) -> bool:
        """Returns true once for each change, and always while the files cannot be watched."""
        is_due = time.monotonic() >= self._next_read or not (self.events and self.events.watching)
        if is_due:
            self._next_read = time.monotonic() + BACKSTOP_SECONDS
        return is_due

    async def follow(self, unmerged: Unmerged) -> None:
        leftover, self.unmerged = unmerged.leftover, unmerged
        if self.events is None:
            common = leftover.git_folder
            checkout = Checkout(common, common, common)  # The branch outlives a removed worktree.
            with suppress(GitError):
                checkout = await asyncio.to_thread(Checkout.at, leftover.folder)
            self.events = FileEvents(checkout, self.note_change)
        self.events.branches = leftover.branch, *unmerged.targets

    def close(self) -> None:
        if self.events:
            self.events.close()


class PausedItems:
    def __init__(self, file: Path, clients: Clients) -> None:
        self._file = file
        self._clients = clients
        self._items: dict[str, PausedItem] = {}
        with suppress(OSError, ValueError):
            self._items = msgspec.json.decode(file.read_bytes(), type=dict[str, PausedItem])
        self._watches = {item_id: _Watch() for item_id in self._items}

    @property
    def item_ids(self) -> list[str]:
        return list(self._items)

    def last_seen(self, item_id: str) -> Unmerged | None:
        return self._watches[item_id].unmerged if item_id in self._watches else None

    def add(self, profile: str, item: ItemHead, unmerged: Unmerged) -> None:
        self.forget(item.id)
        self._watches[item.id] = _Watch(unmerged)
        self._set(item.id, PausedItem(profile, unmerged.leftover, time.time(), _expiry(item)))

    def forget(self, item_id: str) -> None:
        self._set(item_id, None)

    def _set(self, item_id: str, paused: PausedItem | None) -> None:
        if paused == self._items.get(item_id):
            return
        if paused:
            self._items[item_id] = paused
        else:
            del self._items[item_id]
            self._watches.pop(item_id).close()
        with suppress(OSError):
            if self._file.parent.exists():
                write_private(self._file, msgspec.json.encode(self._items).decode())

    async def watch(self) -> None:
        while True:
            for item_id, watch in list(self._watches.items()):
                if item_id in self._items and time.monotonic() >= watch.next_review:
                    await self._review(item_id, self._items[item_id], watch)
            await asyncio.sleep(_SHORTEST_REST_SECONDS / 2)

    async def _review(self, item_id: str, paused: PausedItem, watch: _Watch) -> None:
        started, later = time.monotonic(), paused if time.time() < paused.expires_at else None
        try:
            later = later and await self._look(item_id, paused, watch)
        except (GitError, ProfileError, WorkError) as error:
            watch.note_change()
            if not (isinstance(error, WorkError) and error.retryable):
                log.info("a paused item is left to expire: %s", error)
                later = None
        except Exception:
            watch.note_change()
            log.exception("a paused item could not be looked at, and is tried again")
        if self._items.get(item_id) == paused:
            self._set(item_id, later)
        if self._watches.get(item_id) is not watch:
            watch.close()
        by_age = min((time.time() - paused.paused_at) / 20, _LONGEST_REST_SECONDS)
        watch.next_review = time.monotonic() + max(
            _SHORTEST_REST_SECONDS, by_age, 20 * (time.monotonic() - started)
        )

    async def _look(self, item_id: str, paused: PausedItem, watch: _Watch) -> PausedItem | None:
        """Asks the registry first, so that git is not read over and over while the registry is away."""
        is_read_due = watch.is_read_due()
        if not is_read_due and time.monotonic() < watch.asked_at + _ASKING_SECONDS:
            return paused
        client, watch.asked_at = self._clients.of(paused.profile), time.monotonic()
        item = await client.get(item_id)
        if item.status == "paused" and item.sensitive_areas_dropped and watch.unmerged:
            item = await _with_dropped_files(client, item, watch.unmerged)
        if item.status != "paused" or not is_read_due:
            return paused if item.status == "paused" else None
        unmerged = await asyncio.to_thread(still_unmerged, paused.leftover)
        if item_id not in self._items:  # A session has taken it over meanwhile.
            return None
        await watch.follow(unmerged)
        leftover = unmerged.leftover
        if name := await asyncio.to_thread(renamed_to, leftover):
            watch.note_change()
            return await _relabel(client, item, paused, name)
        if bool(unmerged.files) or await asyncio.to_thread(is_stashed, leftover, paused.paused_at):
            return replace(paused, leftover=leftover)
        watch.note_change()
        if moved := await asyncio.to_thread(_carried_to, leftover, item):
            return await _relabel(client, item, paused, moved.branch)
        outcome = await asyncio.to_thread(outcome_of, leftover, _files_of(item), paused.paused_at)
        return None if (await client.finish(item_id, item.seq + 1, outcome=outcome)).applied else paused


async def _with_dropped_files(client: Client, item: Item, unmerged: Unmerged) -> Item:
    """Sends the files again that a sensitive pattern took from the item, once the pattern is gone."""
    policy = await client.policy.fetch()
    sensitive, held = sensitive_paths(policy.sensitive_paths), _files_of(item)
    areas = file_areas(unmerged.files)
    missing = (
        area for area in areas if area.value not in held and not sensitive.secret_in(area, observed=True)
    )
    if not any(missing) or any(area.kind == "directory" for area in item.observed_areas):
        return item
    if unmerged.span:
        reader = AreaReader(unmerged.local_work().root)
        areas = await asyncio.to_thread(reader.areas, unmerged.files, unmerged.span, policy)
    fitted, _ = await asyncio.to_thread(fit, areas, observed=True)
    return (await client.update(item.id, item.seq + 1, observed_areas=fitted)).item


async def _relabel(client: Client, item: Item, paused: PausedItem, branch: str | None) -> PausedItem:
    renewed = (await client.update(item.id, item.seq + 1, branch=branch_label(branch))).item
    leftover = replace(paused.leftover, branch=branch, was_pushed=False)
    return replace(paused, leftover=leftover, expires_at=_expiry(renewed))


def _expiry(item: ItemHead) -> float:
    """Returns when an item that has just been renewed will expire, by this machine's clock."""
    return time.time() + (item.expires_at - item.updated_at).total_seconds()


def _files_of(item: Item) -> set[str]:
    return {area.file for area in item.observed_areas}


def _carried_to(leftover: LeftBranch, item: Item) -> Snapshot | None:
    """Returns a snapshot of the branch to which the uncommitted work has moved, if one was made for it."""
    if leftover.had_commits:
        return None
    with suppress(GitError):
        now = Checkout.at(leftover.folder).snapshot()
        if now.branch != leftover.branch and not _files_of(item).isdisjoint(map(spelled, now.files)):
            return now
    return None
