"""Records the end of the items whose heartbeats have stopped."""

from workreg_store.items import life
from workreg_workers.services import Services

_BATCH = 200


async def step(services: Services) -> bool:
    async with services.db.connection() as conn:
        looked_at, abandoned = await life.sweep(conn, _BATCH)
    if abandoned:
        await services.wake_for_due_recomputes()
    return looked_at == _BATCH
