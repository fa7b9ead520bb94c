"""Declare, heartbeat, update, finish, get and list."""

import asyncio
from datetime import timedelta

from tests.support.org import REPO, area
from tests.support.refusals import refused
from workreg_contracts import operations, requests

DECLARE = {
    "repo": "https://github.com/acme/api.git",
    "branch": "feature/login",
    "intent": "rework the login flow",
    "agent": {"id": "builder-1", "app": "editor"},
    "workItemUrl": "https://github.com/acme/api/pull/7",
    "declaredAreas": [
        {"kind": "path", "value": "internal/auth/login.go"},
        {"kind": "service", "value": "payments"},
    ],
    "idempotencyKey": "sess-01J8-declare",
}


async def test_a_declared_item_has_the_contracts_fields(org):
    reply = await org.alice_agent.raw("declare", DECLARE)

    item = reply["item"]
    times = {name: item.pop(name) for name in ("createdAt", "updatedAt", "expiresAt")}
    assert all(time.endswith("Z") for time in times.values())
    assert reply["applied"] is True
    assert item == DECLARE | {
        "id": item["id"],
        "version": 1,
        "kind": "work",
        "owner": {"id": "alice", "name": "Alice"},
        "team": "payments",
        "repo": "github.com/acme/api",
        "baseCommit": None,
        "observedAreas": [],
        "status": "active",
        "seq": 0,
        "heartbeatSeconds": 300,
        "endedAt": None,
        "parentId": None,
        "sensitiveAreasDropped": 0,
        "crowdedAreas": 0,
    }


async def test_the_same_key_and_body_give_the_same_item_however_they_race(org):
    replies = await asyncio.gather(
        *(org.alice.declare(REPO, idempotency_key="k", intent="x") for _ in range(20))
    )

    assert len({reply.item.id for reply in replies}) == 1
    assert sum(reply.applied for reply in replies) == 1
    assert len(await org.audit("item.declared")) == 1


async def test_a_key_with_another_body_is_a_conflict_but_only_for_its_principal(org):
    first = await org.alice.start("a.py", idempotency_key="k")

    with refused(409, "idempotency_conflict"):
        await org.alice.start("b.py", idempotency_key="k")
    assert (await org.alice_agent.start("b.py", idempotency_key="k")).id != first.id


async def test_a_replay_gives_the_item_as_it_now_stands(org):
    item = await org.alice.start("a.py", idempotency_key="k")
    await org.alice.finish(item.id)

    replay = await org.alice.declare("git@github.com:acme/api", idempotency_key="k", declared_areas=["a.py"])

    assert (replay.applied, replay.item.id, replay.item.status) == (False, item.id, "finished")


async def test_a_seq_that_is_not_above_the_last_changes_nothing(org):
    item = await org.alice.start()
    assert not (await org.alice.heartbeat(item.id, 0)).applied
    renewed = await org.alice.heartbeat(item.id, 5)
    before = await org.alice.get(item.id)

    stale = await org.alice.heartbeat(item.id, 5)
    update = await org.alice.update(item.id, 4, intent="late")
    finish = await org.alice.finish(item.id, 5)

    assert (renewed.applied, stale.applied, update.applied, finish.applied) == (True, False, False, False)
    assert (stale.seq, stale.expires_at) == (5, renewed.expires_at)
    assert update.item == finish.item == await org.alice.get(item.id) == before


async def test_a_heartbeat_without_seq_renews_and_leaves_the_counter(org):
    item = await org.alice.start()
    await org.alice.heartbeat(item.id, 3)

    reply = await org.alice.heartbeat(item.id)

    assert (reply.applied, reply.seq, reply.heartbeat_seconds) == (True, 3, 300)
    assert reply.expires_at > item.expires_at


async def test_each_seq_is_applied_once_among_racing_writers(org):
    item = await org.alice_agent.start()

    replies = await asyncio.gather(
        *(host.heartbeat(item.id, 1) for host in (org.alice, org.alice_agent) for _ in range(10)),
        *(host.update(item.id, 1, intent="x") for host in (org.alice, org.alice_agent) for _ in range(10)),
    )

    assert sum(reply.applied for reply in replies) == 1


async def test_crossing_batches_of_heartbeats_do_not_deadlock(org):
    items = [await org.alice.start() for _ in range(40)]

    replies = await asyncio.gather(
        *(org.alice.heartbeat(item.id) for item in items * 5),
        *(org.alice_agent.heartbeat(item.id) for item in items[::-1] * 5),
    )

    assert all(reply.applied for reply in replies)


async def test_an_update_replaces_only_what_it_names(org):
    item = await org.alice.start("plan.py", intent="first", branch="b", base_commit="abc")
    await org.alice.update(item.id, 1, observed_areas=["z.py", "a.py"])

    updated = (
        await org.alice.update(item.id, 2, observed_areas=["z.py", "./M.py", "a.py"], base_commit=None)
    ).item

    assert [a.value for a in updated.observed_areas] == ["z.py", "./M.py", "a.py"]
    assert [a.value for a in updated.declared_areas] == ["plan.py"]
    assert (updated.intent, updated.branch, updated.base_commit, updated.seq) == ("first", "b", None, 2)
    assert updated.expires_at > item.expires_at
    assert await org.alice.get(item.id) == updated


async def test_adding_one_file_to_a_large_item_writes_one_area(org):
    files = [f"src/{n}.py" for n in range(3000)]
    item = (await org.alice.declare(REPO, observed_areas=files)).item

    await org.alice.update(item.id, 1, observed_areas=[*files[:5], "new.py", *files[5:]])

    by_transaction = "SELECT count(*) FROM areas WHERE item_id = %s GROUP BY xmin::text ORDER BY 1"
    assert org.stack.sql(by_transaction, item.id) == [(1,), (3000,)]


async def test_an_update_that_changes_nothing_renews_but_sends_no_event(org):
    item = await org.alice.start("a.py", intent="same")

    reply = await org.alice.update(item.id, 1, declared_areas=["a.py"], intent="same")
    await org.settled()

    assert reply.applied and reply.item.expires_at > item.expires_at
    assert [event.type for event in org.alice.heard] == ["work.item.declared"]


async def test_a_paused_item_lives_a_day_and_a_resumed_one_a_quarter_of_an_hour(org):
    item = await org.alice.start()

    paused = (await org.alice.update(item.id, 1, status="paused")).item
    beat = await org.alice.heartbeat(item.id)
    resumed = (await org.alice.update(item.id, 2, status="active")).item

    second = timedelta(seconds=1)
    assert abs(paused.expires_at - paused.updated_at - timedelta(hours=24)) < second
    assert beat.expires_at > paused.expires_at and beat.heartbeat_seconds == 8 * 3600
    assert abs(resumed.expires_at - resumed.updated_at - timedelta(minutes=15)) < second


async def test_a_finished_item_takes_no_more_writes_whatever_their_seq(org):
    item = await org.alice.start()
    finished = await org.alice.finish(item.id, 7)

    assert (finished.applied, finished.item.status, finished.item.seq) == (True, "finished", 7)
    assert finished.item.ended_at is not None
    assert not (await org.alice.finish(item.id, 8)).applied
    for seq in (1, 9):
        with refused(409, "item_finished"):
            await org.alice.heartbeat(item.id, seq)
        with refused(409, "item_finished"):
            await org.alice.update(item.id, seq, intent="x")


async def test_only_the_owner_and_her_keys_write(org):
    item = await org.alice.start()

    assert (await org.alice_agent.heartbeat(item.id, 1)).applied
    for write in (org.dave.heartbeat(item.id, 2), org.dave.update(item.id, 2), org.dave.finish(item.id)):
        with refused(403, "forbidden"):
            await write
    assert (await org.alice.get(item.id)).seq == 1


async def test_the_idempotency_key_names_an_item_for_its_declarer_alone(org):
    item = await org.alice.start(idempotency_key="session 1")

    assert (await org.alice.heartbeat("session 1", 1)).applied
    assert (await org.alice.update("session 1", 2, intent="x")).item.id == item.id
    assert (await org.alice.start(parent_id="session 1")).parent_id == item.id
    assert (await org.bob.get(item.id)).idempotency_key is None
    with refused(404, "not_found"):
        await org.bob.get("session 1")


async def test_a_parent_must_exist_and_have_the_same_owner(org):
    parent = await org.alice.start()

    assert (await org.alice_agent.start(parent_id=parent.id)).parent_id == parent.id
    with refused(403, "forbidden", "same owner"):
        await org.bob.start(parent_id=parent.id)
    with refused(404, "not_found", "parentId"):
        await org.bob.start(parent_id="nothing")


async def test_list_filters_and_pages_newest_first(org):
    first = await org.alice.start("a.py", "b.py", branch="x")
    second = await org.bob.start(branch="y")
    elsewhere = await org.dave.start(repo="acme/web")
    done = await org.bob.start()
    await org.bob.finish(done.id)
    await org.bob.update(second.id, 1, status="paused")

    async def ids(**filters):
        return [item.id for item in await org.carol.items(**filters)]

    assert await ids() == [elsewhere.id, second.id, first.id]
    assert await ids(repo="git@github.com:Acme/API.git") == [second.id, first.id]
    assert await ids(team="payments") == [elsewhere.id, first.id]
    assert await ids(team="payments", owner="bob") == []
    assert await ids(owner="bob", status="all") == [done.id, second.id]
    assert await ids(branch="x") == [first.id]
    assert await ids(status="paused") == [second.id]
    assert await ids(status="finished") == [done.id]

    one = await org.carol.request(operations.LIST, requests.List(limit=2))
    two = await org.carol.request(operations.LIST, requests.List(limit=2, cursor=one.next_cursor))
    assert [item.id for item in one.items + two.items] == [elsewhere.id, second.id, first.id]
    assert two.next_cursor is None
    assert (two.items[0].declared_area_count, two.items[0].observed_area_count) == (2, 0)


async def test_owner_key_and_watchers_hear_of_an_items_life(org):
    await org.bob.watch("git@github.com:acme/api.git")
    await org.carol.watch()
    await org.dave.watch("acme/web")

    item = await org.alice_agent.start("a.py")
    await org.settled()
    await org.alice_agent.update(item.id, 1, observed_areas=[area("b.py")])
    await org.alice_agent.heartbeat(item.id, 2)
    await org.settled()
    await org.alice_agent.finish(item.id)
    await org.settled()

    for host in (org.alice, org.alice_agent, org.bob, org.carol):
        assert [(event.type, event.data.status) for event in host.heard] == [
            ("work.item.declared", "active"),
            ("work.item.updated", "active"),
            ("work.item.finished", "finished"),
        ]
        assert host.heard[-1].data == await host.get(item.id)
    assert org.dave.heard == org.bob_agent.heard == []


async def test_a_watch_ends_unless_it_is_renewed(org):
    reply = await org.bob.watch(REPO)
    org.stack.sql("UPDATE watches SET expires_at = now() WHERE org = %s", org.id)

    item = await org.alice.start()
    await org.settled()

    assert abs(reply.expires_at - item.created_at - timedelta(minutes=5)) < timedelta(seconds=30)
    assert org.bob.heard == []


async def test_a_host_that_only_publishes_runs_a_whole_life(org):
    host, file = org.alice_agent, [area("src/a.py")]
    await org.bob.start("src/a.py")

    await host.publish(operations.DECLARE, requests.Declare(REPO, "bare"))
    await host.publish(operations.HEARTBEAT, requests.Heartbeat("bare"))
    await host.publish(operations.UPDATE, requests.Update("bare", 1, observed_areas=file))
    await host.hears("overlap.opened")
    await host.publish(operations.FINISH, requests.Finish("bare"))

    assert (await host.hears("overlap.ended")).end_reason == "finished"
    assert (await host.hears("work.item.finished")).seq == 1
    # The heartbeat may wait for the declare on another worker until the item has finished.
    for event in host.events_of("work.item.rejected"):
        assert (event.data.op, event.data.error.code) == ("heartbeat", "context.work.item_finished")


async def test_updates_published_straight_after_their_declares_are_not_lost(org):
    for n in range(30):
        await org.alice.publish(operations.DECLARE, requests.Declare(REPO, f"k{n}"))
        await org.alice.publish(operations.UPDATE, requests.Update(f"k{n}", 1, intent="updated"))

    for n in range(30):
        await org.alice.hears("work.item.updated", lambda item, n=n: item.idempotency_key == f"k{n}")


async def test_a_bare_publish_that_fails_or_is_stale_is_rejected_to_its_sender(org):
    item = await org.alice_agent.start()
    await org.alice_agent.heartbeat(item.id, 4)

    await org.alice_agent.publish(operations.UPDATE, requests.Update(item.id, 3, intent="late"))
    await org.alice_agent.publish(operations.DECLARE, requests.Declare("no repository", "bad"))
    await org.alice_agent.publish(operations.FINISH, requests.Finish("unknown"))

    stale, invalid, missing = [
        await org.alice_agent.hears("work.item.rejected", lambda data, op=op: data.op == op)
        for op in ("update", "declare", "finish")
    ]
    assert (stale.item_id, stale.seq, stale.error) == (item.id, 3, None)
    assert (invalid.idempotency_key, invalid.error.status) == ("bad", 400)
    assert (missing.item_id, missing.error.status) == ("unknown", 404)
    assert org.alice.events_of("work.item.rejected") == []
