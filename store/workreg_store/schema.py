"""Numbered SQL migrations, applied under a lock and recorded with checksums.

A migration whose first line is `-- compatible` breaks no statement of the release before it. Workers that do
not know such a migration keep serving after it is applied.
"""

import hashlib
from functools import cache
from importlib.resources import files

from workreg_store.database import Connection, fetch, lock, transaction

_COMPATIBLE = "-- compatible\n"

# The first migration's table has no column `compatible`.
_APPLIED = "SELECT name, checksum, (to_jsonb(m) ->> 'compatible')::boolean FROM migrations m"

_RECORD = (
    "INSERT INTO migrations (name, checksum, compatible) VALUES (%(name)s, %(checksum)s, %(compatible)s)"
)

_CREATE_TABLE = """
CREATE TABLE IF NOT EXISTS migrations (
    name text PRIMARY KEY, checksum text NOT NULL, applied_at timestamptz NOT NULL DEFAULT now()
)
"""


class SchemaError(Exception):
    """The database holds a schema that this release cannot use, or a restore that is not complete."""


@cache
def _shipped() -> dict[str, str]:
    folder = files("workreg_store") / "migrations"
    scripts = sorted((entry for entry in folder.iterdir() if entry.name.endswith(".sql")), key=str)
    return {script.name: script.read_text(encoding="utf-8") for script in scripts}


@cache
def _checksum(script: str) -> str:
    return hashlib.sha256(script.encode()).hexdigest()


async def pending(conn: Connection) -> list[str]:
    """Returns the migrations that the database lacks. Raises `SchemaError` if it has one that bars us."""
    shipped = dict(_shipped())
    [(exists,)] = await fetch(conn, "SELECT to_regclass('migrations') IS NOT NULL", {})
    for name, checksum, is_compatible in await fetch(conn, _APPLIED, {}) if exists else ():
        if name not in shipped and not is_compatible:
            raise SchemaError(f"the database has migration {name} from a later release; upgrade workreg")
        if name in shipped and checksum != _checksum(shipped.pop(name)):
            raise SchemaError(f"migration {name} differs from the one that was applied to the database")
    return list(shipped)


async def require_current(conn: Connection) -> None:
    if await pending(conn):
        raise SchemaError("the database is not migrated; run `workreg-server migrate`")


async def migrate(conn: Connection) -> list[str]:
    """Applies what is pending, all or nothing. Several processes may call it at once."""
    async with transaction(conn):
        await conn.execute("SET LOCAL statement_timeout = 0")
        await lock(conn, ["migrate"])
        await conn.execute(_CREATE_TABLE)
        scripts = {name: _shipped()[name] for name in await pending(conn)}
        for script in scripts.values():
            await conn.execute(script)
        for name, script in scripts.items():
            facts = {
                "name": name,
                "checksum": _checksum(script),
                "compatible": script.startswith(_COMPATIBLE),
            }
            await conn.execute(_RECORD, facts)
    return list(scripts)
