"""A deployment to break: Postgres, three nodes of NATS, and each role in a process of its own."""

import asyncio
import shutil
import signal
import time
import uuid
from contextlib import suppress

import nats.errors

from tests.support import database_faults, servers
from tests.support.database_faults import Replicated, crash
from tests.support.org import Org
from tests.support.stack import Stack
from tests.support.waiting import eventually
from workreg import Code, WorkError
from workreg_workers.admin.migrate import migrate as run_migrate
from workreg_workers.bus import access_copies, survey
from workreg_workers.bus.connection import connect_once
from workreg_workers.failure import Failure

SETTINGS = {"KEYSTONE_CONTEXT_WORK_TTL": "6s", "WORKREG_STREAM_REPLICAS": "3", "WORKREG_LOG_LEVEL": "info"}
_WITNESSES = "acme/witnesses"
_RECOMPUTE_WITNESSES = """
INSERT INTO recomputes (org, repo, declared_by, item_id)
SELECT org, repo, declared_by, id FROM items WHERE repo LIKE '%/witnesses' AND ended_at IS NULL
"""


class World:
    """Each fault returns at its end. A killed worker is started again, as a supervisor would."""

    def __init__(self, folder, chance, groups, seconds):
        self.chance, self._groups, self._seconds, self.workers = chance, groups, seconds, {}
        self.postgres = Replicated(folder)
        self.stack = Stack(folder, self.postgres, local=True)
        self.stack.nats = self.cluster = servers.Cluster(folder, self.stack.authority)

    async def __aenter__(self):
        await self.postgres.start()
        await self.stack.start(migrate=False)
        self.stack.configure(**SETTINGS, WORKREG_DATABASE_URL=self.stack.database_url.partition("?")[0])

        async def has_a_leader():
            with suppress(Failure):
                return await run_migrate(self.stack.settings) is not None

        await eventually(has_a_leader, 120)
        for roles in self._groups:
            self.workers[roles] = await self.stack.run(*roles)
        self.org = await Org(self.stack).create()
        return self

    async def __aexit__(self, *_):
        await self.org.close()
        self.stack.stop()
        self.postgres.stop()

    def faults(self):
        others = (
            "freeze",
            "crash_postgres",
            "kill_a_backend",
            "go_read_only",
            "promote_a_replica",
            "restore_a_dump",
            "restart_nats",
            "lose_a_node",
            "wipe_jetstream",
            "take_the_kms_away",
        )
        kills = {f"kill {'+'.join(roles)}": lambda roles=roles: self.kill(roles) for roles in self._groups}
        return kills | {name.replace("_", " "): getattr(self, name) for name in others}

    async def kill(self, roles):
        self.workers[roles].kill()
        await asyncio.sleep(self._seconds / 4)
        self.workers[roles] = await self.stack.run(*roles)

    async def freeze(self):
        busy = [roles for roles in self._groups if set(roles) & set(survey.REQUIRED_ROLES)]
        frozen = self.workers[self.chance.choice(busy)]
        frozen.send_signal(signal.SIGSTOP)
        await asyncio.sleep(self._seconds)
        frozen.send_signal(signal.SIGCONT)

    async def crash_postgres(self):
        await asyncio.to_thread(crash, self.postgres.primary.child)
        await asyncio.sleep(self._seconds)
        await self.postgres.start()

    async def _witness(self):
        """Declares an item that never expires, and which has to overlap every other of its kind."""

        async def declared():
            with suppress(WorkError):
                return await self.org.carol.start("witness.py", repo=_WITNESSES, idempotency_key=key)

        key = uuid.uuid4().hex
        item = await eventually(declared, 60)
        self.stack.sql("UPDATE items SET expires_at = now() + interval '1 day' WHERE id = %s", item.id)
        return item

    async def kill_a_backend(self):
        await self._witness()
        await database_faults.kill_a_backend(self.stack, lambda: self.org.carol.check(_WITNESSES, ["x"]))
        await self._witness()

    async def go_read_only(self):
        with database_faults.read_only(self.stack):
            await asyncio.sleep(self._seconds)

    async def promote_a_replica(self):
        """The replica is synchronous, so no acknowledged write may be lost."""
        await self._witness()
        await self._copy_of_access()
        await self.postgres.add_replica(synchronous=True)
        await asyncio.sleep(self._seconds / 4)
        await self.postgres.promote()
        await self._witness()

    async def restore_a_dump(self):
        """The hosts stand still meanwhile, so that all that is lost is the end of one witness."""
        ended = await self._witness()
        await self._copy_of_access()
        time.sleep(1)
        archive = database_faults.backup(self.stack)
        self.stack.sql("UPDATE items SET status = 'finished', ended_at = now() WHERE id = %s", ended.id)
        self.stack.sql(_RECOMPUTE_WITNESSES)
        time.sleep(1)
        database_faults.load(self.stack, archive)
        await self._witness()

    async def _copy_of_access(self):
        """Without it, which an earlier fault may have wiped, the registry would wait for an operator."""

        async def is_there():
            with suppress(nats.errors.Error, Failure):
                async with await connect_once(self.stack.settings) as bus:
                    return len(await access_copies.read(bus)) == len(self.org.hosts)

        await eventually(is_there, 90)

    async def restart_nats(self):
        await asyncio.to_thread(self.cluster.stop)
        await self.cluster.start()

    async def lose_a_node(self):
        """Service has to come back without it, so it returns only before the next fault."""
        await asyncio.to_thread(crash, self.chance.choice(self.cluster.nodes).child)

    async def mend(self):
        for node in self.cluster.nodes:
            if not node.child.running:
                await node.start()

    async def wipe_jetstream(self):
        for node in self.cluster.nodes:
            crash(node.child)
        for store in self.stack.folder.glob("n?/nats/jetstream"):
            shutil.rmtree(store)
        await self.cluster.start()

    async def take_the_kms_away(self):
        """A worker keeps a key for a minute, so the one that declares is also restarted."""
        key = self.stack.folder / "kms.key"
        away = key.rename(key.with_suffix(".away"))
        await self.kill(next(roles for roles in self._groups if "commands" in roles))

        async def is_refused():
            try:
                await self.org.carol.start("probe/kms.py", repo="acme/probe")
            except WorkError as error:
                return error.code == Code.KEYS_UNAVAILABLE

        await eventually(is_refused, 90)
        away.rename(key)
