"""The append-only audit."""

from collections.abc import Sequence

from msgspec.structs import asdict

from workreg_contracts.views import AuditEntry
from workreg_rules.model import NewAuditEntry
from workreg_store.database import Connection, as_json, fetch, lock, transaction

_RECORD = """
INSERT INTO audit (org, action, actor, repo, item_id, overlap_id, detail)
SELECT * FROM json_to_recordset(%(entries)s::json)
    AS e(org text, action text, actor text, repo text, item_id uuid, overlap_id uuid, detail jsonb)
"""

_PLACE = """
WITH unplaced AS (
    SELECT id, row_number() OVER (ORDER BY id) AS n
    FROM (SELECT id FROM audit WHERE org = %(org)s AND position IS NULL ORDER BY id LIMIT %(limit)s) oldest
)
UPDATE audit SET position = n + (SELECT COALESCE(max(position), 0) FROM audit WHERE org = %(org)s)
FROM unplaced WHERE audit.id = unplaced.id AND audit.id = ANY(ARRAY(SELECT id FROM unplaced))
"""

_PAGE = """
SELECT position::text, at, action, actor, repo, item_id, overlap_id, detail FROM audit a
WHERE org = %(org)s AND a.position > %(after)s ORDER BY a.position LIMIT %(limit)s
"""


async def record(conn: Connection, org: str, entry: NewAuditEntry) -> None:
    await record_each(conn, [(org, entry)])


async def record_each(conn: Connection, entries: Sequence[tuple[str, NewAuditEntry]]) -> list[None]:
    """Records entries that each come with their organisation."""
    await conn.execute(
        _RECORD, {"entries": as_json([asdict(entry) | {"org": org} for org, entry in entries])}
    )
    return [None] * len(entries)


async def page(conn: Connection, org: str, *, after: int, limit: int) -> list[AuditEntry]:
    """Entries are given their positions here, once committed, so none can appear behind a cursor."""
    parameters = {"org": org, "after": after, "limit": limit}
    async with transaction(conn):
        await lock(conn, [f"audit {org}"])
        await conn.execute(_PLACE, parameters)
    records = await fetch(conn, _PAGE, parameters)
    return [AuditEntry(**dict(zip(AuditEntry.__struct_fields__, record, strict=True))) for record in records]
