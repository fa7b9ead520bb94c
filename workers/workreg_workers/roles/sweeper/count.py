"""Keeps the report's summaries so close to the present that a report has little left to count."""

from workreg_contracts.errors import WorkError
from workreg_store.report import report_records
from workreg_workers.services import Services
from workreg_workers.upkeep import counting

_BATCH = 10_000


async def step(services: Services) -> bool:
    async with services.db.connection() as conn:
        behind = await report_records.orgs_behind(conn)
    has_more = False
    for org_id in behind:
        try:
            org = await services.organisations.recent(org_id)
        except WorkError:  # Its policy cannot be read, which must not hold up the other organisations.
            continue
        async with services.db.connection(seconds=60) as conn:
            has_more |= await counting.count_batch(conn, org, _BATCH)
    return has_more
