"""Bringing stored items in line with an organisation's changed file."""

from collections.abc import Mapping

from workreg_store.database import Connection, as_json, fetch
from workreg_store.overlap_locks import lock_repos

# Follows a CTE named `changed`.
_RECOMPUTE = """
queued AS (
    INSERT INTO recomputes (org, item_id) SELECT %(org)s, id FROM changed WHERE ended_at IS NULL
)
INSERT INTO outbox (org, type, item_id)
SELECT %(org)s, type, id FROM changed, unnest(%(notices)s::text[]) AS type WHERE ended_at IS NULL
"""

_RECOMPUTE_FORGOTTEN = f"""
changed AS (
    SELECT id, ended_at FROM items WHERE id = ANY(ARRAY(SELECT DISTINCT item_id FROM forgotten))
), {_RECOMPUTE}
"""

_RENAME_ITEMS = f"""
WITH locked AS MATERIALIZED (
    SELECT id FROM items WHERE org = %(org)s AND repo = ANY(%(old)s)
        AND (ended_at IS NULL OR ended_at IS NOT NULL)  -- so that the two partial indexes serve
    ORDER BY id FOR NO KEY UPDATE
), changed AS (
    UPDATE items i SET repo = %(aliases)s::jsonb ->> repo, version = version + 1, revision = revision + 1
    FROM locked WHERE i.id = locked.id RETURNING i.id, i.ended_at
), {_RECOMPUTE}
"""

_RENAME_AREAS = """
UPDATE areas SET scope = %(aliases)s::jsonb ->> scope WHERE org = %(org)s AND scope = ANY(%(old)s)
"""

_RENAME_ACKNOWLEDGEMENTS = """
UPDATE acknowledgements SET
    repo = COALESCE(%(aliases)s::jsonb ->> repo, repo),
    other_repo = COALESCE(%(aliases)s::jsonb ->> other_repo, other_repo)
WHERE org = %(org)s AND (repo = ANY(%(old)s) OR other_repo = ANY(%(old)s))
"""

_RENAME_IN = """
UPDATE {table} SET repo = %(aliases)s::jsonb ->> repo WHERE org = %(org)s AND repo = ANY(%(old)s)
"""

_FORGET_LINES = f"""
WITH forgotten AS (
    UPDATE areas SET base = NULL, lines = NULL WHERE org = %(org)s AND base IS NOT NULL RETURNING item_id
), {_RECOMPUTE_FORGOTTEN}
"""

_FORGET_SECRETS = f"""
WITH forgotten AS (
    DELETE FROM areas WHERE org = %(org)s AND shape = 'secret' RETURNING item_id
), {_RECOMPUTE_FORGOTTEN}
"""

_CLAIM = """
UPDATE orgs SET unreconciled = false
WHERE id = (
    SELECT id FROM orgs WHERE unreconciled AND applied_at < now() - interval '3 seconds'
    ORDER BY random() LIMIT 1 FOR NO KEY UPDATE SKIP LOCKED)
RETURNING id
"""

_TOP_UP_ALL = """
INSERT INTO recomputes (org, item_id, top_up, due_at)
SELECT org, id, true, now() FROM items WHERE org = %(org)s AND ended_at IS NULL
"""


async def reconcile(
    conn: Connection, org: str, aliases: Mapping[str, str], *, keep_secrets: bool, keep_lines: bool
) -> None:
    """Moves items to their repositories' new names, and drops what policy no longer allows."""
    await conn.execute("SET LOCAL statement_timeout = 0")
    if aliases:
        parameters = {"org": org, "old": list(aliases), "aliases": as_json(aliases)}
        await lock_repos(conn, org, aliases)
        await conn.execute(_RENAME_ITEMS, parameters | {"notices": ["recompute", "work.item.updated"]})
        await conn.execute(_RENAME_AREAS, parameters)
        await conn.execute(_RENAME_ACKNOWLEDGEMENTS, parameters)
        for table in ("code_indexes", "ledger_entries"):
            await conn.execute(_RENAME_IN.format(table=table), parameters)
    if not keep_lines:
        await conn.execute(_FORGET_LINES, {"org": org, "notices": ["recompute"]})
    if not keep_secrets:
        await conn.execute(_FORGET_SECRETS, {"org": org, "notices": ["recompute"]})


async def claim_changed_org(conn: Connection) -> str | None:
    """An organisation whose change every worker has by now seen. Rolling back gives it up again."""
    records = await fetch(conn, _CLAIM, {})
    return records[0][0] if records else None


async def top_up_all(conn: Connection, org: str) -> None:
    """Has the sweeper revisit every live item, so that sides whose view changed are told."""
    await conn.execute(_TOP_UP_ALL, {"org": org})
