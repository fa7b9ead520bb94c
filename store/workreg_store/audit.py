"""The append-only audit."""

from collections.abc import Sequence

from msgspec.structs import asdict

from workreg_contracts.errors import Code, WorkError
from workreg_contracts.views import AuditEntry
from workreg_rules.model import NewAuditEntry
from workreg_store import audit_archives
from workreg_store.database import Connection, as_json, fetch, lock, transaction

_PLACED_AT_ONCE = 10_000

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
UPDATE audit SET position = n + greatest(
    0, (SELECT max(position) FROM audit WHERE org = %(org)s),
    (SELECT greatest(archived, skipped) FROM audit_logs WHERE org = %(org)s))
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


async def page(conn: Connection, org: str, *, after: int | None, limit: int) -> list[AuditEntry]:
    """Raises `WorkError` if entries after the cursor are archived. With no cursor, those are left out."""
    await _place(conn, org, limit)
    entries = await placed(conn, org, after=after or 0, limit=limit)
    if after and after < (archived := await audit_archives.archived(conn, org)):
        raise WorkError(
            Code.CURSOR_EXPIRED,
            f"after: the entries up to the cursor {archived} are archived; read those from their files",
        )
    return entries


async def placed(conn: Connection, org: str, *, after: int, limit: int) -> list[AuditEntry]:
    """Returns only entries that have their positions already."""
    records = await fetch(conn, _PAGE, {"org": org, "after": after, "limit": limit})
    return [AuditEntry(**dict(zip(AuditEntry.__struct_fields__, record, strict=True))) for record in records]


async def place_all(conn: Connection, org: str) -> None:
    while await _place(conn, org, _PLACED_AT_ONCE) == _PLACED_AT_ONCE:
        pass


async def _place(conn: Connection, org: str, limit: int) -> int:
    """Entries are given their positions here, once committed, so none can appear behind a cursor."""
    async with transaction(conn):
        await lock(conn, [f"audit {org}"])
        return (await conn.execute(_PLACE, {"org": org, "limit": limit})).rowcount
