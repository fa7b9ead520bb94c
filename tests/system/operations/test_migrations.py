import asyncio
import json
import uuid

import psycopg
import pytest

from tests.conftest import ROOT
from tests.support.org import REPO
from tests.support.refusals import refused
from tests.support.releases import Release
from tests.support.stack import Stack
from tests.support.waiting import eventually
from workreg_store import schema
from workreg_workers.admin.migrate import migrate as run_migrate
from workreg_workers.bus.connection import connect_once


@pytest.fixture
async def bare_stack(tmp_path, postgres):
    stack = await Stack(tmp_path, postgres, local=True).start(migrate=False)
    yield stack
    stack.stop()


@pytest.mark.quick
async def test_each_migration_is_applied_once_however_many_race(bare_stack):
    applied = await asyncio.gather(*(run_migrate(bare_stack.settings) for _ in range(4)))

    recorded = [name for (name,) in bare_stack.sql("SELECT name FROM migrations ORDER BY name")]
    assert recorded
    assert sorted(applied) == [[], [], [], recorded]
    assert bare_stack.command("migrate").stdout == "up to date\n"


async def test_a_worker_waits_for_the_migration_and_says_so(bare_stack, new_org):
    await bare_stack.run("all")
    assert "run `workreg-server migrate`" in bare_stack.command("status").stdout

    assert bare_stack.command("migrate").returncode == 0
    await eventually(lambda: bare_stack.command("status").returncode == 0)

    org = await new_org(on=bare_stack)
    assert (await org.alice.declare(REPO)).applied


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ("INSERT INTO migrations (name, checksum) VALUES ('9999_later.sql', '')", "from a later release"),
        ("UPDATE migrations SET checksum = ''", "differs from the one that was applied"),
    ],
)
async def test_a_schema_that_this_release_cannot_use_is_named(own_stack, new_org, change, cause):
    org = await new_org(on=own_stack)
    own_stack.sql(change)
    await own_stack.run("commands")

    assert cause in own_stack.command("migrate").stderr
    with refused(503, "unavailable", cause):
        await org.alice.declare(REPO)


@pytest.mark.slow
async def test_an_old_agent_that_stays_connected_through_an_upgrade_meets_a_new_one(
    released_stack, released, new_org, new_user, remote
):
    await released_stack.run("all", release=released)
    org = await new_org(on=released_stack, release=released)
    old = await new_user(org, "alice", release=released).agent(remote.clone("hers").branch("login")).start()
    await old.edit("src/auth.py")
    [before] = await eventually(org.carol.items)

    assert released_stack.command("migrate").returncode == 0
    released_stack.stop_workers()
    await released_stack.run("all")
    new = await new_user(org, "bob").agent(remote.clone("his").branch("tokens")).start()
    await old.edit("src/db.py")
    await new.edit("src/db.py")

    await old.hears('on branch "tokens"')
    await new.hears('"src/db.py"')
    assert [item.id for item in await org.carol.items(owner="alice")] == [before.id]
    assert (await org.carol.report()).overlaps == 1


@pytest.mark.slow
async def test_the_last_releases_workers_stop_at_migrate_and_todays_carry_on_its_work(
    tmp_path, postgres, new_org
):
    (tmp_path / "release").mkdir()
    last = Release(ROOT, "479cce8", tmp_path / "release")
    stack = await Stack(tmp_path, postgres, local=True).start(migrate=False)
    try:
        assert stack.command("migrate", release=last).returncode == 0
        await stack.run("all", release=last)
        org = await new_org(on=stack, release=last)
        hers, _ = await org.alice.start("a.py", branch="one"), await org.bob.start("a.py", branch="two")
        await org.alice.ack((await org.alice.hears("overlap.opened")).id)
        org.write('sensitive_paths = ["[Pp]rivate/**"]')
        assert stack.command("org", "apply", org.folder / "org.toml", release=last).returncode == 0
        await eventually(lambda: stack.sql("SELECT FROM orgs WHERE purged_patterns <> '[]'"))
        leaked = await org.dave.start("private/pay.csv")
        assert len(leaked.declared_areas) == 1

        stack.stop_workers()
        await stack.run("commands", "queries", "relay", release=last)
        waiting = [await host.start("b.py", branch="three") for host in (org.carol, org.dave)]
        await org.carol.gate(REPO, "three")
        await eventually(lambda: not stack.sql("SELECT FROM outbox"))  # The events are in its stream.

        assert "0009" in stack.command("migrate").stdout
        await eventually(lambda: "from a later release" in stack.log_text())
        stack.stop_workers()
        await stack.run("all")

        assert (await org.alice.gate(REPO, "one")).state == "clear"
        await org.alice.finish(hers.id)
        await org.alice.start("a.py", branch="one")
        assert [
            (await host.gate(REPO, name)).state for host, name in ((org.alice, "one"), (org.bob, "two"))
        ] == [
            "clear",
            "unacknowledged",
        ]
        await org.carol.hears("work.item.declared", lambda item: item.id == waiting[0].id)
        await org.dave.hears("overlap.opened", lambda seen: seen.other.item_id == waiting[0].id)
        assert await org.audit("database.restored") == []
        await eventually(lambda: not stack.sql("SELECT FROM areas WHERE value LIKE 'private/%%'"))
    finally:
        stack.stop()


async def test_no_role_goes_on_once_the_schema_is_newer(own_stack, new_org):
    await own_stack.run("all")
    org = await new_org(on=own_stack)
    item = await org.alice.start("a.py")
    own_stack.sql("INSERT INTO migrations (name, checksum) VALUES ('9999_later.sql', '')")

    def refusals():
        return sum(
            "sweeper.expire" in line and "later release" in line for line in own_stack.log_text().splitlines()
        )

    await eventually(refusals)
    own_stack.expire(item.id)
    before = refusals()
    await eventually(lambda: refusals() > before + 1)

    assert own_stack.sql("SELECT status FROM items") == [("active",)]
    own_stack.sql("DELETE FROM migrations WHERE name = '9999_later.sql'")
    await org.alice.hears("work.item.abandoned")


async def test_a_migration_outlasts_a_deadlock_with_a_running_worker(bare_stack):
    bare_stack.sql((ROOT / "tests/dumps/0008_batches.sql").read_text())
    waiting = "SELECT FROM pg_locks WHERE NOT granted AND relation = 'parked'::regclass"

    async with await psycopg.AsyncConnection.connect(bare_stack.database_url) as worker:
        await worker.execute("SET deadlock_timeout = '1min'; LOCK parked")
        async with await psycopg.AsyncConnection.connect(bare_stack.database_url, autocommit=True) as conn:
            await conn.execute("SET deadlock_timeout = '3s'")
            migrating = asyncio.create_task(schema.migrate(conn))
            await eventually(lambda: bare_stack.sql(waiting))
            await worker.execute(
                "SELECT FROM items"
            )  # This waits until Postgres has rolled the migration back.
            await worker.commit()

            assert (await migrating)[:2] == ["0009_epochs.sql", "0010_outbox.sql"]


async def test_the_events_in_a_releases_stream_move_to_the_outbox_and_the_stream_goes(own_stack):
    ids, at = [str(uuid.uuid4()) for _ in range(2)], "2026-01-01T00:00:00Z"
    async with await connect_once(own_stack.settings) as bus:
        await bus.jetstream().add_stream(name="WORKREG", subjects=["workreg.stream.*"])
        for queue, event_id in zip(("item_events", "overlap_events"), ids, strict=True):
            row = [event_id, "acme", "a type", event_id, None, at, 0, None, None]
            for body in (b"not JSON", json.dumps([row]).encode()):
                await bus.jetstream().publish(f"workreg.stream.{queue}", body)

        await run_migrate(own_stack.settings)

        assert [each.config.name for each in await bus.jetstream().streams_info()] == ["workreg_access"]
    assert own_stack.sql("SELECT id::text FROM outbox ORDER BY id") == [(each,) for each in sorted(ids)]
