"""The overlaps of ended items, which are ended beside the recomputations of their repository."""

import asyncio
from collections import Counter
from contextlib import asynccontextmanager

import psycopg
import pytest

from tests.support.waiting import eventually
from workreg_rules.model import SERVICES
from workreg_rules.organisation.organisation import Organisation
from workreg_rules.overlaps.overlap_changes import OverlapChanges
from workreg_store.access import orgs
from workreg_store.database import Database
from workreg_store.items import purging
from workreg_store.overlaps import overlaps, recomputes


@asynccontextmanager
async def connection(stack):
    db = Database(stack.database_url)
    await db.open()
    try:
        async with db.connection(seconds=None) as conn:
            yield conn
    finally:
        await db.close()


async def statements_wait(stack, count):
    waiting = "SELECT FROM pg_stat_activity WHERE datname = current_database() AND wait_event_type = 'Lock'"
    await eventually(lambda: len(stack.sql(waiting)) == count)


@pytest.fixture
async def org(own_stack, new_org):
    await own_stack.run("commands", "queries", "relay", "overlap", "feed")
    return await new_org(on=own_stack)


@pytest.mark.quick
async def test_a_warning_does_not_wait_for_the_ends_of_a_finished_item(org):
    finished = await org.alice.start("a.py")
    await org.bob.start("a.py")
    await org.settled()

    with psycopg.connect(org.stack.database_url) as holding:
        holding.execute("SELECT FROM overlap_sides FOR UPDATE")
        await org.alice.finish(finished.id)
        await statements_wait(org.stack, 1)
        await org.carol.start("b.py")
        await org.dave.start("b.py")

        await org.carol.hears("overlap.opened")
        assert org.bob.events_of("overlap.ended") == []

    await org.bob.hears("overlap.ended")


async def test_an_end_that_read_a_path_before_it_was_purged_does_not_pass_it_on(org):
    finished = await org.alice.start("a.py", "private.py")
    await org.bob.start("a.py", "private.py")
    await org.settled()

    async with connection(org.stack) as conn, conn.transaction():
        sides = [side for side, _ in await overlaps.by_id(conn, [(await org.bob.overlaps())[0].id])]
        await purging.rewrite_shared_areas(conn, [(s.id, s.item_id, s.shared_areas[:1]) for s in sides])
        await org.alice.finish(finished.id)
        await statements_wait(org.stack, 1)

    ended = await org.bob.hears("overlap.ended")
    assert [each.mine.value for each in ended.shared_areas] == ["a.py"]


async def test_an_overlap_that_its_other_side_ends_at_the_same_time_ends_once(org):
    finished = await org.alice.start("a.py")
    leaving = await org.bob.start("a.py")
    await org.settled()

    with psycopg.connect(org.stack.database_url) as holding:
        holding.execute("SELECT FROM overlap_sides FOR UPDATE")
        await org.alice.finish(finished.id)
        await statements_wait(org.stack, 1)
        await org.bob.update(leaving.id, 1, declared_areas=[])
        await statements_wait(org.stack, 2)
    await org.settled()

    assert [event.data.version for event in org.bob.events_of("overlap.ended")] == [2]
    assert len(await org.audit("overlap.ended")) == 1


async def test_items_that_all_finish_at_once_among_several_workers_end_each_overlap_once(org):
    await org.stack.run("overlap", copies=2)
    started = [await org.alice.start("a.py") for _ in range(45)]
    await org.settled()

    await asyncio.gather(*(org.alice.finish(item.id, outcome="merged") for item in started))
    await org.settled()

    ended = Counter(event.data.id for event in org.alice.events_of("overlap.ended"))
    assert (len(ended), set(ended.values())) == (45 * 44 // 2, {2})
    assert org.stack.sql("SELECT count(*) FROM audit WHERE action = 'overlap.ended'") == [(len(ended),)]


@pytest.mark.parametrize("area", ["a.py", "service:payments"])
async def test_a_hand_over_voids_the_recomputations_that_began_before_it(own_stack, new_org, area):
    await own_stack.run("commands", "queries")
    org = await new_org(on=own_stack)
    item = await org.alice.start(area)

    async with connection(own_stack) as conn:
        earlier = await recomputes.lease(conn, org.id, item.repo, 10, 10)
        await recomputes.release(conn, org.id, item.repo)
        await org.alice.finish(item.id)
        later = await recomputes.lease(conn, org.id, item.repo, 10, 10)
        versions = (
            {item.repo: earlier.repo_version} if area == "a.py" else {SERVICES: earlier.services_version}
        )
        nothing = OverlapChanges(Organisation(await orgs.load(conn, org.id)), {})

        assert ([each.row.id for each in later.ended], later.requests) == ([item.id], [])
        assert await recomputes.save(conn, item.repo, versions, earlier.requests, nothing) is None


async def test_items_that_were_handed_to_a_worker_that_died_are_handed_over_again(org):
    finished = await org.alice.start("a.py")
    await org.bob.start("a.py")
    await org.settled()
    org.stack.stop_workers()
    await org.stack.run("commands")
    await org.alice.finish(finished.id)
    async with connection(org.stack) as conn:
        assert (await recomputes.lease(conn, org.id, finished.repo, 10, 10)).ended

    await org.stack.run("overlap")

    assert (await org.bob.hears("overlap.ended")).end_reason == "finished"


async def test_an_item_whose_ends_always_fail_holds_up_no_other(org):
    poisoned, sound = await org.alice.start("a.py"), await org.alice.start("b.py")
    await org.bob.start("a.py", "b.py")
    await org.settled()
    org.stack.sql(
        f"CREATE TRIGGER r BEFORE UPDATE ON overlap_sides FOR EACH ROW WHEN (old.item_id = '{poisoned.id}')"
        " EXECUTE FUNCTION refuse_audit_change()"
    )
    org.stack.stop_workers()
    await org.stack.run("commands")
    for item in (poisoned, sound):
        await org.alice.finish(item.id)

    await org.stack.run("overlap")

    assert (await org.bob.hears("overlap.ended")).other.item_id == sound.id
    await eventually(lambda: org.stack.sql("SELECT FROM recomputes WHERE failed > 0"))
    org.stack.sql("DROP TRIGGER r ON overlap_sides")
    await org.bob.hears("overlap.ended", lambda overlap: overlap.other.item_id == poisoned.id)
