"""Deletes whatever has expired or is past its retention."""

from workreg_store.access import sign_ins, tokens
from workreg_store.events import deliveries, overlap_events, watches
from workreg_store.items import changes, code_index, retention
from workreg_store.overlaps import acknowledgements, clean_merges
from workreg_workers.services import Services

_ITEMS, _ROWS = 200, 5_000


async def step(services: Services) -> bool:
    async with services.db.connection() as conn:
        await watches.forget_expired(conn)
        await tokens.forget_expired(conn)
        await sign_ins.forget_old(conn)
        await acknowledgements.forget_old(conn)
        await clean_merges.forget_old(conn)
        deleted = await retention.delete_batch(conn, days=services.settings.retention_days, limit=_ITEMS)
        more_uses = await code_index.delete_unused(conn, _ROWS)
        more_changes = await changes.forget_old(conn, _ROWS) == _ROWS
        more_events = await overlap_events.forget_old(conn, _ROWS)
        await deliveries.forget_finished(conn)
    return deleted == _ITEMS or more_uses or more_changes or more_events
