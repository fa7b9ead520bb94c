"""The `migrate` command brings the schema and the streams up to date, and completes a restore."""

import nats.errors

from workreg_store import restores, schema
from workreg_workers import recovery
from workreg_workers.admin import access, broker
from workreg_workers.bus import access_copies, stream, stream_sizes
from workreg_workers.bus.connection import connect_once
from workreg_workers.failure import Failure
from workreg_workers.runtime.settings import Settings


async def migrate(
    settings: Settings, *, restored: bool = False, choice: recovery.Choice | None = None
) -> list[str]:
    """Returns the migrations that it applied. `restored` is for a restore that cannot be noticed."""
    async with access.connection(settings, migrated=False) as conn:
        applied = await schema.migrate(conn)
        if restored:
            await restores.mark(conn)
        try:
            async with await connect_once(settings) as bus:
                await stream.ensure(bus, settings, resize=True)
                await stream.drop_retired_queue(bus)
                copies, actor = await access_copies.read(bus), access.actor(settings)
                repeated = await recovery.settle(conn, copies, actor=actor, choice=choice)
                await access_copies.update(bus, conn, settings, resize=True)
        except nats.errors.Error as error:
            raise Failure(f"the stream cannot be set up: {stream_sizes.explain(error, settings)}") from None
        if repeated:
            broker.warn(
                f"the database was restored; the later changes to {repeated} principals were repeated"
            )
        if repeated is not None and not await broker.send_revocations(settings, conn):
            broker.warn(f"if NATS has lost its data too, run {broker.SYNC} where {broker.AUTHORITY} is set")
    return applied
