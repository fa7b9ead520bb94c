"""The `relay` role: moves committed notices from the outbox to JetStream."""

import asyncio
import time
from collections import deque
from contextlib import suppress
from functools import partial

import msgspec
import structlog

from workreg_rules.model import Notice
from workreg_store.events import outbox
from workreg_workers.bus import nudge, stream
from workreg_workers.role import Role
from workreg_workers.services import Services

log = structlog.get_logger()

_BATCH = 1_000
_POLL_SECONDS = 0.5
# Under load, notices gather for a moment, since all that follows is cheaper by the batch.
_RUNS_AT_ONCE, _PACE_SECONDS = 6, 0.1


def role(services: Services) -> Role:
    return Role(loop=partial(_run, services), publishes_notices=True)


async def _run(services: Services) -> None:
    nudged = asyncio.Event()
    await services.bus.receive(nudge.RELAY, "workreg", lambda *_: nudged.set())
    recent = deque([0.0], maxlen=_RUNS_AT_ONCE)
    while True:
        await asyncio.sleep(recent[0] + _PACE_SECONDS - time.monotonic())
        recent.append(time.monotonic())
        was_nudged = nudged.is_set()
        nudged.clear()
        try:
            has_work = was_nudged or not await _is_idle(services)
            while has_work and await _relay_batch(services) == _BATCH:
                pass
        except Exception as error:
            log.warning("relay.retrying", exc_info=error)
            await asyncio.sleep(_POLL_SECONDS)
        with suppress(TimeoutError):
            async with asyncio.timeout(_POLL_SECONDS):
                await nudged.wait()


async def _is_idle(services: Services) -> bool:
    """A poll nearly always finds nothing, so it looks before it begins a transaction."""
    async with services.db.connection() as conn:
        return not await outbox.has_due(conn)


async def _relay_batch(services: Services) -> int:
    """The rows are gone only if JetStream has stored them all. A crash in between repeats them."""
    async with services.db.transaction() as conn:
        notices = await outbox.take(conn, _BATCH)
        groups: dict[tuple[stream.Queue, str], list[Notice]] = {}
        for notice in notices:
            groups.setdefault((stream.queue_of(notice), notice.org), []).append(notice)
        jetstream = services.bus.jetstream(timeout=3)
        await asyncio.gather(
            *(
                jetstream.publish(queue.subject, msgspec.json.encode(group[start : start + queue.batch]))
                for (queue, _), group in groups.items()
                for start in range(0, len(group), queue.batch)
            )
        )
    return len(notices)
