"""Idle hosts bring a restored registry up to date, long before their next heartbeat."""

import pytest

from tests.support.database_faults import backup, load
from tests.support.org import REPO
from tests.support.waiting import eventually

pytestmark = pytest.mark.slow


@pytest.mark.parametrize("workers_are_stopped", [True, False])
async def test_new_changed_and_expired_work_is_sent_again(stack, new_org, workers_are_stopped):
    org = await new_org(on=stack)
    async with (
        org.alice_agent.work(REPO, branch="changed", observed_areas=["old/a.py"]) as changed,
        org.dave.work(REPO, branch="expired", observed_areas=["d/d.py"]) as expired,
    ):
        assert await changed.synced(30)
        assert await expired.synced(30)
        archive = backup(stack)
        for path in ("between/a.py", "new/a.py"):
            changed.update(observed_areas=[path])
            assert await changed.synced(30)
        async with org.bob_agent.work(REPO, branch="new", observed_areas=["new/a.py"]) as new:
            await eventually(lambda: new.overlaps)
            kept, lost, old = changed.item.id, new.item.id, expired.item.id
            assert changed.item.heartbeat_seconds >= 60

            if workers_are_stopped:
                stack.stop_workers()
            load(stack, archive)
            stack.expire(old)
            if workers_are_stopped:
                assert stack.command("migrate", "--restored").returncode == 0
                await stack.run("all")

            await eventually(lambda: new.item and new.item.id != lost and new.overlaps, 40)
            await eventually(lambda: expired.item and expired.item.parent_id == old, 40)
            assert [(each.other.item_id, each.risk) for each in new.overlaps] == [(kept, "medium")]
            assert [each.value for each in (await org.carol.get(kept)).observed_areas] == ["new/a.py"]
