"""Devices, each of which holds a person's credentials together with those of their agents' keys."""

from collections.abc import Mapping

from workreg_store.database import Connection, as_json, fetch

_RECORD = """
INSERT INTO devices (org, owner, name, issued_by) VALUES (%(org)s, %(owner)s, %(name)s, %(issued_by)s)
RETURNING id
"""

# A device that renews its credentials would otherwise leave a row behind each time.
_ADD_CREDENTIALS = """
WITH forgotten AS (
    DELETE FROM credentials WHERE device = %(device)s AND expires_at < now() - interval '1 hour'
)
INSERT INTO credentials (public_key, org, principal, device, expires_at)
SELECT value, org, key, id, clock_timestamp() + make_interval(secs => %(seconds)s)
FROM devices, json_each_text(%(public_keys)s::json) WHERE id = %(device)s
ON CONFLICT (public_key) DO UPDATE SET expires_at = excluded.expires_at
"""

_IS_IN_USE = "SELECT FROM devices WHERE id = %(device)s AND revoked_at IS NULL FOR SHARE"


async def record(conn: Connection, org: str, owner: str, name: str, *, issued_by: str) -> str:
    """Records a new device and returns its id. `issued_by` is shown in `credentials list`."""
    [(device,)] = await fetch(
        conn, _RECORD, {"org": org, "owner": owner, "name": name, "issued_by": issued_by}
    )
    return str(device)


async def add_credentials(
    conn: Connection, device: str, public_keys: Mapping[str, str], seconds: float | None
) -> None:
    """Records the device's new NATS user keys, by principal. It lets no revoked principal back in."""
    parameters = {"device": device, "public_keys": as_json(public_keys), "seconds": seconds}
    await conn.execute(_ADD_CREDENTIALS, parameters)


async def is_revoked(conn: Connection, device: str) -> bool:
    """Returns true also for an unknown device, and for one whose owner was revoked.

    Ask in the transaction that adds credentials. A revocation then waits for it, and ends those too.
    """
    return not await fetch(conn, _IS_IN_USE, {"device": device})
