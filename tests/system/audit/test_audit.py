"""The audit, and retention."""

import json

import psycopg
import pytest

from tests.support.org import REPO
from tests.support.refusals import refused
from tests.support.waiting import eventually
from workreg_store.items import retention
from workreg_workers.admin import access


async def test_each_thing_that_happens_is_one_entry(org):
    start = (await org.audit())[-1].cursor

    async def step(call):
        result = await call
        await org.settled()
        return result

    await step(org.bob.check(REPO, ["a.py"]))
    hers = await step(org.alice_agent.start("a.py", "b.py", ".env", idempotency_key="k"))
    await step(org.alice_agent.start("a.py", "b.py", ".env", idempotency_key="k"))
    await step(org.alice.heartbeat(hers.id, 1))
    await step(org.bob.check(REPO, ["a.py"]))
    his = await step(org.bob.start("a.py"))
    for _ in range(2):
        await step(org.bob.update(his.id, 1, observed_areas=["b.py"]))
    for _ in range(2):
        await step(org.alice.ack((await org.alice.overlaps())[0].id))
    for _ in range(2):
        await step(org.bob.finish(his.id))
    org.stack.expire(hers.id)
    await org.alice.hears("work.item.abandoned")
    await org.settled()

    entries = [entry async for entry in org.carol.audit(start)]
    assert [(entry.action, entry.actor) for entry in entries] == [
        ("item.declared", "alice-agent"),
        ("check.advised", "bob"),
        ("item.declared", "bob"),
        ("overlap.opened", None),
        ("item.updated", "bob"),
        ("overlap.updated", None),
        ("overlap.acknowledged", "alice"),
        ("item.finished", "bob"),
        ("overlap.ended", None),
        ("item.abandoned", None),
    ]
    assert {entry.repo for entry in entries} == {"github.com/acme/api"}
    assert (entries[0].detail["declaredAreaCount"], entries[0].detail["sensitiveAreasDropped"]) == (2, 1)
    assert (entries[1].detail["itemIds"], entries[1].detail["levels"]) == ([hers.id], {"path": 1})
    assert [entries[n].detail["sharedAreaCount"] for n in (3, 5)] == [1, 2]


@pytest.mark.quick
async def test_a_change_whose_entry_cannot_be_written_does_not_happen(own_stack, new_org):
    await own_stack.run("commands", "queries")
    org = await new_org(on=own_stack)
    hers = await org.alice.start("a.py", branch="login")
    await org.bob.start("a.py")
    [overlap] = (await org.alice.gate(REPO, "login")).overlaps
    await org.dave.start("a.py")

    own_stack.sql("ALTER TABLE audit ADD CHECK (false) NOT VALID")

    for call in (
        org.alice.start,
        lambda: org.alice.update(hers.id, 1, intent="new"),
        lambda: org.alice.finish(hers.id),
        lambda: org.alice.ack(overlap.id),
        lambda: org.alice.gate(REPO, "login"),
        lambda: org.carol.check(REPO, ["a.py"]),
    ):
        with refused(503, "unavailable"):
            await call()
    assert await org.alice.get(hers.id) == hers
    assert await org.alice.overlaps() == [overlap]
    assert len(await org.alice.items()) == 3


@pytest.mark.parametrize(
    "statement",
    [
        "DELETE FROM audit",
        "TRUNCATE audit",
        "UPDATE audit SET actor = 'bob'",
        "UPDATE audit SET detail = '{}'",
        "UPDATE audit SET position = NULL",
    ],
)
async def test_the_database_refuses_to_change_an_entry(org, statement):
    before = await org.audit()

    with pytest.raises(psycopg.errors.RaiseException, match="append-only"):
        org.stack.sql(statement)

    assert await org.audit() == before


async def test_a_cursor_does_not_skip_an_entry_that_commits_late(org):
    with psycopg.connect(org.stack.database_url) as slow:
        slow.execute("INSERT INTO audit (org, action, detail) VALUES (%s, 'late', '{}')", [org.id])
        await org.alice.start()
        cursor = (await org.audit("item.declared"))[0].cursor

    assert [entry.action async for entry in org.carol.audit(cursor)] == ["late"]


async def test_only_auditors_read_and_the_export_has_the_same_entries(org):
    for _ in range(3):
        await org.alice.start()
    paged, after = [], None
    while (page := await org.carol.raw("audit", {"limit": 2, "after": after}))["entries"]:
        paged, after = paged + page["entries"], page["nextCursor"]

    def export(*options):
        return list(
            map(json.loads, org.stack.command("audit", "export", org.id, *options).stdout.splitlines())
        )

    assert len(paged) == 5
    assert export() == paged
    assert export("--after", paged[2]["cursor"]) == paged[3:]
    with refused(403, "forbidden", "auditor"):
        await anext(org.alice.audit())


@pytest.mark.quick
async def test_retention_deletes_in_batches_and_never_inside_the_hot_window(own_stack, new_org):
    await own_stack.run("all")
    short, long = [await new_org(f"audit_hot_days = {days}", on=own_stack) for days in (5, 60)]
    ages = {}
    for org, days, count in ((short, 29, 1), (short, 31, 203), (long, 59, 1), (long, 61, 1)):
        for n in range(count):
            item = await org.alice.start(f"{days}-{n // 2}.py")
            ages[item.id] = org, days
    await short.settled()
    live = await short.bob.start()
    for item_id, (org, _) in ages.items():
        await org.alice.finish(item_id)
    await short.settled()
    await long.settled()
    own_stack.stop_workers()
    own_stack.sql(
        "UPDATE items SET ended_at = now() - make_interval(days => (%s::jsonb ->> id::text)::int),"
        " created_at = now() - interval '2 years'",
        json.dumps({item_id: days for item_id, (_, days) in ages.items()}),
    )

    await own_stack.run("all", KEYSTONE_CONTEXT_WORK_RETENTION_DAYS="30")
    await eventually(lambda: len(own_stack.sql("SELECT FROM items")) == 3)

    kept = {item_id for item_id, (_, days) in ages.items() if days in (29, 59)}
    assert {str(item_id) for (item_id,) in own_stack.sql("SELECT id FROM items")} == {live.id, *kept}
    assert own_stack.sql("SELECT (SELECT count(*) FROM areas), count(*) FROM overlap_sides") == [(2, 0)]
    deletions = [entry.detail for org in (short, long) for entry in await org.audit("retention.deleted")]
    assert sorted(item_id for detail in deletions for item_id in detail["itemIds"]) == sorted(
        ages.keys() - kept
    )
    assert max(detail["itemCount"] for detail in deletions) <= 200
    assert len(await short.audit("item.declared")) == 205


@pytest.mark.parametrize(("days", "kept"), [(399, 1), (401, 0)])
async def test_an_abandoned_item_is_kept_as_long_as_a_finished_one(org, days, kept):
    item = await org.alice.start("a.py")
    org.stack.expire(item.id)
    await org.alice.hears("work.item.abandoned")
    await org.settled()
    org.stack.sql(
        "UPDATE items SET ended_at = now() - make_interval(days => %s) WHERE id = %s", days, item.id
    )
    async with access.connection(org.stack.settings) as conn:
        await retention.delete_batch(conn, days=400, limit=100)
    assert len(await org.alice.items(status="abandoned")) == kept
