"""Taking the database back into service after a start, a crash, a promotion or a restore.

The last two can undo a revocation, so what operators did to access is first repeated from its copy in NATS.
"""

from collections.abc import Awaitable, Callable, Sequence
from typing import Literal

from workreg_rules.model import NewAuditEntry
from workreg_store import access_copies, audit, epochs, orgs, restores, revocations
from workreg_store.access_copies import AccessCopy
from workreg_store.database import Connection, lock, transaction
from workreg_store.schema import SchemaError

Choice = Literal["keep access", "revoke all"]

_UNFINISHED = "the database is still being restored or set up; afterwards run `workreg-server migrate`"
_NEEDS_A_CHOICE = (
    "the database was restored, and NATS has no record of who was revoked after the backup, so nothing is "
    "served. Run `workreg-server migrate --restored` with --revoke-all, which shuts everyone out until "
    "`issue` or `readmit`, or with --keep-access, which lets in everyone who had access at the backup"
)


async def resume(conn: Connection, read_copies: Callable[[], Awaitable[Sequence[AccessCopy]]]) -> None:
    """Begins an epoch, as the last has ended. Raises `SchemaError` if that has to wait for an operator."""
    was_restored, is_whole = await restores.compare(conn)
    if not is_whole:
        raise SchemaError(_UNFINISHED)
    await settle(conn, await read_copies() if was_restored else [])


async def settle(
    conn: Connection, copies: Sequence[AccessCopy], *, actor: str | None = None, choice: Choice | None = None
) -> int | None:
    """Returns how many principals' changes were repeated, or `None` if there was no restore."""
    async with transaction(conn):
        await lock(conn, ["restore"])
        was_restored, _ = await restores.compare(conn)
        if was_restored and not (choice or await access_copies.are_complete(conn, copies)):
            raise SchemaError(_NEEDS_A_CHOICE)
        repeated = await access_copies.take_newer(conn, copies)
        # A worker may have completed the restore just now, and the operator's choice must still count.
        if was_restored := bool(was_restored or repeated or choice):
            await _complete_restore(conn, repeated, actor, choice)
        if was_restored or not await epochs.has_begun(conn):
            await epochs.begin(conn)
        await restores.remember(conn)
    return len(repeated) if was_restored else None


async def _complete_restore(
    conn: Connection, repeated: Sequence[AccessCopy], actor: str | None, choice: Choice | None
) -> None:
    await restores.skip_cursors(conn)
    if choice:
        await access_copies.mark_uncopied(conn)
    for org_id in await orgs.ids(conn):
        if choice == "revoke all":
            await revocations.revoke(conn, org_id, await orgs.principals(conn, org_id), restorable=False)
        count = sum(copy.org == org_id for copy in repeated)
        detail = {"accessChangesRepeated": count, "revokedAll": choice == "revoke all"}
        await audit.record(
            conn, org_id, NewAuditEntry(action="database.restored", actor=actor, detail=detail)
        )
