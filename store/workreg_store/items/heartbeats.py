"""Renewing a batch of items in one statement."""

from collections.abc import Sequence
from datetime import datetime

from msgspec import Struct

from workreg_contracts import limits
from workreg_contracts.views import ItemKind, ItemStatus
from workreg_store.database import Connection, as_json, fetch_json

_RENEW = """
SELECT renew_items(%(beats)s::json, make_interval(secs => %(ttl)s), make_interval(secs => %(paused_ttl)s))
"""


class Beat(Struct, frozen=True):
    """`ref` is the item's id or key as it was sent, and `id` repeats it if it has the form of an id."""

    org: str
    principal: str
    owner: str
    id: str | None
    ref: str
    seq: int | None


class Renewal(Struct, frozen=True, array_like=True):
    applied: bool
    seq: int
    expires_at: datetime
    kind: ItemKind
    status: ItemStatus


async def renew(conn: Connection, beats: Sequence[Beat], ttl: float) -> list[Renewal | None]:
    """Answers each beat. The answer is none unless it names a live, unlocked item of its sender's."""
    parameters = {"beats": as_json(beats), "ttl": ttl, "paused_ttl": limits.PAUSED_TTL_SECONDS}
    [renewals] = await fetch_json(conn, _RENEW, parameters, dict[int, Renewal])
    return [renewals.get(number) for number in range(1, len(beats) + 1)]
