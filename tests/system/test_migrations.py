import asyncio

import pytest

from tests.support.org import REPO
from tests.support.refusals import refused
from tests.support.stack import Stack
from tests.support.waiting import eventually
from workreg_workers.admin import access


@pytest.fixture
async def bare_stack(tmp_path, postgres):
    stack = await Stack(tmp_path, postgres, local=True).start(migrate=False)
    yield stack
    stack.stop()


async def test_each_migration_is_applied_once_however_many_race(bare_stack):
    applied = await asyncio.gather(*(access.migrate(bare_stack.settings) for _ in range(4)))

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


async def test_no_role_goes_on_once_the_schema_is_newer(own_stack, new_org):
    await own_stack.run("all")
    org = await new_org(on=own_stack)
    item = await org.alice.start("a.py")
    own_stack.sql("INSERT INTO migrations (name, checksum) VALUES ('9999_later.sql', '')")

    def refusals():
        return sum(
            '"expire"' in line and "later release" in line for line in own_stack.log_text().splitlines()
        )

    await eventually(refusals)
    own_stack.expire(item.id)
    before = refusals()
    await eventually(lambda: refusals() > before + 1)

    assert own_stack.sql("SELECT status FROM items") == [("active",)]
    own_stack.sql("DELETE FROM migrations WHERE name = '9999_later.sql'")
    await org.alice.hears("work.item.abandoned")
