"""Watches paused items until their branch is merged or deleted, or they expire.

Only a change of branch renews a paused item. The list is kept in a file, so that it outlives a restart.
"""

import asyncio
import logging
import os
import time
from contextlib import suppress
from pathlib import Path

import msgspec
from msgspec.structs import replace

from workreg.client import Client
from workreg.git.checkout import Checkout, Snapshot
from workreg.git.command import GitError
from workreg.git.file_areas import spelled
from workreg.profiles import ProfileError
from workreg.resident.clients import Clients
from workreg.work.predecessors import branch_label
from workreg.work.unmerged import LeftBranch, is_stashed, renamed_to, still_unmerged
from workreg_adapters.private_files import write_private
from workreg_contracts.areas import file_of
from workreg_contracts.errors import WorkError
from workreg_contracts.views import Item, ItemHead

log = logging.getLogger("workreg")

_SHORTEST_REST_SECONDS = 1
_LONGEST_REST_SECONDS = 30


class PausedItem(msgspec.Struct, frozen=True, rename={"paused_at": "parked_at"}):
    profile: str
    leftover: LeftBranch
    paused_at: float
    expires_at: float


class PausedItems:
    def __init__(self, file: Path, clients: Clients) -> None:
        self._file = file
        self._clients = clients
        self._items: dict[str, PausedItem] = {}
        self._next_look: dict[str, float] = {}
        with suppress(OSError, ValueError):
            self._items = msgspec.json.decode(file.read_bytes(), type=dict[str, PausedItem])

    @property
    def item_ids(self) -> list[str]:
        return list(self._items)

    def add(self, profile: str, item: ItemHead, leftover: LeftBranch) -> None:
        self._set(item.id, PausedItem(profile, leftover, time.time(), _expiry(item)))

    def forget(self, item_id: str) -> None:
        self._set(item_id, None)

    def _set(self, item_id: str, paused: PausedItem | None) -> None:
        if paused == self._items.get(item_id):
            return
        if paused:
            self._items[item_id] = paused
        else:
            del self._items[item_id]
        self._next_look.pop(item_id, None)
        with suppress(OSError):
            if self._file.parent.exists():
                write_private(self._file, msgspec.json.encode(self._items).decode())

    async def watch(self) -> None:
        while True:
            for item_id, paused in list(self._items.items()):
                if time.monotonic() >= self._next_look.get(item_id, 0):
                    await self._review(item_id, paused)
            await asyncio.sleep(_SHORTEST_REST_SECONDS / 2)

    async def _review(self, item_id: str, paused: PausedItem) -> None:
        started, later = time.monotonic(), paused if time.time() < paused.expires_at else None
        try:
            later = later and await self._look(item_id, paused)
        except (GitError, ProfileError, WorkError) as error:
            if not (isinstance(error, WorkError) and error.retryable):
                log.info("a paused item is left to expire: %s", error)
                later = None
        if self._items.get(item_id) == paused:
            self._set(item_id, later)
        if item_id in self._items:
            by_age = min((time.time() - paused.paused_at) / 20, _LONGEST_REST_SECONDS)
            rest = max(_SHORTEST_REST_SECONDS, by_age, 20 * (time.monotonic() - started))
            self._next_look[item_id] = time.monotonic() + rest

    async def _look(self, item_id: str, paused: PausedItem) -> PausedItem | None:
        files, leftover, _ = await asyncio.to_thread(still_unmerged, paused.leftover)
        client = self._clients.of(paused.profile)
        item = await client.get(item_id)
        if item.status != "paused" or item_id not in self._items:
            return None
        if name := await asyncio.to_thread(renamed_to, leftover):
            return await _relabel(client, item, paused, name)
        if bool(files) or await asyncio.to_thread(is_stashed, leftover, paused.paused_at):
            return replace(paused, leftover=leftover)
        if moved := await asyncio.to_thread(_carried_to, leftover, item):
            return await _relabel(client, item, paused, moved.branch)
        return None if (await client.finish(item_id, item.seq + 1)).applied else paused


async def _relabel(client: Client, item: Item, paused: PausedItem, branch: str | None) -> PausedItem:
    renewed = (await client.update(item.id, item.seq + 1, branch=branch_label(branch))).item
    leftover = replace(paused.leftover, branch=branch, was_pushed=False)
    return replace(paused, leftover=leftover, expires_at=_expiry(renewed))


def _expiry(item: ItemHead) -> float:
    """Returns when an item that has just been renewed will expire, by this machine's clock."""
    return time.time() + (item.expires_at - item.updated_at).total_seconds()


def _carried_to(leftover: LeftBranch, item: Item) -> Snapshot | None:
    """Returns a snapshot of the branch to which the uncommitted work has moved, if one was made for it."""
    if leftover.had_commits:
        return None
    with suppress(GitError):
        now = Checkout.at(os.fsdecode(leftover.root)).snapshot()
        held = {file_of(area.kind, area.value) for area in item.observed_areas}
        if now.branch != leftover.branch and not held.isdisjoint(map(spelled, now.files)):
            return now
    return None
