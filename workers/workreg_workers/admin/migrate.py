"""The `migrate` command brings the schema and the streams up to date, and completes a restore."""

import nats.errors
from nats.aio.client import Client

from workreg_store import access_copies as stored_copies
from workreg_store import orgs, restores, revocations, schema
from workreg_store.database import Connection, transaction
from workreg_workers.admin import access, broker
from workreg_workers.bus import access_copies, stream, stream_sizes
from workreg_workers.bus.connection import connect_once
from workreg_workers.failure import Failure
from workreg_workers.settings import Settings


async def migrate(settings: Settings, *, restored: bool = False, revoke_all: bool = False) -> list[str]:
    """Returns the migrations that it applied. `restored` is for a restore that cannot be noticed."""
    async with access.connection(settings, migrated=False) as conn:
        applied = await schema.migrate(conn)
        try:
            async with await connect_once(settings) as bus:
                await stream.ensure(bus, settings, resize=True)
                await stream.drop_retired_queue(bus)
                was_restored = await _complete_restore(settings, bus, conn, restored, revoke_all)
                await access_copies.update(bus, conn, settings, resize=True)
        except nats.errors.Error as error:
            raise Failure(f"the stream cannot be set up: {stream_sizes.explain(error, settings)}") from None
        if was_restored and not await broker.send_revocations(settings, conn):
            broker.warn(f"if NATS has lost its data too, run {broker.SYNC} where {broker.AUTHORITY} is set")
    return applied


async def _complete_restore(
    settings: Settings, bus: Client, conn: Connection, restored: bool, revoke_all: bool
) -> bool:
    """Repeats what operators have done to access since the backup. Returns whether there was a restore."""
    async with transaction(conn):
        has_moved, copies = await restores.has_moved(conn), await access_copies.read(bus)
        repeated = await stored_copies.take_newer(conn, copies or ())
        await restores.settle(conn)
        if not (restored or has_moved or repeated):
            return False
        await restores.skip_cursors(conn)
        for org_id in await orgs.ids(conn):
            if revoke_all:
                everyone = (await access.organisation(conn, org_id)).principals
                await revocations.revoke(conn, org_id, everyone, restorable=False)
            count = sum(copy.org == org_id for copy in repeated)
            detail = {"accessChangesRepeated": count, "revokedAll": revoke_all}
            await access.record(settings, conn, org_id, "database.restored", detail)
    if copies is None and not revoke_all:
        broker.warn(
            "the database was restored, and NATS has no record of who was revoked after the backup. Apply "
            "each organisation's current file and repeat any `revoke`, or run "
            "`migrate --restored --revoke-all`"
        )
    elif repeated:
        broker.warn(
            f"the database was restored; the later changes to {len(repeated)} principals were repeated"
        )
    return True
