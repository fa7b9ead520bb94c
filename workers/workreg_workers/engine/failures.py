"""Putting off an item whose overlaps cannot be brought up to date."""

import structlog

from workreg_store.overlaps import recomputes
from workreg_workers.runtime import metrics
from workreg_workers.services import Services

log = structlog.get_logger()


async def record_failure(services: Services, item_id: str, error: Exception) -> None:
    log.warning("overlap.recompute_failed", item=item_id, exc_info=error)
    metrics.FAILED_NOTICES.labels("recompute").inc()
    async with services.db.connection() as conn:
        await recomputes.record_failure(conn, item_id)
