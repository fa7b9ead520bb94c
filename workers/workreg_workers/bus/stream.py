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

from workreg_store.rows import Notice

log = structlog.get_logger()

NAME = "WORKREG"
_ACK_SECONDS = 5

_notices = msgspec.json.Decoder(list[Notice])


@dataclass(frozen=True)
class Queue:
    """A message holds up to `batch` notices of one organisation."""

    name: str
    batch: int

    @property
    def subject(self) -> str:
        return f"workreg.stream.{self.name}"


RECOMPUTE = Queue("recompute", 8)
OVERLAP_EVENTS = Queue("overlap_events", 200)
ITEM_EVENTS = Queue("item_events", 20)
QUEUES = (RECOMPUTE, OVERLAP_EVENTS, ITEM_EVENTS)


def queue_of(notice: Notice) -> Queue:
    return RECOMPUTE if notice.type == "recompute" else OVERLAP_EVENTS if notice.overlap_id else ITEM_EVENTS


async def ensure(bus: Client) -> None:
    """Creates the stream and its consumers where they are missing."""
    jetstream = bus.jetstream(timeout=3)
    try:
        await jetstream.stream_info(NAME)
    except NotFoundError:
        await jetstream.add_stream(
            name=NAME, subjects=[queue.subject for queue in QUEUES], retention=api.RetentionPolicy.WORK_QUEUE
        )
    for queue in QUEUES:
        try:
            await jetstream.consumer_info(NAME, queue.name)
        except NotFoundError:
            await jetstream.add_consumer(NAME, _consumer(queue))


def _consumer(queue: Queue) -> api.ConsumerConfig:
    return api.ConsumerConfig(
        durable_name=queue.name,
        filter_subject=queue.subject,
        ack_policy=api.AckPolicy.EXPLICIT,
        ack_wait=_ACK_SECONDS,
    )


def consume(
    broker: NatsBroker,
    queue: Queue,
    handler: Callable[[Sequence[Notice]], Awaitable[None]],
    *,
    lanes: int = 1,
) -> None:
    """Has `handler` see each message at least once. It is acknowledged only after success."""

    async def raw(message: Any) -> Msg:
        return message.raw_message  # type: ignore[no-any-return]

    async def handle(message: Msg) -> None:
        with suppress(nats.errors.Error):  # with no answer from us, the message comes again
            try:
                await handler(_notices.decode(message.data))
            except Exception as error:
                log.warning("stream.retrying", queue=queue.name, exc_info=error)
                await message.nak(delay=1)
            else:
                await message.ack()

    for _ in range(lanes):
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
