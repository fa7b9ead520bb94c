"""A worker's copies of live items miss no write, and stay within their memory."""

import asyncio

import psycopg

from tests.support.org import REPO
from tests.support.waiting import eventually
from tests.system.operations.test_monitoring import samples
from workreg_store.database import Database
from workreg_store.items import items
from workreg_workers.caches.live_items import LiveItemCache


async def metric(stack, name):
    [url] = (await stack.probes()).values()
    return samples(url)[name,]


async def test_a_write_that_commits_after_a_later_one_is_not_skipped(own_stack, new_org):
    await own_stack.run("commands", "queries")
    org = await new_org(on=own_stack)
    item = await org.alice.start("a.py", intent="before")

    async def intents():
        return {found.other.intent for found in (await org.bob.check(REPO, ["a.py"])).overlaps}

    assert await intents() == {"before"}
    with psycopg.connect(own_stack.database_url) as slow:
        slow.execute("UPDATE items SET intent = 'slow', revision = revision + 1 WHERE id = %s", [item.id])
        await org.dave.start("a.py", intent="quick")
        assert await intents() == {"before", "quick"}

    assert await intents() == {"slow", "quick"}
    assert await metric(own_stack, "workreg_picture_loads_total") == 1


async def test_copies_are_dropped_to_fit_their_memory_and_loaded_again(own_stack, new_org):
    await own_stack.run("commands", "queries", WORKREG_PICTURE_MEGABYTES="1")
    org = await new_org(on=own_stack)
    repos = [f"acme/r{n}" for n in range(4)]
    for repo in repos:
        await org.alice.declare(repo, observed_areas=[f"src/{n}.py" for n in range(450)])

    totals = [(await org.bob.check(repo, ["src/7.py"])).total for repo in repos * 2]

    assert totals == [1] * 8
    assert await metric(own_stack, "workreg_picture_loads_total") == 8
    assert 0 < await metric(own_stack, "workreg_picture_bytes") <= 10**6


async def test_a_large_item_reads_whole_whichever_workers_have_changed_it(org):
    files = [f"src/{n}.py" for n in range(150)]
    item = (await org.alice.declare(REPO, observed_areas=files)).item
    for seq in range(1, 13):
        files = [*files[seq % 3 :], f"new/{seq}.py"][:: -1 if seq % 4 else 1]

        reply = await org.alice.update(item.id, seq, observed_areas=files)

        for seen in (reply.item, await org.bob.get(item.id)):
            assert [area.value for area in seen.observed_areas] == files
        [found] = (await org.bob.check(REPO, ["src", "new"])).overlaps
        assert found.shared_area_count == len(files)
    await org.settled()
    last = max((event.data for event in org.alice.heard), key=lambda seen: seen.version)
    assert [area.value for area in last.observed_areas] == files


async def test_a_check_sees_all_of_a_change_that_a_copy_takes_in_many_steps(org):
    async def shared_count():
        return sum(found.shared_area_count for found in (await org.bob.check(REPO, ["src"])).overlaps)

    item = await org.alice.start()
    for seq, numbers in enumerate([range(900), range(450, 1_400), range(1), range(99), range(700)], 1):
        await org.alice.update(item.id, seq, observed_areas=[f"src/{n}.py" for n in numbers])
        assert await asyncio.gather(*(shared_count() for _ in range(6))) == [len(numbers)] * 6
    await org.alice.finish(item.id)
    assert await asyncio.gather(*(shared_count() for _ in range(6))) == [0] * 6


async def test_the_sweeper_forgets_changes_that_no_worker_can_need(own_stack, new_org):
    await own_stack.run("commands")
    org = await new_org(on=own_stack)
    old, recent = await org.alice.start(), await org.alice.start()
    own_stack.sql("UPDATE item_changes SET at = now() - interval '61 minutes' WHERE item_id = %s", old.id)

    await own_stack.run("sweeper")

    await eventually(lambda: own_stack.sql("SELECT item_id::text FROM item_changes") == [(recent.id,)])


async def test_a_reader_that_comes_during_a_load_sees_what_was_written_since_the_load_began(org, monkeypatch):
    await org.alice.declare(REPO, observed_areas=[f"src/{n}.py" for n in range(100)])
    read, has_begun, may_go_on = items.whole_by_id, asyncio.Event(), asyncio.Event()

    async def held_up(*arguments, **options):
        found = await read(*arguments, **options)
        has_begun.set()
        await may_go_on.wait()
        return found

    monkeypatch.setattr(items, "whole_by_id", held_up)
    db = Database(org.stack.database_url)
    await db.open()
    try:
        cache = LiveItemCache(db, 10**6)
        first = asyncio.create_task(cache.current(org.id, f"github.com/{REPO}"))
        await has_begun.wait()
        his = await org.bob.start("b.py")
        second = asyncio.create_task(cache.current(org.id, his.repo))
        elsewhere = await cache.current(org.id, "github.com/acme/other")
        assert (elsewhere.index.holders, first.done(), second.done()) == ({}, False, False)

        may_go_on.set()

        assert his.id in (await second).index.holders
        assert await first is await second
    finally:
        await db.close()


async def test_a_repository_and_its_services_stay_loaded_together_though_they_do_not_fit(own_stack, new_org):
    await own_stack.run("commands", "queries", WORKREG_PICTURE_MEGABYTES="1")
    org = await new_org('services.pay = ["acme/api", "acme/web"]', on=own_stack)
    for host in (org.alice, org.dave):
        await host.declare(REPO, observed_areas=[f"{host.profile.principal}/{n}.py" for n in range(1_500)])
    await org.carol.start("a.ts", repo="acme/web")

    totals = [(await org.bob.check(REPO, ["alice/7.py"])).total for _ in range(3)]

    assert totals == [2] * 3
    assert await metric(own_stack, "workreg_picture_loads_total") == 2
    assert await metric(own_stack, "workreg_picture_bytes") < 3_000 * 800
