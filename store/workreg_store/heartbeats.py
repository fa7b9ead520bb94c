"""Renewing a batch of items in one statement."""

from collections.abc import Sequence
from datetime import datetime

from msgspec import Struct

from workreg_contracts import limits
from workreg_contracts.views import ItemKind, ItemStatus
from workreg_store.database import Connection, as_json, as_uuid, fetch
from workreg_store.item_sql import lifetime, named


class Beat(Struct, frozen=True):
    org: str
    principal: str
    owner: str
    ref: str
    seq: int | None


class Renewal(Struct, frozen=True):
    applied: bool
    seq: int
    expires_at: datetime
    kind: ItemKind
    status: ItemStatus


# Rows are locked in id order, or two batches would deadlock. The clock is read after the lock is
# held, so an item that a reader has seen expired is never renewed. Beats of one item count in turn.
_RENEW = f"""
WITH beats AS MATERIALIZED (
    SELECT b.*, {named("b.org", "b.principal", "b.uuid", "b.ref")} AS item_id
    FROM json_to_recordset(%(beats)s::json)
        AS b(n int, org text, principal text, owner text, uuid uuid, ref text, seq bigint)
), locked AS MATERIALIZED (
    SELECT id, owner, declared_by, kind, status, seq, expires_at, ended_at FROM items
    WHERE id = ANY(ARRAY(SELECT item_id FROM beats)) ORDER BY id FOR NO KEY UPDATE
), live AS MATERIALIZED (
    SELECT i.*, clock_timestamp() + {lifetime("i.status")} AS renewed_until FROM locked i
    WHERE i.ended_at IS NULL AND i.expires_at > clock_timestamp() AND i.kind <> 'claim'
), judged AS (
    SELECT b.n, b.seq AS sent, i.id, i.kind, i.status, i.expires_at, i.renewed_until,
           greatest(i.seq, max(b.seq) OVER earlier) AS seq_before
    FROM beats b JOIN live i ON i.id = b.item_id AND (i.owner = b.owner OR i.declared_by = b.principal)
    WINDOW earlier AS (PARTITION BY i.id ORDER BY b.n ROWS BETWEEN UNBOUNDED PRECEDING AND 1 PRECEDING)
), outcomes AS (
    SELECT *, sent IS NULL OR sent > seq_before AS applied, greatest(sent, seq_before) AS seq FROM judged
), renewals AS (
    SELECT id, max(seq) AS seq, max(renewed_until) AS until FROM outcomes WHERE applied GROUP BY id
), renewed AS (
    UPDATE items i SET
        seq = r.seq, version = i.version + 1, expires_at = r.until, sweep_at = least(i.sweep_at, r.until)
    FROM renewals r WHERE i.id = r.id AND i.id = ANY(ARRAY(SELECT id FROM renewals))
)
SELECT n, applied, seq,
       CASE WHEN bool_or(applied) OVER (PARTITION BY id ORDER BY n) THEN renewed_until ELSE expires_at END,
       kind, status
FROM outcomes
"""


async def renew(conn: Connection, beats: Sequence[Beat], ttl: float) -> list[Renewal | None]:
    """One answer for each beat: nothing unless it names a live item that its sender may renew."""
    rows = [
        {
            "n": n,
            "org": beat.org,
            "principal": beat.principal,
            "owner": beat.owner,
            "uuid": as_uuid(beat.ref),
            "ref": beat.ref,
            "seq": beat.seq,
        }
        for n, beat in enumerate(beats)
    ]
    parameters = {"beats": as_json(rows), "ttl": ttl, "paused_ttl": limits.PAUSED_TTL_SECONDS}
    renewals = {n: Renewal(*rest) for n, *rest in await fetch(conn, _RENEW, parameters)}
    return [renewals.get(n) for n in range(len(beats))]
