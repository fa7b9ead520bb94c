"""The feed of all overlaps for subscribers, and reading other people's overlaps."""

import asyncio
import json

import psycopg
import pytest

from tests.support.org import MEMBERS, REPO, Host, area
from tests.support.refusals import refused
from tests.support.waiting import eventually
from tests.support.web import http
from workreg_store.events import overlap_events
from workreg_workers.admin import access

WITH_A_BOT = MEMBERS + 'bot = { team = "payments", roles = ["subscriber"] }'
BY_TEAM = 'policy.work_registry_visibility = "team"'


@pytest.fixture
async def org(new_org):
    return await new_org(members=WITH_A_BOT)


async def a_life(org):
    """Takes one overlap from low risk to high, has it acknowledged, and ends it."""
    await org.alice.start("symbol:a.go#F", branch="login")
    his = await org.bob.start("symbol:a.go#G", branch="tokens")
    await org.settled()
    await org.bob.update(his.id, 1, declared_areas=[area("symbol:a.go#F")])
    await org.settled()
    await org.alice.ack((await org.alice.overlaps())[0].id)
    await org.bob.finish(his.id)
    await org.settled()


def story(events):
    return [(each["type"], each["data"]["risk"], each["data"]["state"]) for each in events]


LIFE = [
    ("overlap.opened", "low", "open"),
    ("overlap.updated", "high", "open"),
    ("overlap.acknowledged", "high", "open"),
    ("overlap.ended", "high", "ended"),
]


async def test_a_subscriber_hears_each_change_once_live_and_from_a_cursor(org):
    start = await org.bot.raw("overlap_events", {})

    await a_life(org)

    page = await org.bot.raw("overlap_events", {"after": start["nextCursor"]})
    assert (start["events"], story(page["events"])) == ([], LIFE)
    assert sorted(event.id for event in org.bot.heard) == sorted(event["id"] for event in page["events"])
    for event in page["events"]:
        assert {event["data"][side]["branch"] for side in ("own", "other")} == {"login", "tokens"}
        assert event["data"]["sharedAreas"][0]["mine"]["value"].startswith("a.go#")
    after = {"after": page["nextCursor"]}
    assert await org.bot.raw("overlap_events", after) == {"events": [], "nextCursor": page["nextCursor"]}
    assert story((await org.bot.raw("overlap_events", {"minRisk": "high"}))["events"]) == LIFE[1:]
    assert org.dave.heard == []


async def test_pages_follow_each_other_without_a_gap(org):
    await a_life(org)
    pages, after = [], None
    while not pages or pages[-1].get("truncated"):
        pages.append(await org.bot.raw("overlap_events", {"after": after, "limit": 3}))
        after = pages[-1]["nextCursor"]

    assert [story(page["events"]) for page in pages] == [LIFE[:3], LIFE[3:]]


async def test_it_needs_the_role_and_a_cursor_of_its_own(org):
    with refused(403, "forbidden", "role subscriber"):
        await anext(org.alice.overlap_events())
    for cursor in ("x", "1", "-1"):
        with refused(400, "invalid", "after"):
            await anext(org.bot.overlap_events(cursor))


async def test_visibility_is_decided_when_an_event_is_read(new_org):
    org = await new_org(BY_TEAM, WITH_A_BOT)
    for host, file in ((org.alice, "a.py"), (org.dave, "a.py"), (org.alice, "b.py"), (org.bob, "b.py")):
        await host.start(file)
    await org.settled()

    async def files():
        events = (await org.bot.raw("overlap_events", {}))["events"]
        return sorted(event["data"]["sharedAreas"][0]["mine"]["value"] for event in events)

    assert (await files(), len(org.bot.heard)) == (["a.py"], 1)
    await org.apply("", WITH_A_BOT)
    assert await eventually(lambda: includes(files, "b.py"))
    await org.apply('unlisted_repos = "closed"', WITH_A_BOT)
    await eventually(lambda: is_empty(files))


async def includes(read, value):
    return value in await read()


async def is_empty(read):
    return not await read()


async def test_an_event_that_commits_late_is_not_skipped(org):
    await a_life(org)
    copy = """
        INSERT INTO overlap_events (org, type, risk, sides, items, for_notifier)
        SELECT org, %s, risk, sides, items, false FROM overlap_events WHERE org = %s LIMIT 1"""

    with psycopg.connect(org.stack.database_url) as slow:
        slow.execute(copy, ["overlap.ended", org.id])
        org.stack.sql(copy, "overlap.updated", org.id)
        first = await org.bot.raw("overlap_events", {})
    second = await org.bot.raw("overlap_events", {"after": first["nextCursor"]})

    assert [[event["type"] for event in page["events"][-1:]] for page in (first, second)] == [
        ["overlap.updated"],
        ["overlap.ended"],
    ]


async def test_events_are_kept_for_a_week_and_an_older_cursor_is_refused(org):
    start = (await org.bot.raw("overlap_events", {}))["nextCursor"]
    await a_life(org)

    async def sweep_at(days, types):
        statement = """
            UPDATE overlap_events SET at = now() - make_interval(days => %s)
            WHERE org = %s AND type = ANY(%s)"""
        org.stack.sql(statement, days, org.id, types)
        async with access.connection(org.stack.settings) as conn:
            await overlap_events.forget_old(conn, 100)
        return await org.bot.raw("overlap_events", {"after": start})

    assert story((await sweep_at(7, [each[0] for each in LIFE]))["events"]) == LIFE
    error = (await sweep_at(9, ["overlap.opened"]))["error"]
    assert (error["status"], error["code"]) == (410, "context.work.cursor_expired")
    assert story((await org.bot.raw("overlap_events", {}))["events"]) == LIFE[1:]


async def test_the_sdk_follows_across_its_own_restart_and_the_workers(own_stack, new_org):
    await own_stack.run("commands", "queries", "overlap", "relay")
    org = await new_org(members=WITH_A_BOT, on=own_stack)
    async with Host(org.profile("bot")) as app:
        waiting = asyncio.ensure_future(anext(app.overlap_events()))
        await org.alice.start("a.py")
        his = await org.bob.start("a.py")
        opened = await waiting
    own_stack.stop_workers()

    async with Host(org.profile("bot")) as app:
        waiting = asyncio.ensure_future(anext(app.overlap_events(opened.cursor)))
        await own_stack.run("commands", "queries", "overlap")
        await org.bob.finish(his.id)
        ended = await waiting

    assert (opened.type, ended.type, ended.subject) == ("overlap.opened", "overlap.ended", opened.subject)


async def test_the_http_stream_resumes_from_its_last_event_id(org):
    async def read(count, **headers):
        found = []
        async with (
            http(org, "bot") as web,
            web.stream("GET", "/overlap-events/stream", headers=headers) as events,
        ):
            async for line in events.aiter_lines():
                if line.startswith("id: "):
                    last_id = line.removeprefix("id: ")
                elif line.startswith('data: {"'):
                    found.append(json.loads(line.removeprefix("data: ")))
                    if len(found) == count:
                        return story(found), last_id
        return None

    (first, last_id), _ = await asyncio.gather(read(2), a_life(org))
    rest, _ = await read(2, **{"Last-Event-ID": last_id})

    assert first + rest == LIFE
    async with http(org, "alice") as web:
        assert (await web.get("/overlap-events/stream")).status_code == 403


async def test_one_overlap_is_fetched_by_whoever_is_on_a_side_or_sees_both(new_org):
    org, elsewhere = await new_org(BY_TEAM, WITH_A_BOT), await new_org()
    for host, file in ((org.alice, "a.py"), (org.dave, "a.py"), (org.alice, "b.py"), (org.bob, "b.py")):
        await host.start(file)
    await org.settled()
    [in_the_team], [across] = await org.dave.overlaps(), await org.bob.overlaps()
    await org.dave.finish(in_the_team.item_id)

    seen = await org.bot.overlap(in_the_team.id)

    assert (seen.state, {seen.own.owner.id, seen.other.owner.id}) == ("ended", {"alice", "dave"})
    assert await org.bob.overlap(across.id) == across
    for host, overlap_id in ((org.bot, across.id), (org.bot, "none"), (elsewhere.alice, in_the_team.id)):
        with refused(404, "not_found"):
            await host.overlap(overlap_id)


async def test_a_repositorys_overlaps_come_in_pages_by_risk(org):
    for text in ("symbol:a.go#F", "symbol:a.go#F", "symbol:a.go#G", "a.go"):
        await org.alice.start(text)
    await org.settled()
    pages, cursor = [], None
    while not pages or cursor:
        pages.append(await org.bob.raw("repo_overlaps", {"repo": REPO, "limit": 4, "cursor": cursor}))
        cursor = pages[-1].get("nextCursor")

    risks = [[overlap["risk"] for overlap in page["overlaps"]] for page in pages]
    assert (risks, pages[1]["total"]) == ([["high", "medium", "medium", "medium"], ["low", "low"]], 6)
    assert len({overlap["id"] for page in pages for overlap in page["overlaps"]}) == 6
