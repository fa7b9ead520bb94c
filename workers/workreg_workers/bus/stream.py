"""The JetStream work queue between the relay and the overlap and feed workers. It carries ids only."""

from collections.abc import Awaitable, Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

import msgspec
import nats.errors
import structlog
from faststream import AckPolicy
from faststream.nats import JStream, NatsBroker, PullSub
from nats.aio.client import Client
from nats.aio.msg import Msg
from nats.js import api
from nats.js.errors import NotFoundError

from workreg_rules.model import Notice
from workreg_store import database
from workreg_store.database import Database
from workreg_store.events import outbox
from workreg_workers.bus import stream_sizes
from workreg_workers.runtime import metrics
from workreg_workers.runtime.settings import Settings

log = structlog.get_logger()

NAME = "WORKREG"
_ACK_SECONDS = 5
_TRIES = 3

Handler = Callable[[Sequence[Notice]], Awaitable[None]]

_notices = msgspec.json.Decoder(list[Notice])


@dataclass(frozen=True)
class Queue:
    """A message holds up to `batch` notices of one organisation."""

    name: str
    batch: int

    @property
    def subject(self) -> str:
        return f"workreg.stream.{self.name}"


OVERLAP_EVENTS = Queue("overlap_events", 200)
ITEM_EVENTS = Queue("item_events", 20)
QUEUES = (OVERLAP_EVENTS, ITEM_EVENTS)


def queue_of(notice: Notice) -> Queue:
    return OVERLAP_EVENTS if notice.overlap_id else ITEM_EVENTS


async def ensure(bus: Client, settings: Settings, *, resize: bool = False) -> None:
    """Creates the stream and its consumers where they are missing."""
    jetstream = bus.jetstream(timeout=3)
    try:
        config = (await jetstream.stream_info(NAME)).config
        if resize:
            await stream_sizes.resize(jetstream, config, settings)
    except NotFoundError:
        subjects = [queue.subject for queue in QUEUES]
        config = api.StreamConfig(name=NAME, subjects=subjects, retention=api.RetentionPolicy.WORK_QUEUE)
        await stream_sizes.create(jetstream, config, settings)
    for queue in QUEUES:
        try:
            await jetstream.consumer_info(NAME, queue.name)
        except NotFoundError:
            await jetstream.add_consumer(NAME, _consumer(queue))


async def drop_retired_queue(bus: Client) -> None:
    """Removes the queue in which the first release repeated the requests that Postgres has too."""
    jetstream, retired = bus.jetstream(timeout=3), Queue("recompute", 0)
    with suppress(NotFoundError):
        await jetstream.delete_consumer(NAME, retired.name)
    await jetstream.purge_stream(NAME, subject=retired.subject)


async def lag(bus: Client) -> dict[str, int]:
    consumers = [await bus.jetstream(timeout=3).consumer_info(NAME, queue.name) for queue in QUEUES]
    return {each.name: (each.num_pending or 0) + (each.num_ack_pending or 0) for each in consumers}


def _consumer(queue: Queue) -> api.ConsumerConfig:
    return api.ConsumerConfig(
        durable_name=queue.name,
        filter_subject=queue.subject,
        ack_policy=api.AckPolicy.EXPLICIT,
        ack_wait=_ACK_SECONDS,
    )


def is_outage(error: Exception) -> bool:
    """Whether the fault is a server's, and not that of what was being done."""
    return isinstance(error, nats.errors.Error) or database.is_outage(error)


def consume(broker: NatsBroker, db: Database, queue: Queue, handler: Handler) -> None:
    """Has `handler` see each notice at least once. One that keeps failing is parked."""

    metrics.FAILED_NOTICES.labels(queue.name)  # A series that starts at zero shows its first rise.

    async def raw(message: Any) -> Msg:
        return message.raw_message  # type: ignore[no-any-return]

    async def handle(message: Msg) -> None:
        with suppress(nats.errors.Error):  # A message that is not answered comes again.
            try:
                notices = _notices.decode(message.data)
            except msgspec.DecodeError:
                log.error("stream.unreadable", queue=queue.name)
                metrics.FAILED_NOTICES.labels(queue.name).inc()
                await message.term()
                return
            try:
                if message.metadata.num_delivered > _TRIES:
                    await _one_by_one(db, handler, notices)
                else:
                    await handler(notices)
            except Exception as error:
                log.warning("stream.retrying", queue=queue.name, exc_info=error)
                metrics.FAILED_NOTICES.labels(queue.name).inc()
                await message.nak(delay=1)
            else:
                await message.ack()

    subscriber = broker.subscriber(
        queue.subject,
        stream=JStream(NAME, declare=False),
        durable=queue.name,
        config=_consumer(queue),
        pull_sub=PullSub(batch_size=1, timeout=2),
        ack_policy=AckPolicy.MANUAL,
        no_reply=True,
        decoder=raw,
    )
    subscriber(handle)


async def _one_by_one(db: Database, handler: Handler, notices: Sequence[Notice]) -> None:
    """Handles the notices singly, so that one which always fails takes none of the others with it."""
    for notice in notices:
        try:
            await handler([notice])
        except Exception as error:
            if is_outage(error):
                raise
            async with db.connection() as conn:
                await outbox.park(conn, notice)
            log.error("stream.parked", org=notice.org, notice=notice.id, type=notice.type, exc_info=error)
