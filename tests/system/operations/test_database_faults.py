"""Workers that keep running miss nothing after the database has gone back in time, and say when it fails."""

import shutil
import subprocess
from contextlib import suppress

import pytest

from tests.support import database_faults, servers
from tests.support.access import is_out
from tests.support.database_faults import Replicated, backup, load
from tests.support.org import REPO
from tests.support.refusals import refused
from tests.support.stack import Stack
from tests.support.waiting import eventually
from tests.system.operations.test_monitoring import get
from workreg import WorkError
from workreg_workers.bus import access_copies
from workreg_workers.bus.connection import connect_once

pytestmark = pytest.mark.slow


@pytest.fixture
async def on(tmp_path, new_org):
    """Gives an organisation with running workers on a Postgres of the test's choice."""
    started = []

    async def create(postgres):
        await postgres.start()
        started.extend([postgres, stack := await Stack(tmp_path, postgres, local=True).start()])
        stack.configure(WORKREG_DATABASE_URL=stack.database_url.partition("?")[0])
        await stack.run("all")
        return await new_org(on=stack)

    yield create
    for each in reversed(started):
        each.stop()


async def served(call):
    async def attempt():
        try:
            return await call()
        except WorkError as error:
            assert error.retryable, error

    return await eventually(attempt, 40)


async def assert_a_newcomer_meets(org, *items):
    new = await served(lambda: org.dave.start("a.py", branch="new", idempotency_key="new"))

    checked = await served(lambda: org.carol.check(REPO, ["a.py"]))
    assert {each.other.item_id for each in checked.overlaps} == {new.id, *(item.id for item in items)}
    gate = await served(lambda: org.dave.gate(REPO, "new"))
    assert {each.other.item_id for each in gate.overlaps} == {item.id for item in items}


async def test_a_write_is_seen_after_a_backend_was_killed(on, tmp_path):
    org = await on(servers.LocalPostgres(tmp_path))
    hers = await org.alice.start("a.py")
    await org.settled()
    org.stack.sql("ALTER SYSTEM SET wal_writer_delay = '10s'")
    org.stack.sql("SELECT pg_reload_conf()")

    await database_faults.kill_a_backend(org.stack, lambda: org.carol.check(REPO, ["other.py"]))

    await assert_a_newcomer_meets(org, hers)
    assert await org.audit("database.restored") == []


async def lose_some_writes(org, kept):
    """Makes changes that the database is about to lose, and has the workers read them."""
    await org.alice.finish(kept.id)
    await org.bob.start("a.py")
    assert org.stack.command("revoke", org.id, "bob").returncode == 0
    await org.settled()
    assert (await org.carol.check(REPO, ["a.py"])).total == 1


async def test_a_restore_beneath_running_workers_is_noticed_and_lets_nobody_back_in(on, tmp_path):
    org = await on(servers.LocalPostgres(tmp_path))
    hers = await org.alice.start("a.py")
    await org.settled()
    archive = backup(org.stack)
    await lose_some_writes(org, hers)

    load(org.stack, archive)

    await assert_a_newcomer_meets(org, hers)
    await is_out(org, org.profile("bob"))
    assert len(await org.audit("database.restored")) == 1


async def test_nothing_is_served_from_a_dump_that_is_half_loaded(on, tmp_path):
    org = await on(servers.LocalPostgres(tmp_path))
    hers = await org.alice.start("a.py")
    await org.settled()
    archive = backup(org.stack)
    org.stack.sql("DROP SCHEMA public CASCADE; CREATE SCHEMA public")

    load(org.stack, archive, "--section=pre-data", "--section=data")

    await eventually(lambda: "still being restored" in org.stack.log_text())
    with refused(503, "unavailable", "still being restored"):
        await org.carol.check(REPO, ["a.py"])
    load(org.stack, archive, "--section=post-data")
    await assert_a_newcomer_meets(org, hers)


async def test_workers_follow_the_promotion_of_a_replica_that_was_behind(on, tmp_path):
    org = await on(postgres := Replicated(tmp_path))
    hers = await org.alice.start("a.py")
    await org.settled()
    await postgres.add_replica(synchronous=False)
    await postgres.cut_off_the_replica()
    await lose_some_writes(org, hers)
    cursor = (await org.audit())[-1].cursor

    await postgres.promote()

    await assert_a_newcomer_meets(org, hers)
    await is_out(org, org.profile("bob"))
    assert "item.declared" in [entry.action async for entry in org.carol.audit(after=cursor)]


async def is_reported(org, cause):
    [probes] = (await org.stack.probes()).values()
    await eventually(lambda: get(f"{probes}/readyz").status_code == 503)
    status = org.stack.command("status")
    assert status.returncode == 1
    assert cause in status.stderr
    await eventually(lambda: cause in org.stack.log_text())


async def test_a_read_only_database_is_reported_and_writes_go_on_after_it(on, tmp_path):
    org = await on(servers.LocalPostgres(tmp_path))
    hers = await org.alice.start("a.py")

    with database_faults.read_only(org.stack):
        await is_reported(org, "read-only")
        with refused(503, "unavailable"):
            await org.bob.start("b.py")

    await assert_a_newcomer_meets(org, hers)
    await eventually(lambda: org.stack.command("status").returncode == 0)


async def test_a_database_that_turns_read_only_beneath_its_sessions_is_reported(on, tmp_path):
    org = await on(servers.LocalPostgres(tmp_path))

    org.stack.sql("ALTER SYSTEM SET default_transaction_read_only = on")
    org.stack.sql("SELECT pg_reload_conf()")

    await is_reported(org, "read-only")


@pytest.fixture
def small_disk(tmp_path):
    (folder := tmp_path / "disk").mkdir()
    if subprocess.run(["mount", "-t", "tmpfs", "-o", "size=140m", "tmpfs", folder], check=False).returncode:
        pytest.skip("a small file system cannot be mounted here")
    yield folder
    subprocess.run(["umount", "--lazy", folder], check=True)


async def test_a_full_disk_is_reported_until_there_is_room(small_disk, on):
    org = await on(servers.LocalPostgres(small_disk))
    hers = await org.alice.start("a.py")
    await org.settled()
    with suppress(OSError), (small_disk / "filler").open("wb", buffering=0) as filler:
        while filler.write(bytes(4_096)):
            pass

    with refused(503, "unavailable", "disk is full"):
        await org.bob.start(*(f"src/{n}.py" for n in range(500)))
    await is_reported(org, "disk is full")

    (small_disk / "filler").unlink()
    await assert_a_newcomer_meets(org, hers)
    await eventually(lambda: org.stack.command("status").returncode == 0)


async def test_status_names_an_operation_that_keeps_failing(own_stack, new_org):
    org = await new_org(on=own_stack)
    key = own_stack.folder / "kms.key"
    away = key.rename(key.with_suffix(".away"))
    await own_stack.run("all")

    for _ in range(3):
        with refused(503, "keys_unavailable"):
            await org.alice.start("a.py")

    status = own_stack.command("status")
    assert (status.returncode, "declare keeps failing" in status.stdout) == (1, True)
    away.rename(key)
    await served(lambda: org.alice.start("a.py"))
    await eventually(lambda: own_stack.command("status").returncode == 0)


@pytest.mark.parametrize("stopped", ["commands", "overlap"])
async def test_doctor_says_when_a_role_is_not_served(own_stack, new_org, new_user, stopped):
    await own_stack.run(*{"commands", "queries", "relay", "overlap", "feed", "sweeper"} - {stopped})
    alice = new_user(await new_org(on=own_stack), "alice")

    [problem] = [each for each in await alice.json("doctor", status=1) if each["state"] == "problem"]

    assert (problem["check"], f"the role {stopped}," in problem["detail"]) == ("registry", True)
    await own_stack.run(stopped)
    await alice.run("doctor")


@pytest.mark.parametrize("nats_knows", [True, False])
async def test_a_copy_of_the_disk_lets_nobody_back_in_unless_the_operator_chooses(on, tmp_path, nats_knows):
    org = await on(postgres := servers.LocalPostgres(tmp_path))
    hers, stack = await org.alice.start("a.py"), org.stack
    await org.settled()
    database_faults.copy_the_disk(stack, tmp_path / "copy")
    await lose_some_writes(org, hers)
    postgres.stop()
    shutil.rmtree(tmp_path / "postgres")
    (tmp_path / "copy").rename(tmp_path / "postgres")
    async with await connect_once(stack.settings) as bus:
        if not nats_knows:
            await bus.jetstream().delete_stream(access_copies.NAME)

        await postgres.start()

        await assert_a_newcomer_meets(org, hers)
        await eventually(lambda: access_copies.read(bus), 40)
    assert bool(stack.sql("SELECT FROM principals WHERE id = 'bob' AND revoked")) == nats_knows
    assert [stack.command("migrate", "--restored").returncode for _ in range(2)] == [int(not nats_knows)] * 2
    assert stack.command("migrate", "--restored", "--revoke-all").returncode == 0
