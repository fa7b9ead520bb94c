"""Connects the administrative commands to Postgres and NATS."""

from collections.abc import AsyncIterator, Mapping
from contextlib import asynccontextmanager, suppress
from functools import partial

import nats.errors

from workreg_rules.model import NewAuditEntry
from workreg_rules.organisation.organisation import Organisation
from workreg_store import audit, restores, schema
from workreg_store.access import orgs
from workreg_store.access.access_copies import AccessCopy
from workreg_store.database import Connection, Database, connection_problem
from workreg_workers.bus import access_copies, waking
from workreg_workers.bus.connection import connect_once
from workreg_workers.failure import Failure
from workreg_workers.runtime.settings import Settings
from workreg_workers.upkeep import recovery


@asynccontextmanager
async def connection(settings: Settings, *, migrated: bool = True) -> AsyncIterator[Connection]:
    if settings.problems:
        raise Failure("\n".join(settings.problems))
    if problem := await connection_problem(settings.require("WORKREG_DATABASE_URL")):
        raise Failure(f"Postgres cannot be used at WORKREG_DATABASE_URL: {problem}")
    db = Database(settings.database_url)
    await db.open()
    try:
        async with db.connection(seconds=None) as opened:
            if migrated:
                await schema.require_current(opened)
                if not await restores.has_epoch(opened):
                    await recovery.resume(opened, partial(_copies, settings))
            yield opened
    finally:
        await db.close()


async def _copies(settings: Settings) -> list[AccessCopy]:
    async with await connect_once(settings) as bus:
        return await access_copies.read(bus)


async def organisation(opened: Connection, org_id: str) -> Organisation:
    row = await orgs.load(opened, org_id)
    if row is None:
        known = ", ".join(await orgs.ids(opened)) or "none yet"
        raise Failure(f"there is no organisation {org_id!r} (known: {known}); see `workreg-server org apply`")
    try:
        return Organisation(row)
    except ValueError:
        raise Failure(f"the stored policy of {org_id} cannot be read; apply its file again") from None


async def notify_workers(settings: Settings, org_id: str) -> None:
    """Has workers reload the organisation at once. If this fails, they still do so within a second."""
    with suppress(Failure, nats.errors.Error):
        async with await connect_once(settings) as bus:
            await bus.publish(waking.ORG_CHANGED, org_id.encode())
            await bus.flush()


async def record(
    settings: Settings, conn: Connection, org_id: str, action: str, detail: Mapping[str, object] | None = None
) -> None:
    """Writes an audit entry whose actor is the operator who runs this command."""
    entry = NewAuditEntry(action=action, actor=actor(settings), detail=dict(detail or {}))
    await audit.record(conn, org_id, entry)


def actor(settings: Settings) -> str:
    return f"operator:{settings.operator}"
