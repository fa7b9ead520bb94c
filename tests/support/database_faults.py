"""What happens to a real Postgres: a crash, a failover, a restore."""

import asyncio
import os
import shutil
import signal
import subprocess
from contextlib import contextmanager, suppress

import psutil
import psycopg

from tests.support import programs
from tests.support.ports import free_port
from tests.support.waiting import eventually
from workreg_workers.dev.postgres import Postgres


def crash(child):
    with suppress(psutil.NoSuchProcess):
        process = psutil.Process(child._process.pid)
        for each in (*process.children(), process):
            with suppress(psutil.NoSuchProcess):
                each.kill()
    child.stop()


def _run(name, *arguments, **options):
    program, environment = programs.beside_postgres(name)
    return subprocess.run(
        [program, *arguments], env=environment, check=True, stdout=subprocess.PIPE, **options
    )


def _sql(url, statement):
    with psycopg.connect(url, autocommit=True) as conn:
        cursor = conn.execute(statement)
        return cursor.fetchall() if cursor.description else None


def backup(stack):
    return _run("pg_dump", "--format=custom", stack.database_url).stdout


def copy_the_disk(stack, folder):
    _run(
        "pg_basebackup", "--pgdata", folder, "--dbname", stack.database_url, "--checkpoint=fast", "--no-sync"
    )


def load(stack, archive, *options):
    """Replaces whatever the database holds."""
    arguments = ["--no-owner", "--clean", "--if-exists", *options, "--dbname", stack.database_url]
    _run("pg_restore", *arguments, input=archive)


async def kill_a_backend(stack, read):
    """Has Postgres recover under the same postmaster, and give out transaction ids that `read` has passed."""
    with psycopg.connect(stack.database_url) as victim:
        [(pid, started)] = victim.execute("SELECT pg_backend_pid(), pg_postmaster_start_time()")
        for _ in range(500):  # These transactions take an id each, and write nothing to the log.
            victim.execute("SELECT pg_current_xact_id()")
            victim.rollback()
        await read()
        os.kill(pid, signal.SIGKILL)
        await eventually(lambda: not psutil.pid_exists(pid))
        victim.close()

    def has_recovered():
        with suppress(psycopg.OperationalError):
            return stack.sql("SELECT pg_postmaster_start_time()") == [(started,)]

    await eventually(has_recovered, 60)


@contextmanager
def read_only(stack):
    """Sessions that begin meanwhile stay read-only afterwards, as do those on a primary that is demoted."""
    with psycopg.connect(stack.database_url, autocommit=True) as admin:
        name = admin.info.dbname
        admin.execute(f"ALTER DATABASE {name} SET default_transaction_read_only = on")
        others = "SELECT pid FROM pg_stat_activity WHERE datname = %s AND pid <> pg_backend_pid()"
        admin.execute(f"SELECT pg_terminate_backend(pid) FROM ({others}) others", [name])
        try:
            yield
        finally:
            admin.execute(f"ALTER DATABASE {name} RESET default_transaction_read_only")


class Replicated:
    """Two ports, of which one has the primary. The other can get a streaming replica."""

    def __init__(self, folder):
        self._folders, self._ports = [folder / "pg0", folder / "pg1"], [free_port(), free_port()]
        for each in self._folders:
            each.mkdir()
        self._servers = [
            Postgres(*place, "secret", os.environ) for place in zip(self._folders, self._ports, strict=True)
        ]
        self._current = 0

    @property
    def primary(self):
        return self._servers[self._current]

    def url(self, database):
        """The second port comes first, so that a client which takes any server gets the replica."""
        hosts = ",".join(f"127.0.0.1:{port}" for port in reversed(self._ports))
        return f"postgresql://workreg:secret@{hosts}/{database}?target_session_attrs=read-write"

    async def start(self):
        await self.primary.start()

    def stop(self):
        for server in self._servers:
            server.child.stop()

    async def add_replica(self, *, synchronous):
        data, primary = self._folders[1 - self._current] / "postgres", self.primary.url("postgres")
        shutil.rmtree(data, ignore_errors=True)
        options = ["--pgdata", data, "--dbname", primary, "--checkpoint=fast", "--write-recovery-conf"]
        await asyncio.to_thread(_run, "pg_basebackup", *options, "--no-sync")
        # A server counts as started once it takes writes, which is after its promotion.
        self._starting = asyncio.create_task(self._servers[1 - self._current].start())
        if synchronous:
            _sql(primary, "ALTER SYSTEM SET synchronous_standby_names = '*'")
            _sql(primary, "SELECT pg_reload_conf()")
        state = "sync" if synchronous else "async"
        streaming = f"SELECT 1 FROM pg_stat_replication WHERE state = 'streaming' AND sync_state = '{state}'"
        await eventually(lambda: _sql(primary, streaming), 60)

    def cut_off_the_replica(self):
        replica = self._servers[1 - self._current].url("postgres")
        _sql(replica, "ALTER SYSTEM SET primary_conninfo = ''")
        _sql(replica, "SELECT pg_reload_conf()")
        return eventually(lambda: not _sql(self.primary.url("postgres"), "SELECT 1 FROM pg_stat_replication"))

    async def promote(self):
        await asyncio.to_thread(crash, self.primary.child)
        self._current = 1 - self._current
        await asyncio.to_thread(_sql, self.primary.url("postgres"), "SELECT pg_promote()")
        await self._starting
