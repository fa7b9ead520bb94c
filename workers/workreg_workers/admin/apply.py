"""The `org apply` command makes an organisation match its file, in one transaction."""

import json
import os
import re
from collections.abc import Iterator
from typing import Any

import msgspec

from workreg_rules.definition import Definition
from workreg_rules.model import NewAuditEntry
from workreg_store import audit, bridged_threads, orgs, reconciling
from workreg_store.database import transaction
from workreg_workers.admin import access, credentials
from workreg_workers.keys import kms
from workreg_workers.keys.keyring import Keyring
from workreg_workers.purge import purge_sensitive_paths
from workreg_workers.settings import Settings

_TABLES = ("policy", "teams", "people", "keys", "repo_aliases", "spaces", "services")
# These changes cannot alter what anyone sees of an existing overlap.
_NEEDS_NO_RECONCILING = re.compile(r"add (people|keys|teams)\.|change (audit_|dlp_|sensitive_|bridge|notify)")


async def apply(settings: Settings, definition: Definition, *, dry_run: bool = False) -> list[str]:
    """Returns the list of changes. A principal who is no longer in the file is revoked."""
    wanted = msgspec.to_builtins(definition)
    async with access.connection(settings) as conn:
        async with transaction(conn):
            await orgs.lock(conn, definition.id)
            stored = await orgs.load(conn, definition.id)
            if stored:
                changes = list(_changes(json.loads(stored.definition), wanted))
            else:
                defaults = msgspec.to_builtins(Definition(definition.id))
                changes = ["create the organisation", *_changes(defaults, wanted)]
            if dry_run or not changes:
                return changes

            wrapped_key = (
                stored.wrapped_key if stored else kms.wrap(settings.kms, definition.id, os.urandom(32))
            )
            reconcile = stored is not None and not all(map(_NEEDS_NO_RECONCILING.match, changes))
            await orgs.save(
                conn,
                definition.id,
                json.dumps(wanted),
                definition.names,
                wrapped_key=wrapped_key,
                reconcile=reconcile,
            )
            bridge = definition.bridge
            await bridged_threads.follow(conn, definition.id, dict.fromkeys(bridge.repos, bridge.title))
            gone = stored.names.keys() - definition.names.keys() - set(stored.revoked) if stored else set()
            if gone:
                await orgs.revoke(conn, definition.id, gone)
            if reconcile:
                await reconciling.reconcile(
                    conn,
                    definition.id,
                    definition.repo_aliases,
                    keep_secrets=definition.policy.keeps_secret_hashes,
                    keep_lines=definition.policy.keeps_lines,
                )
            detail = {"policy": wanted["policy"], "changeCount": len(changes), "revoked": sorted(gone)}
            await audit.record(conn, definition.id, NewAuditEntry(action="org.applied", detail=detail))
        await access.notify_workers(settings, definition.id)
        if gone:
            await credentials.send_revocations(settings, conn)
        if stored and "change sensitive_paths" in changes:
            await purge_sensitive_paths(
                conn, await access.organisation(conn, definition.id), Keyring(settings.kms)
            )
    return changes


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
