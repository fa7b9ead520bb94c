"""The records that the store reads and writes."""

from datetime import datetime
from typing import Any, Literal

from msgspec import Struct

from workreg_contracts.ledger.entries import Entry
from workreg_contracts.matching.hashing import HashedArea
from workreg_contracts.views import EndReason, ItemKind, ItemStatus, Level, Risk, SharedArea

Source = Literal["declared", "observed"]


class ItemBrief(Struct, frozen=True, array_like=True, gc=False):
    """What an overlap needs of an item.

    `expired` is true of an item that is stored as live but was past its time when read.
    """

    id: str
    repo: str
    kind: ItemKind
    owner: str
    declared_by: str
    agent_id: str | None
    agent_app: str | None
    branch: str | None
    intent: str | None
    work_item_url: str | None
    root_id: str
    status: ItemStatus
    created_at: datetime
    ended_at: datetime | None
    crowded_areas: int
    expired: bool

    @property
    def live(self) -> bool:
        return self.ended_at is None


class ItemRow(ItemBrief, frozen=True):
    org: str
    idempotency_key: str
    fingerprint: bytes
    base_commit: str | None
    parent_id: str | None
    parent_repo: str | None
    seq: int
    version: int
    revision: int
    updated_at: datetime
    expires_at: datetime
    declared_sensitive: int
    observed_sensitive: int
    service_locks: int
    declared_count: int
    observed_count: int


class AreaList(Struct, frozen=True, array_like=True):
    """An item's declared or observed areas, by slot. `order` has the slots of the named ones."""

    slots: dict[int, HashedArea] = {}
    order: list[int] = []


class WholeItem(Struct, frozen=True):
    row: ItemRow
    declared: AreaList
    observed: AreaList


class KeyRange(Struct, frozen=True, order=True):
    """The spots from `low` up to but not including `high`, in a repository or among services."""

    scope: str
    low: bytes
    high: bytes


class Side(Struct, frozen=True):
    """An overlap from the side of `item_id`."""

    id: str
    item_id: str
    other_id: str
    level: Level
    risk: Risk
    shared_count: int
    shared_areas: list[SharedArea]
    acked_risk: Risk | None = None
    end_reason: EndReason | None = None
    version: int = 0
    digest: bytes = b""


Sides = tuple[Side, Side]


class EntryRow(Struct, frozen=True):
    """`declared_by` is the principal that posted it."""

    id: str
    repo: str
    owner: str
    declared_by: str
    fingerprint: bytes
    imported_from: str | None
    closed: list[str]
    entry: Entry


class Notice(Struct, frozen=True, array_like=True):
    """An outbox row, and what JetStream carries: ids only."""

    id: str
    org: str
    type: str
    item_id: str
    overlap_id: str | None
    at: datetime
    lane: int = 0
    trace: str | None = None
    caused_at: datetime | None = None


class Cause(Struct, frozen=True):
    """The command that an event comes of: its traceparent, and when it changed the item."""

    trace: str | None = None
    at: datetime | None = None


class NewAuditEntry(Struct, frozen=True, kw_only=True):
    action: str
    actor: str | None = None
    repo: str | None = None
    item_id: str | None = None
    overlap_id: str | None = None
    detail: dict[str, Any] = {}


class OrgRow(Struct, frozen=True):
    id: str
    revision: int
    definition: str
    wrapped_key: bytes
    names: dict[str, str]
    revoked: list[str]
