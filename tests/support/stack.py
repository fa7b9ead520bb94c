"""A registry of a test's own: a database, a broker, and workers as real processes."""

import asyncio
import json
import os
import signal
import subprocess
import sys
import uuid
from contextlib import nullcontext, suppress
from unittest.mock import patch

import msgspec
import psycopg

from tests.support import forking, servers
from tests.support.ports import free_port
from tests.support.waiting import eventually
from workreg_store import database, schema
from workreg_workers.admin import access
from workreg_workers.admin.migrate import migrate as run_migrate
from workreg_workers.bus import survey
from workreg_workers.bus.connection import connect_once
from workreg_workers.keys.authority import Authority
from workreg_workers.keys.local import create_key_file
from workreg_workers.runtime import settings

SERVER = [sys.executable, "-m", "workreg_workers"]


async def new_database(postgres, *, migrated):
    """Returns its URL. A migrated one is a copy of a template, which is made once for each server."""
    name, template = f"test_{uuid.uuid4().hex}", "migrated" if migrated else "template1"
    with psycopg.connect(postgres.url("postgres"), autocommit=True) as server:
        server.execute("SELECT pg_advisory_lock(0)")  # Another process may be making the template.
        if not server.execute("SELECT FROM pg_database WHERE datname = %s", [template]).fetchall():
            server.execute("CREATE DATABASE migrated")
            async with await psycopg.AsyncConnection.connect(postgres.url(template), autocommit=True) as conn:
                await schema.migrate(conn)
        server.execute("SELECT pg_advisory_unlock(0)")
        server.execute(f"CREATE DATABASE {name} TEMPLATE {template}")
    return postgres.url(name)


class Stack:
    def __init__(self, folder, postgres, *, local=False):
        self.folder = folder
        self.postgres = postgres
        self.authority = Authority.generate()
        self.nats = servers.nats(folder, self.authority, local=local)
        self.workers = []
        self.logs = []

    async def start(self, *, migrate=True):
        self.database_url = await new_database(self.postgres, migrated=migrate)
        await self.nats.start()
        (self.folder / "authority.json").write_bytes(msgspec.json.encode(self.authority))
        (self.folder / "worker.creds").write_text(self.authority.for_workers().creds)
        create_key_file(self.folder / "kms.key")
        self.configure(
            NATS_URL=self.nats.url,
            NATS_CREDS=str(self.folder / "worker.creds"),
            WORKREG_DATABASE_URL=self.database_url,
            WORKREG_NATS_AUTHORITY=str(self.folder / "authority.json"),
            WORKREG_HTTP_LISTEN=f"127.0.0.1:{free_port()}",
            WORKREG_METRICS_LISTEN="127.0.0.1:0",
            WORKREG_KMS=f"file:{self.folder / 'kms.key'}",
        )
        if migrate:
            await run_migrate(self.settings)
        return self

    def configure(self, **values):
        (self.folder / "settings.json").write_text(json.dumps(settings.read_saved(self.folder) | values))
        self.settings = settings.load(self.folder)

    async def probes(self):
        """The address of each worker's probes and metrics, by process id."""
        bus = await connect_once(self.settings)
        workers = [each.metadata for each in await survey.workers(bus) if "metricsPort" in each.metadata]
        await bus.close()
        return {
            int(each["process"].rpartition(":")[2]): f"http://127.0.0.1:{each['metricsPort']}"
            for each in workers
        }

    async def run(self, *roles, copies=1, release=None, **environment):
        """Starts workers, of this code or of a `release`, and returns the last once all of them serve."""
        spawn = release.spawn if release else forking.Forked
        environment = os.environ | {"WORKREG_RATE_LIMIT": "0", "WORKREG_LOG_LEVEL": "debug"} | environment
        for _ in range(copies):
            self.logs.append(self.folder / f"worker-{len(self.logs)}.log")
            with self.logs[-1].open("wb") as log:
                command = ["workreg-server", "run", *roles, "--dir", self.folder]
                self.workers.append(spawn(*command, env=environment, stdout=log, stderr=log))
        await eventually(lambda: all("worker.started" in log.read_text() for log in self.logs[-copies:]), 60)
        return self.workers[-1]

    def command(self, *arguments, release=None, **environment):
        run = release.run if release else forking.run
        return run("workreg-server", *arguments, "--dir", self.folder, env=os.environ | environment)

    def connection(self):
        return psycopg.connect(self.database_url, autocommit=True)

    def administering(self):
        """Surrounds the calls that make an organisation."""
        return nullcontext()

    def sql(self, statement, *parameters):
        with self.connection() as connection:
            cursor = connection.execute(statement, parameters or None)
            return cursor.fetchall() if cursor.description is not None else None

    def expire(self, *item_ids):
        """Moves the items' time into the past, as waiting would."""
        past = "clock_timestamp() - interval '1 ms'"
        self.sql(
            f"UPDATE items SET expires_at = {past}, sweep_at = {past} WHERE id = ANY(%s::uuid[])",
            list(item_ids),
        )

    def log_text(self):
        return "".join(log.read_text() for log in self.logs)

    def stop_workers(self):
        for worker in self.workers:
            worker.send_signal(signal.SIGTERM)
        for worker in self.workers:
            with suppress(subprocess.TimeoutExpired):
                worker.wait(30)
            worker.kill()
        self.workers.clear()

    def stop(self):
        self.stop_workers()
        self.nats.stop()


class SharedStack(Stack):
    """A stack that many tests use and none breaks, so it can keep its connections to Postgres.

    Opening them would be half of the cost of making an organisation.
    """

    async def start(self):
        await super().start()
        self._connection = super().connection()
        self._admin = await psycopg.AsyncConnection.connect(self.database_url, autocommit=True)
        await database._configure(self._admin)
        return self

    def connection(self):
        return nullcontext(self._connection)

    def administering(self):
        return patch.object(access, "connection", lambda _settings: nullcontext(self._admin))

    def stop(self):
        super().stop()
        self._connection.close()
        asyncio.run(self._admin.close())
