"""`org apply`: makes an organisation match its file, all or nothing."""

import json
import os
from collections.abc import Iterator
from typing import Any

import msgspec

from workreg_rules.definition import Definition
from workreg_rules.model import NewAuditEntry
from workreg_store import audit, bridged_threads, orgs, reconciling
from workreg_workers.admin import access, credentials
from workreg_workers.keys import kms
from workreg_workers.settings import Settings

_TABLES = ("policy", "teams", "people", "keys", "repo_aliases", "spaces")
# Changes that cannot alter what anyone sees of an existing overlap.
_HARMLESS = (
    "add people.",
    "add keys.",
    "add teams.",
    "change audit_",
    "change dlp_",
    "change sensitive_",
    "change bridge",
)


async def apply(settings: Settings, definition: Definition, *, dry_run: bool = False) -> list[str]:
    """Returns the changes. A principal who is no longer in the file is revoked."""
    wanted = msgspec.to_builtins(definition)
    async with access.connection(settings) as conn:
        async with conn.transaction():
            await orgs.lock(conn, definition.id)
            stored = await orgs.load(conn, definition.id)
            before = (
                json.loads(stored.definition) if stored else msgspec.to_builtins(Definition(definition.id))
            )
            changes = [*([] if stored else ["create the organisation"]), *_changes(before, wanted)]
            if dry_run or not changes:
                return changes

            wrapped_key = (
                stored.wrapped_key if stored else kms.wrap(settings.kms, definition.id, os.urandom(32))
            )
            reconcile = stored is not None and not all(change.startswith(_HARMLESS) for change in changes)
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
        await access.tell_workers(settings, definition.id)
        if gone:
            await credentials.tell_broker(settings, conn)
    return changes


def _changes(before: Any, after: dict[str, Any]) -> Iterator[str]:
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
