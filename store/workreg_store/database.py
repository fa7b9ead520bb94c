"""Connections, transactions, and the one place where driver errors are translated."""

import re
from collections import ChainMap
from collections.abc import AsyncIterator, Iterable, Iterator, Mapping, Sequence
from contextlib import asynccontextmanager, contextmanager
from typing import Any

import msgspec
import psycopg
from psycopg.conninfo import conninfo_to_dict
from psycopg.sql import SQL, Identifier
from psycopg.types.string import TextLoader
from psycopg_pool import AsyncConnectionPool

from workreg_contracts.errors import Code, WorkError

Connection = psycopg.AsyncConnection[tuple[Any, ...]]
Write = tuple[str, dict[str, Any]]

_UUID = re.compile(r"[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}")

# A statement is planned once, perhaps while its tables are still empty, and that plan serves until
# they are next analysed. The idle limit frees the locks of a worker that froze in a transaction.
_SESSION_SETTINGS = {
    "enable_seqscan": "off",
    "enable_mergejoin": "off",
    "jit": "off",
    "plan_cache_mode": "force_generic_plan",
    "timezone": "UTC",
    "statement_timeout": "10s",
    "idle_in_transaction_session_timeout": "8s",
}

# A server that vanishes without closing its connections is given up after about ten seconds.
_PATIENCE = {"connect_timeout": 3, "keepalives_idle": 5, "keepalives_interval": 2, "tcp_user_timeout": 10_000}

_ROLE_SETTINGS = """
SELECT lower(unnest(setconfig)) FROM pg_db_role_setting
WHERE setrole = (SELECT oid FROM pg_roles WHERE rolname = current_user)
  AND setdatabase = (SELECT oid FROM pg_database WHERE datname = current_database())
"""


class StoreError(Exception):
    """A statement failed. Postgres's own text is left behind, as it can quote values."""


class TimedOut(WorkError):
    """The database is there, so the fault may be that of what was asked."""


class Database:
    """While it has a `refusal`, such as a schema that we cannot use, it gives out no connection."""

    def __init__(self, url: str, *, connections: int = 4) -> None:
        self.refusal: str | None = None
        self._pool = AsyncConnectionPool(
            url,
            min_size=1,
            max_size=connections,
            kwargs={"autocommit": True, "application_name": "workreg", **_PATIENCE},
            configure=_configure,
            timeout=3,
            reconnect_timeout=2,
            open=False,
        )

    async def open(self) -> None:
        await self._pool.open()

    async def close(self) -> None:
        await self._pool.close()

    @asynccontextmanager
    async def connection(self, *, even_if_refused: bool = False) -> AsyncIterator[Connection]:
        """A connection on which each statement commits by itself."""
        if self.refusal and not even_if_refused:
            raise WorkError(Code.UNAVAILABLE, self.refusal)
        with translated_errors():
            conn = await self._pool.getconn()
            try:
                yield conn
            finally:
                broken = conn.broken
                await self._pool.putconn(conn)
                if broken:  # after a restart the others are broken too
                    await self._pool.drain()

    @asynccontextmanager
    async def transaction(self) -> AsyncIterator[Connection]:
        async with self.connection() as conn, conn.transaction():
            yield conn


async def _configure(conn: Connection) -> None:
    conn.adapters.register_loader("uuid", TextLoader)
    await conn.execute("; ".join(f"SET {name} = '{value}'" for name, value in _SESSION_SETTINGS.items()))
    [(process, database)] = await fetch(conn, "SELECT pg_backend_pid(), current_database()", {})
    if process != conn.info.backend_pid:
        await _configure_for_pooler(conn, database)


async def _configure_for_pooler(conn: Connection, database: str) -> None:
    """Behind PgBouncer each transaction may run on another connection, which knows nothing of this one."""
    conn.prepare_threshold = None
    async with conn.transaction():
        await lock(conn, ["role settings"])
        known = await fetch(conn, _ROLE_SETTINGS, {})
        for name, value in _SESSION_SETTINGS.items():
            if (f"{name}={value}".lower(),) not in known:
                statement = SQL("ALTER ROLE CURRENT_USER IN DATABASE {} SET {} = {}")
                await conn.execute(statement.format(Identifier(database), Identifier(name), value))


@contextmanager
def translated_errors() -> Iterator[None]:
    try:
        yield
    except psycopg.errors.QueryCanceled:
        raise TimedOut(Code.UNAVAILABLE, "the database took too long") from None
    except (psycopg.OperationalError, psycopg.errors.IdleInTransactionSessionTimeout):
        raise WorkError(Code.UNAVAILABLE, "the database is unavailable") from None
    except psycopg.Error as error:
        raise StoreError(f"{type(error).__name__} {error.diag.constraint_name or ''}".strip()) from None


def is_connection_string(text: str) -> bool:
    try:
        conninfo_to_dict(text)
    except psycopg.ProgrammingError:
        return False
    return True


async def connection_problem(url: str) -> str | None:
    """Why Postgres cannot be reached, for an operator's eyes."""
    try:
        await (await psycopg.AsyncConnection.connect(url, connect_timeout=3)).close()
    except psycopg.OperationalError as error:
        return str(error).splitlines()[0]
    return None


async def ensure_database(server_url: str, name: str) -> None:
    with translated_errors():
        async with await psycopg.AsyncConnection.connect(server_url, autocommit=True) as conn:
            if not await fetch(conn, "SELECT FROM pg_database WHERE datname = %(name)s", {"name": name}):
                await conn.execute(SQL("CREATE DATABASE {}").format(Identifier(name)))


async def fetch(conn: Connection, statement: str, parameters: Mapping[str, Any]) -> list[tuple[Any, ...]]:
    return await (await conn.execute(statement, parameters)).fetchall()


async def write_together(conn: Connection, writes: Iterable[Write | None]) -> None:
    """In one round trip, and so none of them sees what another writes."""
    if wanted := [write for write in writes if write]:
        parts = ", ".join(f"write_{n} AS ({statement})" for n, (statement, _) in enumerate(wanted))
        await conn.execute(f"WITH {parts} SELECT", dict(ChainMap(*(values for _, values in wanted))))


async def lock(conn: Connection, names: Sequence[str]) -> None:
    """Takes these advisory locks, in the order given, until the transaction ends."""
    await conn.execute(locking("%(names)s::text[]"), {"names": list(names)})


def locking(names: str) -> str:
    """A query that takes the locks in this array."""
    return f"SELECT count(pg_advisory_xact_lock(hashtextextended(name, 0))) FROM unnest({names}) AS name"


def as_json(value: object) -> str:
    """Rows of several columns travel as one JSON parameter. Bytes become base64."""
    return msgspec.json.encode(value).decode()


def as_uuid(text: str) -> str | None:
    return text if _UUID.fullmatch(text) else None


def uuid_array(ids: Sequence[str]) -> str:
    return "{" + ",".join(ids) + "}"
