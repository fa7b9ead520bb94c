"""Taking the database back into service after a start, a crash, a promotion or a restore.

A promotion or a restore can undo a revocation, so what operators did to access is first repeated
from its copy in NATS.
"""

from collections.abc import Awaitable, Callable, Sequence
from typing import Literal

import nats.errors

from workreg_rules.model import NewAuditEntry
from workreg_store import audit, restores
from workreg_store.access import access_copies, orgs, revocations
from workreg_store.access.access_copies import AccessCopy
from workreg_store.database import Connection, lock, transaction
from workreg_store.schema import SchemaError
from workreg_workers.failure import Failure

Choice = Literal["keep access", "revoke all"]

_UNFINISHED = "the database is still being restored or set up; afterwards run `workreg-server migrate`"
_NEEDS_NATS = "the database was restored, and nothing is served until JetStream can be read"
_NEEDS_A_CHOICE = (
    "the database was restored, and NATS has no record of who was revoked after the backup, so nothing is "
    "served. Run `workreg-server migrate --restored` with --revoke-all, which shuts everyone out until "
    "`issue` or `readmit`, or with --keep-access, which lets in everyone who had access at the backup"
)


async def resume(conn: Connection, read_copies: Callable[[], Awaitable[Sequence[AccessCopy]]]) -> None:
    """Begins an epoch, as the last has ended. Raises `SchemaError` if that has to wait for an operator."""
    found = await restores.compare(conn)
    if not found.is_whole:
        raise SchemaError(_UNFINISHED)
    try:
        # A copy of the disk looks like any other start, and shows only in that NATS knows more.
        copies = await read_copies()
    except (Failure, nats.errors.Error):
        if found.was_restored:
            raise SchemaError(_NEEDS_NATS) from None
        copies = []
    await settle(conn, copies)


async def settle(
    conn: Connection, copies: Sequence[AccessCopy], *, actor: str | None = None, choice: Choice | None = None
) -> int | None:
    """Returns how many principals' changes were repeated, or `None` if there was no restore."""
    async with transaction(conn):
        await lock(conn, ["restore"])
        was_restored, _, are_of_the_backup = await restores.compare(conn)
        has_copies = not are_of_the_backup and await access_copies.are_complete(conn, copies)
        if was_restored and not (has_copies or choice):
            raise SchemaError(_NEEDS_A_CHOICE)
        repeated = await access_copies.take_newer(conn, copies)
        # A worker may have completed the restore just now, and the operator's choice must still count.
        if was_restored := bool(was_restored or repeated or choice):
            await _complete_restore(conn, repeated, actor, choice)
        if was_restored or not await restores.has_epoch(conn):
            await restores.begin_epoch(conn, had_copies=has_copies or bool(choice))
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
