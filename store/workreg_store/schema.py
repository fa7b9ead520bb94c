"""Numbered SQL migrations, applied under a lock and recorded with checksums. `schema.sql` is their result."""

import hashlib
from contextlib import suppress
from functools import cache
from importlib.resources import files

import psycopg

from workreg_store import old_data
from workreg_store.database import Connection, fetch, lock, transaction

_DEADLOCKS_OUTLASTED = 5
_APPLIED = "SELECT name, checksum FROM migrations"
_RECORD = "INSERT INTO migrations (name, checksum) VALUES (%(name)s, %(checksum)s)"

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
    for name, checksum in await fetch(conn, _APPLIED, {}) if exists else ():
        if name not in shipped:
            raise SchemaError(f"the database has migration {name} from a later release; upgrade workreg")
        if checksum != _checksum(shipped.pop(name)):
            raise SchemaError(f"migration {name} differs from the one that was applied to the database")
    return list(shipped)


async def require_current(conn: Connection) -> None:
    if await pending(conn):
        raise SchemaError("the database is not migrated; run `workreg-server migrate`")


async def migrate(conn: Connection) -> list[str]:
    """Applies what is pending, all or nothing. Several processes may call it at once."""
    for _ in range(_DEADLOCKS_OUTLASTED):  # Running workers take their locks in other orders.
        with suppress(psycopg.errors.DeadlockDetected):
            return await _apply_pending(conn)
    return await _apply_pending(conn)


async def _apply_pending(conn: Connection) -> list[str]:
    async with transaction(conn):
        await conn.execute("SET LOCAL statement_timeout = 0")
        await lock(conn, ["migrate"])
        await conn.execute(_CREATE_TABLE)
        scripts = {name: _shipped()[name] for name in await pending(conn)}
        for name, script in scripts.items():
            await conn.execute(script)
            await conn.execute(_RECORD, {"name": name, "checksum": _checksum(script)})
        if old_data.MIGRATION in scripts:
            await old_data.move(conn)
    return list(scripts)
