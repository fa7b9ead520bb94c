"""A program that follows the current release's manual. It uses every operation and receives every event.

It takes a folder of profiles, and prints what it sent and received as JSON. Whoever runs it has to
expire the item whose intent is "left to expire".
"""

import asyncio
import json
import logging
import sys
from collections import defaultdict
from contextlib import AsyncExitStack
from pathlib import Path

import workreg
from workreg import Area, BlockingClient, Client, WorkError
from workreg_contracts import operations, reports, requests

REPO = "acme/api"
VERIFY, LOGIN = "auth/auth.go#Verify", "web/login.go#Login"
POSTS = {
    "claim": operations.CLAIM,
    "scope-update": operations.SCOPE_UPDATE,
    "release": operations.RELEASE,
    "handoff": operations.HANDOFF,
    "blocker": operations.BLOCKER,
    "review-summary": operations.REVIEW_SUMMARY,
    "merge-summary": operations.MERGE_SUMMARY,
}

seen = defaultdict(set)


class Complaints(logging.Handler):
    """The SDK only logs an event that it cannot decode."""

    def emit(self, record):
        if "NATS" in record.getMessage() or record.levelno >= logging.WARNING:
            seen["complaints"].add(record.getMessage())


class Recorder(Client):
    """Keeps its events, and notes in `seen` each operation that it sends and each value that it decodes."""

    async def request(self, op, request):
        reply = await super().request(op, request)
        seen["operations"].add(op.name)
        return reply

    async def record(self, events):
        async for event in events:
            self.heard.append(event)
            seen["events"].add(event.type)
            if event.type.startswith("overlap."):
                seen["suggestions"].update(event.data.suggestions or ())
                for field in ("level", "risk", "end_reason"):
                    seen[field].update(filter(None, [getattr(event.data, field)]))
            elif event.type.startswith("work.item.") and event.type != "work.item.rejected":
                seen["kind"].add(event.data.kind)
                seen["status"].add(event.data.status)

    async def hears(self, event_type, **fields):
        def matches(event):
            return event.type == event_type and all(getattr(event.data, k) == v for k, v in fields.items())

        try:
            async with asyncio.timeout(20):
                while not any(map(matches, self.heard)):
                    await asyncio.sleep(0.01)
        except TimeoutError:
            sys.exit(f"no {event_type} with {fields} arrived; the SDK logged {seen['complaints']}")
        return next(filter(matches, self.heard)).data


async def an_items_life(alice, bob, carol, ci):
    assert (await alice.whoami()).owner.name == "Alice"
    await carol.watch(REPO)
    symbol = [Area("symbol", VERIFY, "1" * 40, ((10, 2),))]
    hers = (await alice.declare(REPO, branch="login", agent="claude", observed_areas=symbol)).item
    assert [each.other.item_id for each in (await bob.check(REPO, symbol)).overlaps] == [hers.id]
    his = (await bob.declare(REPO, branch="tokens", observed_areas=symbol)).item
    overlap = await alice.hears("overlap.opened", item_id=hers.id, risk="high")
    assert (await alice.heartbeat(hers.id, 1)).applied
    assert (await carol.get(hers.id)).observed_areas[0].lines == ((10, 2),)
    assert [item.id for item in await carol.items(repo=REPO)] == [his.id, hers.id]
    assert [each.id for each in await bob.overlaps()] == [overlap.id]
    assert (await carol.request(operations.REPOS, requests.Repos())).repos[0].live_items == 2
    assert (await carol.request(operations.REPO_OVERLAPS, requests.RepoOverlaps(REPO))).total == 1
    assert (await bob.overlap(overlap.id)).risk == "high"
    assert (await carol.request(operations.BOARD, operations.BOARD.request())).digest
    verdicts = reports.Verdicts([reports.Verdict(overlap.id, True)])
    assert (await alice.request(operations.VERDICTS, verdicts)).recorded == 1
    settings = requests.BranchSettings(REPO, exclude=["wip/*"])
    assert list((await ci.request(operations.BRANCH_SETTINGS, settings)).exclude) == ["wip/*"]

    assert (await ci.gate(REPO, "login")).state == "unacknowledged"
    assert (await alice.ack(overlap.id)).overlap.acknowledged
    await bob.hears("overlap.acknowledged", id=overlap.id)
    assert [(await ci.gate(REPO, name)).state for name in ("login", "none")] == ["clear", "unknown"]

    await bob.update(his.id, 1, status="paused", observed_areas=["auth/other.go"])
    await alice.hears("overlap.updated", id=overlap.id, level="directory")
    await carol.hears("work.item.updated", id=his.id, status="paused")
    await bob.update(his.id, 2, observed_areas=[])
    await alice.hears("overlap.ended", id=overlap.id, end_reason="areas_gone")
    await alice.finish(hers.id, outcome="merged")
    await carol.hears("work.item.finished", id=hers.id)
    assert (await carol.report()).overlaps == 1
    return hers


async def refusals(alice, finished):
    try:
        await alice.heartbeat(finished.id)
    except WorkError as error:
        seen["errors"].add(error.code)
    await alice.publish(operations.FINISH, requests.Finish("unknown"))
    seen["errors"].add((await alice.hears("work.item.rejected", op="finish")).error.code)


async def each_level_and_ending(alice, bob, ci):
    uses = [requests.Use(VERIFY, [LOGIN])]
    assert (await ci.request(operations.INDEX_CHUNK, requests.IndexChunk(REPO, "u", 0, uses))).uses == 1
    assert (await ci.request(operations.INDEX_COMMIT, requests.IndexCommit(REPO, "u", 1))).applied
    areas = [Area("symbol", VERIFY), Area("service", "mail"), Area("glob", "docs/**")]
    hers = (await alice.declare(REPO, observed_areas=areas)).item

    caller = (await bob.declare(REPO, observed_areas=[Area("symbol", LOGIN)])).item
    await bob.hears("overlap.opened", item_id=caller.id, level="dependency")
    await bob.finish(caller.id)
    await bob.hears("overlap.ended", item_id=caller.id, end_reason="finished")

    url = "https://github.com/acme/api/pull/7"
    await alice.update(hers.id, 1, work_item_url=url)
    await ci.declare(
        REPO, kind="branch", branch="b", author="bob-gh", work_item_url=url, observed_areas=["docs/a.md"]
    )
    await bob.hears("work.item.declared", kind="branch")
    await alice.hears("overlap.opened", item_id=hers.id, level="path")

    mail = (await bob.declare("acme/web", declared_areas=[Area("service", "mail")])).item
    await bob.hears("overlap.opened", item_id=mail.id, level="service")
    await bob.update(mail.id, 1, intent="left to expire")
    await bob.hears("work.item.abandoned", id=mail.id)
    await alice.hears("overlap.ended", item_id=hers.id, end_reason="abandoned")


async def the_ledger(bob, carol):
    for event_type, op in POSTS.items():
        fields = {"intent": "write the docs"} if op is operations.CLAIM else {}
        request = op.request(repo=REPO, context_id="docs", idempotency_key=op.name, agent="codex", **fields)
        entry = (await bob.request(op, request)).entry
        await carol.hears(f"ledger.{event_type}", url=entry.url)
        if op is operations.CLAIM:
            await carol.hears("work.item.declared", kind="claim")
            standing = await carol.request(operations.ACTIVE_CLAIMS, operations.ACTIVE_CLAIMS.request(REPO))
            assert [claim.url for claim in standing.claims] == [entry.url]


async def the_feed(profile):
    async with Recorder(profile, timeout=30) as subscriber:
        page = await subscriber.request(operations.OVERLAP_EVENTS, requests.OverlapEvents())
        assert page.events[0].type == "overlap.opened"


def a_block_of_work(profile):
    with BlockingClient(profile, timeout=30) as client:
        with client.work(REPO, declared_areas=["docs/b.md"]) as work:
            assert work.checked(20).total
            assert '"Alice"' in work.advice()
            work.touch("more.py")
            assert work.synced(20)
        assert work.problem is None


async def main(folder):
    async with AsyncExitStack() as stack:
        clients = [Recorder(folder / f"{name}.json", timeout=30) for name in ("alice", "bob", "carol", "ci")]
        for client in clients:
            client.heard = []
            await stack.enter_async_context(client)
            events = await stack.enter_async_context(client.events())
            stack.callback(asyncio.create_task(client.record(events)).cancel)
        alice, bob, carol, ci = clients
        await refusals(alice, await an_items_life(alice, bob, carol, ci))
        await each_level_and_ending(alice, bob, ci)
        await the_ledger(bob, carol)
        await the_feed(folder / "feed.json")
        await asyncio.to_thread(a_block_of_work, folder / "dave.json")
        seen["audit"].update([entry.action async for entry in carol.audit()])


if __name__ == "__main__":
    logging.getLogger("workreg").setLevel(logging.DEBUG)
    logging.getLogger("workreg").addHandler(Complaints())
    asyncio.run(main(Path(sys.argv[1])))
    print(json.dumps({"package": workreg.__file__} | {name: sorted(values) for name, values in seen.items()}))
