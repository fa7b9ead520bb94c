"""Recomputes the repositories that no `overlap` worker has got round to."""

from workreg_store.overlaps import recomputes
from workreg_workers.engine.recompute import recompute_and_end
from workreg_workers.services import Services

_OVERDUE_SECONDS = 5
_MOST_REPOS = 200


async def step(services: Services) -> bool:
    async with services.db.connection() as conn:
        overdue = await recomputes.repos_due(conn, _OVERDUE_SECONDS)
    return any([await recompute_and_end(services, org, repo) for org, repo in overdue[:_MOST_REPOS]])
