"""The `readmit` command lets someone who was revoked or removed sign in again."""

from collections.abc import Sequence

from msgspec.structs import replace

from workreg_contracts.subjects import principal_id
from workreg_rules.organisation.sign_in import Member
from workreg_store.access import members, orgs
from workreg_store.database import Connection, transaction
from workreg_workers.admin import access, broker
from workreg_workers.failure import Failure
from workreg_workers.runtime.settings import Settings


async def readmit(settings: Settings, org_id: str, names: Sequence[str], *, new_account: bool) -> list[str]:
    """Returns the ids of the readmitted, among them the keys that signing in gave to their agents.

    With `new_account`, the next account at the provider that signs in under a person's login becomes theirs.
    """
    async with access.connection(settings) as conn:
        readmitted = await _readmit(settings, conn, org_id, names, new_account)
        await broker.copy_access(settings, conn)
    await access.notify_workers(settings, org_id)
    return readmitted


async def _readmit(
    settings: Settings, conn: Connection, org_id: str, names: Sequence[str], new_account: bool
) -> list[str]:
    async with transaction(conn):
        await orgs.lock(conn, org_id)
        org = await access.organisation(conn, org_id)
        if org.definition.sign_in is None:
            raise Failure(f"the file of {org_id} has no [sign_in]; `issue` lets a principal back in")
        named = list(map(principal_id, names))
        for name, id_ in zip(names, named, strict=True):
            if id_ not in org.principals:
                raise Failure(f"{org_id} has no person or key {name!r}")
            # Being a member keeps the next `org apply` from removing someone who is not in the file.
            member = org.members.get(id_) or Member(id_, org.principals[id_].name)
            is_person = not (member.owner or member.repo)
            await members.save(
                conn, org_id, replace(member, subject=None) if new_account and is_person else member
            )
        agents = (principal_id(id_ + suffix) for id_ in named for suffix in ("-agent", "/agent"))
        keys = [id_ for id_ in agents if id_ in org.members and org.members[id_].owner in named]
        await orgs.admit(conn, org_id, [*named, *keys])
        detail = {"principals": sorted({*named, *keys}), "newAccount": new_account}
        await access.record(settings, conn, org_id, "sign_in.readmitted", detail)
    return [*named, *keys]
