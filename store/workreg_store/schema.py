"""Numbered SQL migrations, applied under a lock and recorded with checksums."""

import hashlib
from importlib.resources import files

from workreg_store.database import Connection, fetch, lock

_CREATE_LEDGER = """
CREATE TABLE IF NOT EXISTS migrations (
    name text PRIMARY KEY, checksum text NOT NULL, applied_at timestamptz NOT NULL DEFAULT now()
)
"""


class SchemaError(Exception):
    """The database holds a schema that this release cannot use."""


def _shipped() -> dict[str, str]:
    folder = files("workreg_store") / "migrations"
    scripts = sorted((entry for entry in folder.iterdir() if entry.name.endswith(".sql")), key=str)
    return {script.name: script.read_text(encoding="utf-8") for script in scripts}


def _checksum(script: str) -> str:
    return hashlib.sha256(script.encode()).hexdigest()


async def pending(conn: Connection) -> list[str]:
    """The migrations that the database lacks. Raises `SchemaError` if it has ones that we do not."""
    shipped = _shipped()
    [(exists,)] = await fetch(conn, "SELECT to_regclass('migrations') IS NOT NULL", {})
    applied = dict(await fetch(conn, "SELECT name, checksum FROM migrations", {})) if exists else {}
    for name, checksum in applied.items():
        if name not in shipped:
            raise SchemaError(f"the database has migration {name} from a later release; upgrade workreg")
        if checksum != _checksum(shipped[name]):
            raise SchemaError(f"migration {name} differs from the one that was applied to the database")
    return [name for name in shipped if name not in applied]


async def require_current(conn: Connection) -> None:
    if await pending(conn):
        raise SchemaError("the database is not migrated; run `workreg-server migrate`")


async def migrate(conn: Connection) -> list[str]:
    """Applies what is pending, all or nothing. Safe from several processes at once."""
    async with conn.transaction():
        await conn.execute("SET LOCAL statement_timeout = 0")
        await lock(conn, ["migrate"])
        await conn.execute(_CREATE_LEDGER)
        names = await pending(conn)
        for name in names:
            script = _shipped()[name]
            await conn.execute(script)
            await conn.execute(
                "INSERT INTO migrations (name, checksum) VALUES (%s, %s)", (name, _checksum(script))
            )
    return names
