"""Paused items, watched until their branch is merged or deleted, or they expire.

Only a change of branch renews one. The list is kept in a file, so that it outlives a restart.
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
from workreg.work.unmerged import Leftover, is_stashed, renamed_to, still_unmerged
from workreg_adapters.private_files import write_private
from workreg_contracts.areas import file_of
from workreg_contracts.errors import WorkError
from workreg_contracts.views import Item, ItemHead

log = logging.getLogger("workreg")

_SHORTEST_REST_SECONDS = 1
_LONGEST_REST_SECONDS = 30


class Parked(msgspec.Struct, frozen=True):
    profile: str
    leftover: Leftover
    parked_at: float
    expires_at: float


class Parking:
    def __init__(self, file: Path, clients: Clients) -> None:
        self._file = file
        self._clients = clients
        self._parked: dict[str, Parked] = {}
        self._next_look: dict[str, float] = {}
        with suppress(OSError, ValueError):
            self._parked = msgspec.json.decode(file.read_bytes(), type=dict[str, Parked])

    @property
    def item_ids(self) -> list[str]:
        return list(self._parked)

    def add(self, profile: str, item: ItemHead, leftover: Leftover) -> None:
        self._set(item.id, Parked(profile, leftover, time.time(), _expiry(item)))

    def forget(self, item_id: str) -> None:
        self._set(item_id, None)

    def _set(self, item_id: str, parked: Parked | None) -> None:
        if parked == self._parked.get(item_id):
            return
        if parked:
            self._parked[item_id] = parked
        else:
            del self._parked[item_id]
        self._next_look.pop(item_id, None)
        with suppress(OSError):
            if self._file.parent.exists():
                write_private(self._file, msgspec.json.encode(self._parked).decode())

    async def watch(self) -> None:
        while True:
            for item_id, parked in list(self._parked.items()):
                if time.monotonic() >= self._next_look.get(item_id, 0):
                    await self._review(item_id, parked)
            await asyncio.sleep(_SHORTEST_REST_SECONDS / 2)

    async def _review(self, item_id: str, parked: Parked) -> None:
        started, later = time.monotonic(), parked if time.time() < parked.expires_at else None
        try:
            later = later and await self._look(item_id, parked)
        except (GitError, ProfileError, WorkError) as error:
            if not (isinstance(error, WorkError) and error.retryable):
                log.info("a paused item is left to expire: %s", error)
                later = None
        if self._parked.get(item_id) == parked:
            self._set(item_id, later)
        if item_id in self._parked:
            by_age = min((time.time() - parked.parked_at) / 20, _LONGEST_REST_SECONDS)
            rest = max(_SHORTEST_REST_SECONDS, by_age, 20 * (time.monotonic() - started))
            self._next_look[item_id] = time.monotonic() + rest

    async def _look(self, item_id: str, parked: Parked) -> Parked | None:
        files, leftover, _ = await asyncio.to_thread(still_unmerged, parked.leftover)
        client = self._clients.of(parked.profile)
        item = await client.get(item_id)
        if item.status != "paused" or item_id not in self._parked:
            return None
        if name := await asyncio.to_thread(renamed_to, leftover):
            return await _relabel(client, item, parked, name)
        if bool(files) or await asyncio.to_thread(is_stashed, leftover, parked.parked_at):
            return replace(parked, leftover=leftover)
        if moved := await asyncio.to_thread(_carried_to, leftover, item):
            return await _relabel(client, item, parked, moved.branch)
        return None if (await client.finish(item_id, item.seq + 1)).applied else parked


async def _relabel(client: Client, item: Item, parked: Parked, branch: str | None) -> Parked:
    renewed = (await client.update(item.id, item.seq + 1, branch=branch_label(branch))).item
    leftover = replace(parked.leftover, branch=branch, was_pushed=False)
    return replace(parked, leftover=leftover, expires_at=_expiry(renewed))


def _expiry(item: ItemHead) -> float:
    """By this machine's clock, for an item that has just been renewed."""
    return time.time() + (item.expires_at - item.updated_at).total_seconds()


def _carried_to(leftover: Leftover, item: Item) -> Snapshot | None:
    """Uncommitted work goes along when someone makes a branch for it."""
    if leftover.had_commits:
        return None
    with suppress(GitError):
        now = Checkout.at(os.fsdecode(leftover.root)).snapshot()
        held = {file_of(area.kind, area.value) for area in item.observed_areas}
        if now.branch != leftover.branch and not held.isdisjoint(map(spelled, now.files)):
            return now
    return None
