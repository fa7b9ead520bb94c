"""Keeps a copy of each principal's access in JetStream, where a restore of the database cannot undo it."""

import asyncio

import msgspec
from nats.aio.client import Client
from nats.js import api
from nats.js.errors import NotFoundError

from workreg_store import database
from workreg_store.access import access_copies
from workreg_store.access.access_copies import AccessCopy
from workreg_store.database import Connection, transaction
from workreg_workers.bus import stream_sizes
from workreg_workers.runtime.settings import Settings

NAME = "workreg_access"
_SUBJECTS = "workreg.access"
_READ_AT_ONCE = 100


async def read(bus: Client) -> list[AccessCopy]:
    jetstream = bus.jetstream(timeout=5)
    try:
        subjects = list((await jetstream.stream_info(NAME, subjects_filter=">")).state.subjects or ())
    except NotFoundError:
        return []
    messages: list[api.RawStreamMsg] = []
    for start in range(0, len(subjects), _READ_AT_ONCE):
        batch = subjects[start : start + _READ_AT_ONCE]
        messages += await asyncio.gather(*(jetstream.get_last_msg(NAME, subject) for subject in batch))
    return [msgspec.json.decode(message.data or b"", type=AccessCopy) for message in messages]


async def update(bus: Client, conn: Connection, settings: Settings, *, resize: bool = False) -> None:
    """Copies what has changed since the last call, or everything if the stream is new."""
    jetstream = bus.jetstream(timeout=5)
    async with transaction(conn):
        await database.lock(conn, ["access copies"])
        try:
            info = await jetstream.stream_info(NAME)
            is_empty = not info.state.messages
            if resize:
                await stream_sizes.resize(jetstream, info.config, settings)
        except NotFoundError:
            config = api.StreamConfig(name=NAME, subjects=[f"{_SUBJECTS}.>"], max_msgs_per_subject=1)
            await stream_sizes.create(jetstream, config, settings)
            is_empty = True
        copies = await access_copies.uncopied(conn, everything=is_empty)
        for copy in copies:
            await jetstream.publish(f"{_SUBJECTS}.{copy.org}.{copy.id}", msgspec.json.encode(copy))
        await access_copies.mark_copied(conn, copies)
