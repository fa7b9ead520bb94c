"""Abandonment: for every reader at once, by the database's clock, and for good."""

import asyncio

import psycopg
import pytest

from tests.support.org import REPO
from tests.support.refusals import refused
from tests.support.waiting import eventually

NO_SWEEPER = ("commands", "queries", "relay", "overlap", "feed")


async def test_with_no_sweeper_each_reader_is_the_first_to_see_an_item_abandoned(own_stack, new_org):
    await own_stack.run(*NO_SWEEPER)
    org = await new_org(on=own_stack)
    await org.bob.start("a.py")

    async def get(item):
        return (await org.carol.get(item.id)).status == "abandoned"

    async def list_live(item):
        return await org.carol.items(owner="alice") == []

    async def list_abandoned(item):
        return item.id in [found.id for found in await org.carol.items(status="abandoned")]

    async def check(item):
        return (await org.carol.check(REPO, ["a.py"])).total == 1

    async def overlaps_of_the_other_side(item):
        return await org.bob.overlaps() == []

    async def own_overlaps(item):
        return await org.alice.overlaps(item.id) == []

    for reader in (get, list_live, list_abandoned, check, overlaps_of_the_other_side, own_overlaps):
        item = await org.alice.start("a.py")
        await org.settled()
        assert not await reader(item), reader.__name__

        own_stack.expire(item.id)

        assert await reader(item), reader.__name__
        ended = await org.bob.hears(
            "overlap.ended", lambda overlap, item=item: overlap.other.item_id == item.id
        )
        assert ended.end_reason == "abandoned"
    assert len(await org.audit("item.abandoned")) == 6


@pytest.mark.parametrize("seq", [0, 9])
@pytest.mark.parametrize("op", ["heartbeat", "update", "finish"])
async def test_a_late_write_is_refused_and_the_host_goes_on_with_a_child(org, op, seq):
    item = await org.alice.start("a.py")
    org.stack.expire(item.id)

    with refused(409, "item_abandoned"):
        await getattr(org.alice, op)(item.id, seq)

    assert (await org.alice.start("a.py", parent_id=item.id)).parent_id == item.id
    abandoned = await org.alice.get(item.id)
    assert (abandoned.status, abandoned.ended_at) == ("abandoned", abandoned.expires_at)


@pytest.mark.quick
async def test_the_sweeper_abandons_a_silent_item_and_spares_a_renewed_one(own_stack, new_org):
    await own_stack.run("all", KEYSTONE_CONTEXT_WORK_TTL="3s")
    org = await new_org(on=own_stack)
    renewed, silent, paused = [await host.start("a.py") for host in (org.bob, org.alice, org.dave)]
    await org.dave.update(paused.id, 1, status="paused")

    async def renew_until_told():
        await org.bob.heartbeat(renewed.id)
        return org.bob.events_of("overlap.ended")

    [ended] = await eventually(renew_until_told)

    assert silent.heartbeat_seconds == 1
    assert (ended.data.other.item_id, ended.data.end_reason) == (silent.id, "abandoned")
    assert (await org.alice.hears("work.item.abandoned")).id == silent.id
    assert {item.id for item in await org.carol.items()} == {renewed.id, paused.id}


def is_waiting_for_a_lock(stack):
    return stack.sql(
        "SELECT FROM pg_stat_activity WHERE datname = current_database() AND wait_event_type = 'Lock'"
    )


async def test_a_reader_waits_for_a_heartbeat_that_has_not_yet_committed(own_stack, new_org):
    await own_stack.run(*NO_SWEEPER)
    org = await new_org(on=own_stack)
    item = await org.alice.start()
    await org.settled()
    own_stack.expire(item.id)

    with psycopg.connect(own_stack.database_url) as heartbeat:
        heartbeat.execute("UPDATE items SET expires_at = now() + interval '1 hour' WHERE id = %s", [item.id])
        reading = asyncio.create_task(org.bob.get(item.id))
        await eventually(lambda: is_waiting_for_a_lock(own_stack))

    assert (await reading).status == "active"


async def test_a_heartbeat_that_waited_past_the_expiry_does_not_renew(own_stack, new_org):
    await own_stack.run(*NO_SWEEPER)
    org = await new_org(on=own_stack)
    item = await org.alice.start()
    await org.settled()
    own_stack.sql("UPDATE items SET expires_at = now() + interval '1 s' WHERE id = %s", item.id)

    with psycopg.connect(own_stack.database_url) as reader:
        reader.execute("SELECT FROM items WHERE id = %s FOR UPDATE", [item.id])
        beating = asyncio.create_task(org.alice.heartbeat(item.id))
        await eventually(lambda: own_stack.sql("SELECT FROM items WHERE expires_at < now()"))
        await eventually(lambda: is_waiting_for_a_lock(own_stack))

    with refused(409, "item_abandoned"):
        await beating


async def test_heartbeats_racing_the_expiry_never_revive_an_item(org):
    items = [await org.alice.start() for _ in range(100)]
    await org.settled()
    # Expiries are spread over the time that the race takes, so some fall on each side of their heartbeat.
    org.stack.sql(
        "UPDATE items SET expires_at = clock_timestamp() + make_interval(secs => n ^ 2 / 10000 - 0.01),"
        " sweep_at = now() FROM unnest(%s::uuid[]) WITH ORDINALITY AS wanted(id, n)"
        " WHERE items.id = wanted.id",
        [item.id for item in items],
    )

    async def race(item):
        seen_before, beat, seen_after = await asyncio.gather(
            org.bob.get(item.id), org.alice.heartbeat(item.id), org.dave.get(item.id), return_exceptions=True
        )
        renewed = not isinstance(beat, Exception)
        assert renewed or beat.code == "context.work.item_abandoned"
        assert not (renewed and "abandoned" in (seen_before.status, seen_after.status))
        assert (await org.bob.get(item.id)).status == ("active" if renewed else "abandoned")
        return renewed

    outcomes = await asyncio.gather(*map(race, items))

    assert len(await org.audit("item.abandoned")) == outcomes.count(False) > 0
