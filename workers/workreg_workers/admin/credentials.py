"""The `issue` and `revoke` commands."""

import json
from collections.abc import Callable, Sequence
from pathlib import Path

import nats.errors
from nats.aio.client import RawCredentials

from workreg_adapters.credentials import write_profile
from workreg_contracts.profile import Profile
from workreg_rules.model import NewAuditEntry
from workreg_store import audit, orgs, tokens
from workreg_store.database import Connection, transaction
from workreg_workers.admin import access
from workreg_workers.bus.connection import connect_once
from workreg_workers.failure import Failure
from workreg_workers.keys.authority import Authority
from workreg_workers.settings import Settings

_AUTHORITY = "WORKREG_NATS_AUTHORITY"


async def issue(
    settings: Settings,
    org_id: str,
    principals: Sequence[str] | None,
    destination: Callable[[str], Path],
    seconds: float | None = None,
) -> list[Path]:
    """Writes a profile and a `.creds` file for each principal. `None` means all who are not revoked."""
    authority = Authority.read(Path(settings.require(_AUTHORITY)))
    url, nats_ca = settings.client_nats_url, settings.client_nats_ca()
    written = []
    async with access.connection(settings) as conn, transaction(conn):
        await orgs.lock(conn, org_id)
        org = await access.organisation(conn, org_id)
        if principals is None:
            principals = [id_ for id_ in org.definition.names if org.principal(id_).active]
        if unknown := [id_ for id_ in principals if id_ not in org.definition.names]:
            raise Failure(f"{org_id} has no person or key {unknown[0]!r}; add it to the file and apply that")
        for id_, key in org.definition.keys.items():
            if (
                id_ in principals
                and key.owner
                and key.owner not in principals
                and not org.principal(key.owner).active
            ):
                raise Failure(f"{id_} acts for {key.owner}, who is revoked; issue {key.owner} first")
        issued = {id_: authority.for_principal(org_id, id_, seconds) for id_ in principals}
        await orgs.issue(conn, org_id, {id_: new.public_key for id_, new in issued.items()})
        bearers = await tokens.issue(conn, org_id, issued, seconds)
        entry = NewAuditEntry(action="credentials.issued", detail={"principalCount": len(issued)})
        if len(issued) <= 100:
            entry.detail["principals"] = list(issued)
        await audit.record(conn, org_id, entry)
    # The files are written after the commit, so that every credential in a file can be revoked.
    for id_, new in issued.items():
        path = destination(id_).absolute()
        profile = Profile(url, org_id, id_, http_url=settings.http_url, token=bearers[id_], nats_ca=nats_ca)
        try:
            write_profile(path, profile, new.creds)
        except OSError as error:
            raise Failure(f"{path} cannot be written: {error.strerror}") from None
        written.append(path)
    await access.notify_workers(settings, org_id)
    return written


async def revoke(settings: Settings, org_id: str, principal: str) -> list[str]:
    """Revokes a principal, and with a person, every key that acts for that person.

    Returns the user keys that the operator must still revoke, if we cannot update the broker ourselves.
    """
    async with access.connection(settings) as conn:
        async with transaction(conn):
            await orgs.lock(conn, org_id)
            org = await access.organisation(conn, org_id)
            if principal not in org.principals:
                raise Failure(f"{org_id} has no person or key {principal!r}")
            revoked = [each.id for each in org.principals.values() if principal in (each.id, each.owner)]
            await orgs.revoke(conn, org_id, revoked)
            entry = NewAuditEntry(action="credentials.revoked", detail={"principals": sorted(revoked)})
            await audit.record(conn, org_id, entry)
        await access.notify_workers(settings, org_id)
        return [] if await send_revocations(settings, conn) else await orgs.keys_of(conn, org_id, revoked)


async def send_revocations(settings: Settings, conn: Connection) -> bool:
    """Has the broker refuse every revoked key. Returns false if we do not hold its operator's key."""
    authority = Authority.read(Path(settings.values[_AUTHORITY])) if _AUTHORITY in settings.values else None
    if authority is None or not authority.operator:
        return False
    try:
        system_user = RawCredentials(authority.for_system().creds)
        async with await connect_once(settings, user_credentials=system_user) as bus, transaction(conn):
            jwt = authority.account_jwt(await orgs.revoked_keys(conn))
            reply = await bus.request("$SYS.REQ.CLAIMS.UPDATE", jwt.encode(), timeout=5)
        if "error" in (answer := json.loads(reply.data)):
            raise Failure(answer["error"]["description"])
    except (Failure, nats.errors.Error) as error:
        raise Failure(
            f"workers now refuse the revoked principals, but the broker was not told ({error}); "
            "run `workreg-server revoke` again once it is back"
        ) from None
    return True
