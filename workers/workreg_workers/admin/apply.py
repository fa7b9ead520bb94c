"""The `org apply` command makes an organisation match its file, in one transaction."""

import json
import os
import re
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

import msgspec
from msgspec.structs import replace

from workreg_rules.definition import Definition
from workreg_rules.model import OrgRow
from workreg_rules.organisation import Organisation
from workreg_store import bridged_threads, orgs, reconciling, revocations
from workreg_store.database import Connection, transaction
from workreg_workers.admin import access, broker
from workreg_workers.failure import Failure
from workreg_workers.keys import kms
from workreg_workers.keys.keyring import Keyring
from workreg_workers.purge import purge_sensitive_paths
from workreg_workers.settings import Settings

_TABLES = ("policy", "teams", "people", "keys", "repo_aliases", "spaces", "services")
# These changes cannot alter what anyone sees of an existing overlap.
_NEEDS_NO_RECONCILING = re.compile(r"add (people|keys|teams)\.|change (audit_|dlp_|sensitive_|bridge|notify)")
_NAMES_SHOWN = 5


async def apply(
    settings: Settings, definition: Definition, *, dry_run: bool = False, max_removals: int | None = None
) -> list[str]:
    """Returns the list of changes. Whoever has left the file is revoked, in a way that can be undone."""
    org_id, wanted = definition.id, msgspec.to_builtins(definition)
    async with access.connection(settings) as conn:
        async with transaction(conn):
            await orgs.lock(conn, org_id)
            stored = await orgs.load(conn, org_id)
            before = json.loads(stored.definition) if stored else msgspec.to_builtins(Definition(org_id))
            changes = [*([] if stored else ["create the organisation"]), *_changes(before, wanted)]
            if not changes:
                return changes
            reconcile = stored is not None and not all(map(_NEEDS_NO_RECONCILING.match, changes))
            revoked = set(stored.revoked) if stored else set()
            gone = stored.names.keys() - definition.names.keys() - revoked if stored else set()
            returning = {id_ for id_ in revoked & definition.names.keys() if not _is_listed(before, id_)}
            restored = await revocations.restorable(conn, org_id, returning)
            changes += [f"restore the credentials of {id_}" for id_ in restored]
            changes += [f"leave {id_} revoked, until `issue`" for id_ in sorted(returning - set(restored))]
            if stored:
                limit = settings.max_removals if max_removals is None else max_removals
                _require_few(gone | _shut_out(stored, definition), limit)
            if dry_run:
                return changes

            wrapped_key = stored.wrapped_key if stored else kms.wrap(settings.kms, org_id, os.urandom(32))
            await _save(conn, definition, wrapped_key, reconcile=reconcile)
            keys = await revocations.revoke(conn, org_id, gone, restorable=True) if gone else []
            await revocations.restore(conn, org_id, restored)
            detail = {"policy": wanted["policy"], "changeCount": len(changes), "revoked": sorted(gone)}
            await access.record(settings, conn, org_id, "org.applied", detail | {"restored": restored})
        await access.notify_workers(settings, org_id)
        if "change sensitive_paths" in changes and stored:
            await purge_sensitive_paths(conn, await access.organisation(conn, org_id), Keyring(settings.kms))
        if (gone or restored) and (left := await broker.announce(settings, conn, keys)):
            broker.warn(f"workers now refuse those who were removed. {broker.what_is_left(settings, left)}")
        if restored and broker.AUTHORITY not in settings.values:
            broker.warn(
                f"if the broker refuses those who are back, run {broker.SYNC} with {broker.AUTHORITY}"
            )
    return changes


async def _save(conn: Connection, definition: Definition, wrapped_key: bytes, *, reconcile: bool) -> None:
    text, bridge, policy = msgspec.json.encode(definition).decode(), definition.bridge, definition.policy
    await orgs.save(conn, definition.id, text, definition.names, wrapped_key=wrapped_key, reconcile=reconcile)
    await bridged_threads.follow(conn, definition.id, dict.fromkeys(bridge.repos, bridge.title))
    if reconcile:
        await reconciling.reconcile(
            conn,
            definition.id,
            definition.repo_aliases,
            keep_secrets=policy.keeps_secret_hashes,
            keep_lines=policy.keeps_lines,
        )


def _is_listed(stored: Any, principal: str) -> bool:
    tables = [stored.get(name) for name in ("people", "keys")] if isinstance(stored, dict) else []
    return any(principal in table for table in tables if isinstance(table, dict))


def _shut_out(stored: OrgRow, definition: Definition) -> set[str]:
    """Returns who would lose access, which includes people who have only signed in."""
    with suppress(ValueError):  # A stored file that cannot be read admits nobody.
        old = Organisation(stored)
        text, names = msgspec.json.encode(definition).decode(), stored.names | definition.names
        new = Organisation(replace(stored, definition=text, names=names))
        return {id_ for id_, each in old.principals.items() if each.active and not new.principal(id_).active}
    return set()


def _require_few(removed: set[str], limit: int | None) -> None:
    if limit is not None and len(removed) > limit:
        names = ", ".join(sorted(removed)[:_NAMES_SHOWN]) + (", ..." if len(removed) > _NAMES_SHOWN else "")
        raise Failure(
            f"this file removes {len(removed)} people and keys ({names}), and the limit is {limit}, so "
            f"nothing was changed. If the file is whole, pass --max-removals {len(removed)} "
            "or raise WORKREG_MAX_REMOVALS"
        )


def _changes(before: Any, after: dict[str, Any]) -> Iterator[str]:
    """Describes each difference. A stored key that this release does not know counts as removed."""
    before = before if isinstance(before, dict) else {}
    yield from (f"remove {key}" for key in before.keys() - after.keys())
    for key, new in after.items():
        old = before.get(key)
        if key in _TABLES and isinstance(old, dict):
            yield from (f"add {key}.{name}" for name in new if name not in old)
            yield from (f"remove {key}.{name}" for name in old if name not in new)
            for name in (name for name in new if name in old and old[name] != new[name]):
                yield f"change {key}.{name}" + (f" to {new[name]}" if isinstance(new[name], str) else "")
        elif old != new:
            yield f"change {key}"
