"""Purges again after `org apply` has, since workers can store a path for a second after it is added."""

from workreg_store.items import purging
from workreg_workers.services import Services
from workreg_workers.upkeep.purge import purge_sensitive_paths


async def step(services: Services) -> bool:
    async with services.db.connection() as conn:
        org_id = await purging.org_to_purge(conn)
    if org_id is None:
        return False
    async with services.db.connection(seconds=None) as conn:
        org = await services.organisations.current(conn, org_id)
        await purge_sensitive_paths(conn, org, services.keyring)
        await purging.record_purge(conn, org_id, org.definition.sensitive_paths)
    return True
