"""The `keys rewrap` command wraps each organisation's key under the first KMS key. Hashes do not change."""

from workreg_store.access import orgs
from workreg_store.database import transaction
from workreg_workers.admin import access
from workreg_workers.keys import kms
from workreg_workers.runtime.settings import Settings


async def rewrap(settings: Settings) -> list[str]:
    """Returns the organisations' ids. It can be run again after a failure, as any listed key may unwrap."""
    async with access.connection(settings) as conn:
        org_ids = await orgs.ids(conn)
        for org_id in org_ids:
            org = await access.organisation(conn, org_id)
            wrapped = kms.wrap(settings.kms, org_id, kms.unwrap(settings.kms, org_id, org.wrapped_key))
            async with transaction(conn):
                await orgs.replace_wrapped_key(conn, org_id, wrapped)
                await access.record(settings, conn, org_id, "keys.rewrapped")
    return org_ids
