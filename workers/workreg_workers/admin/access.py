"""Connects the administrative commands to Postgres and NATS."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress

import nats.errors

from workreg_rules.organisation import Organisation
from workreg_store import orgs, schema
from workreg_store.database import Connection, Database, connection_problem
from workreg_workers.bus import nudge, stream
from workreg_workers.bus.connection import connect_once
from workreg_workers.failure import Failure
from workreg_workers.settings import Settings


@asynccontextmanager
async def connection(settings: Settings, *, migrated: bool = True) -> AsyncIterator[Connection]:
    if settings.problems:
        raise Failure("\n".join(settings.problems))
    if problem := await connection_problem(settings.require("WORKREG_DATABASE_URL")):
        raise Failure(f"Postgres cannot be reached at WORKREG_DATABASE_URL: {problem}")
    db = Database(settings.database_url)
    await db.open()
    try:
        async with db.connection(seconds=None) as opened:
            if migrated:
                await schema.require_current(opened)
            yield opened
    finally:
        await db.close()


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
            await bus.publish(nudge.ORG_CHANGED, org_id.encode())
            await bus.publish(nudge.RECOMPUTE)
            await bus.flush()


async def migrate(settings: Settings) -> list[str]:
    """Brings the schema and the stream up to date, and returns the migrations that it applied."""
    async with connection(settings, migrated=False) as opened:
        applied = await schema.migrate(opened)
    try:
        async with await connect_once(settings) as bus:
            await stream.ensure(bus, settings.stream_replicas, resize=True)
            await stream.drop_retired_queue(bus)
    except nats.errors.Error as error:
        raise Failure(f"the stream cannot be created; is JetStream on for this account? {error}") from None
    return applied
