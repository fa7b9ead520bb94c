"""The principals that signing in made, and the provider's accounts of the people in a file."""

from typing import Literal

from workreg_rules.organisation.sign_in import Member
from workreg_store.database import Connection, as_json, fetch

_SAVE = """
WITH named AS (
    INSERT INTO principals (org, id, name) VALUES (%(org)s, %(id)s, %(name)s)
    ON CONFLICT (org, id) DO UPDATE SET name = excluded.name
), saved AS (
    INSERT INTO members (org, id, facts) VALUES (%(org)s, %(id)s, %(facts)s::jsonb)
    ON CONFLICT (org, id) DO UPDATE SET facts = excluded.facts
)
UPDATE orgs SET
    revision = revision + 1, unreconciled = unreconciled OR %(reconcile)s,
    applied_at = CASE WHEN %(reconcile)s THEN clock_timestamp() ELSE applied_at END
WHERE id = %(org)s
"""

_FORMERLY = """
SELECT principal FROM listed_addresses WHERE org = %(org)s AND address = lower(%(login)s) ORDER BY principal
"""

_OFFERING = """
SELECT id FROM orgs WHERE definition -> 'sign_in' -> %(key)s::text NOT IN ('null', '[]') ORDER BY id
"""


async def save(conn: Connection, org: str, member: Member, *, reconcile: bool = False) -> None:
    """It lets no revoked principal back in. `reconcile` has overlaps shown anew, as a new team needs."""
    parameters = {"org": org, "id": member.id, "name": member.name, "facts": as_json(member)}
    await conn.execute(_SAVE, parameters | {"reconcile": reconcile})


async def formerly_listed_as(conn: Connection, org: str, login: str) -> list[str]:
    """Returns the people for whom any version of the file gave this address."""
    return [id_ for (id_,) in await fetch(conn, _FORMERLY, {"org": org, "login": login})]


async def orgs_offering(conn: Connection, key: Literal["issuer", "ci"]) -> list[str]:
    """Returns the organisations whose `[sign_in]` table has this key."""
    return [org for (org,) in await fetch(conn, _OFFERING, {"key": key})]
