"""Events: structured CloudEvents 1.0 in JSON."""

from datetime import datetime
from typing import Literal

from msgspec import UNSET, Struct, UnsetType

from workreg_contracts.errors import ErrorBody
from workreg_contracts.ledger.entries import EVENT_TYPES, Entry
from workreg_contracts.views import Item, Overlap, View

CONTENT_TYPE = "application/cloudevents+json"


class Rejection(View, frozen=True):
    """A bare publish that failed, or with no `error`, one that was not applied."""

    op: str
    item_id: str | None = None
    idempotency_key: str | None = None
    seq: int | None = None
    error: ErrorBody | None = None


class CloudEvent(Struct, frozen=True, kw_only=True):
    """An event may repeat, with the same `id`. `traceparent` is that of the command which caused it."""

    specversion: Literal["1.0"] = "1.0"
    id: str
    source: str
    type: str
    time: datetime
    datacontenttype: Literal["application/json"] = "application/json"
    traceparent: str | UnsetType = UNSET


class ItemEvent(CloudEvent, frozen=True, kw_only=True):
    """`data` is the recipient's whole view of the item when the event was sent."""

    subject: str
    data: Item


class OverlapEvent(CloudEvent, frozen=True, kw_only=True):
    """`data` is the recipient's whole view of the overlap when the event was sent.

    For a subscriber it is the overlap as it was at `time`. An event from `overlap_events` has its `cursor`.
    """

    subject: str
    data: Overlap
    cursor: str | UnsetType = UNSET


class RejectedEvent(CloudEvent, frozen=True, kw_only=True):
    """Sent to the sender of a bare publish in place of a reply."""

    data: Rejection


class EntryEvent(CloudEvent, frozen=True, kw_only=True):
    """`data` is an entry of the ledger."""

    subject: str
    data: Entry


Event = ItemEvent | OverlapEvent | RejectedEvent | EntryEvent

EVENTS: dict[str, type[Event]] = {
    "overlap.opened": OverlapEvent,
    "overlap.updated": OverlapEvent,
    "overlap.ended": OverlapEvent,
    "overlap.acknowledged": OverlapEvent,
    "work.item.declared": ItemEvent,
    "work.item.updated": ItemEvent,
    "work.item.finished": ItemEvent,
    "work.item.abandoned": ItemEvent,
    "work.item.rejected": RejectedEvent,
    **{f"ledger.{event_type}": EntryEvent for event_type in EVENT_TYPES},
}


def source(org: str) -> str:
    return f"/workreg/{org}"
