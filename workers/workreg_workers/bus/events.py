"""Builds events and sends them to principals."""

import uuid
from collections.abc import Iterable
from contextlib import suppress
from datetime import UTC, datetime
from typing import Any

import msgspec
from nats.aio.client import Client

from workreg_contracts import subjects
from workreg_contracts.errors import WorkError
from workreg_contracts.events import CONTENT_TYPE, Event, RejectedEvent, Rejection, source
from workreg_contracts.formats import tracing
from workreg_contracts.requests import Name, Seq
from workreg_rules.model import QueuedEvent

_HEADERS = {"Content-Type": CONTENT_TYPE}


class _Identifiers(msgspec.Struct, rename="camel"):
    item_id: msgspec.Raw = msgspec.Raw()
    idempotency_key: msgspec.Raw = msgspec.Raw()
    seq: msgspec.Raw = msgspec.Raw()


async def send(bus: Client, org: str, recipients: Iterable[str], event: Event) -> None:
    body = msgspec.json.encode(event)
    headers = _HEADERS | {tracing.HEADER: event.traceparent} if event.traceparent else _HEADERS
    for recipient in recipients:
        await bus.publish(subjects.event(event.type, org, recipient), body, headers=headers)


def envelope(org: str, queued: QueuedEvent) -> dict[str, Any]:
    """Returns the CloudEvents attributes of an event, which are the same each time that it is sent."""
    return {
        "id": queued.id,
        "source": source(org),
        "type": queued.type,
        "time": queued.at,
        "subject": queued.overlap_id or queued.item_id,
        "traceparent": queued.trace or msgspec.UNSET,
    }


def rejection(org: str, op: str, body: bytes, error: WorkError | None, trace: str | None) -> RejectedEvent:
    """Builds the event for a refused message, naming it by whichever of its identifiers can be read."""
    found = _read(body.decode("utf-8-sig", "replace"), _Identifiers) or _Identifiers()
    data = Rejection(
        op=op,
        item_id=_read(found.item_id, Name),
        idempotency_key=_read(found.idempotency_key, Name),
        seq=_read(found.seq, Seq),
        error=error.body if error else None,
    )
    return RejectedEvent(
        id=str(uuid.uuid4()),
        source=source(org),
        type="work.item.rejected",
        time=datetime.now(UTC),
        data=data,
        traceparent=trace or msgspec.UNSET,
    )


def _read(json: str | msgspec.Raw, expected: Any) -> Any:
    with suppress(ValueError, RecursionError):
        return msgspec.json.decode(json, type=expected)
    return None
