"""The ledger in the registry."""

import asyncio
import uuid

import pytest

from tests.support.org import REPO, area
from tests.support.refusals import refused
from workreg_contracts import limits
from workreg_store.items import retention
from workreg_workers.admin import access


async def post(host, op, context="story", status=None, **fields):
    body = {"repo": REPO, "contextId": context, "agent": "codex", "idempotencyKey": uuid.uuid4().hex}
    reply = await host.raw(op, body | ({"intent": "login"} if op == "claim" else {}) | fields)
    assert reply.get("error", {}).get("status") == status, reply
    return reply.get("error") or reply


async def claim(host, *paths, **fields):
    return (await post(host, "claim", scope={"paths": paths}, **fields))["entry"]


async def active(host, kind="claims", **fields):
    return [entry["url"] for entry in (await host.raw("active_claims", {"repo": REPO} | fields))[kind]]


async def test_a_claim_is_an_item_that_overlaps_claims_and_live_work_and_answers_with_them(org):
    work = await org.dave.start("crates/login/src/lib.rs")
    await post(org.bob, "claim", "other", scope={"crates": ["Login_Core"]})
    await post(org.carol, "claim", "elsewhere", repo="acme/web", scope={"crates": ["login-core"]})
    await org.alice.start("crates/login/src/lib.rs", branch="login")

    scope = {"paths": ["crates/login/**", ".env"], "crates": ["login-core"]}
    reply = await post(org.alice_agent, "claim", scope=scope, branch="login", pr="42")

    assert [(o["other"]["owner"]["id"], o["other"]["kind"], o["risk"]) for o in reply["overlaps"]] == [
        ("dave", "work", "medium"),
        ("bob", "claim", "medium"),
    ]
    entry = reply["entry"]
    assert (entry["scope"]["paths"], entry["sensitiveAreasDropped"]) == (["crates/login/**"], 1)
    await org.dave.hears(
        "overlap.opened", lambda o: (o.item_id, o.other.item_id) == (work.id, entry["itemId"])
    )
    item = await org.bob.get(entry["itemId"])
    assert (item.kind, item.owner.id, round((item.expires_at - item.created_at).total_seconds() / 60)) == (
        "claim",
        "alice",
        240,
    )
    with refused(400, "invalid", "fixed expiry"):
        await org.alice.heartbeat(item.id)
    with refused(400, "invalid", "scope_update"):
        await org.alice.update(item.id, 9, intent="longer")


async def test_active_claims_shows_live_work_and_with_a_scope_only_what_overlaps(org):
    near, far = await claim(org.bob, "src/**"), await claim(org.bob, "web/**")
    work = [await org.dave.start("src/a.py"), await org.dave.start("src/b.py")]

    everything = await org.alice.raw("active_claims", {"repo": REPO})
    narrowed = await org.alice.raw("active_claims", {"repo": REPO, "scope": {"paths": ["src/a.py"]}})

    for reply, claims, items in ((everything, [near, far], work), (narrowed, [near], work[:1])):
        assert [each["url"] for each in reply["claims"]] == [each["url"] for each in claims]
        assert [each["id"] for each in reply["work"]] == [each.id for each in items]
    await org.bob.finish(near["itemId"])
    assert await active(org.alice) == [far["url"]]


async def test_each_event_is_posted_audited_and_sent_once(org):
    await org.bob.watch(REPO)
    ops = ["claim", "scope_update", "blocker", "handoff", "review_summary", "release", "merge_summary"]
    for op in ops:
        replies = await asyncio.gather(*(post(org.alice, op, idempotencyKey=op, note="a") for _ in range(3)))
        assert sorted(reply["applied"] for reply in replies) == [False, False, True]
        assert len({reply["entry"]["url"] for reply in replies}) == 1
        await post(org.alice, op, idempotencyKey=op, note="b", status=409)
    await org.settled()

    types = [f"ledger.{op.replace('_', '-')}" for op in ops]
    assert [entry.action for entry in await org.audit() if entry.action.startswith("ledger.")] == types
    for host in (org.alice, org.bob):
        assert sorted(event.type for event in host.heard if event.type.startswith("ledger.")) == sorted(types)
    assert org.dave.heard == []


async def test_a_scope_update_changes_the_item_and_after_expiry_makes_a_child(org):
    first = await claim(org.alice, "a.py", purpose="review")
    second = (await post(org.alice, "scope_update", scope={"paths": ["b.py"]}))["entry"]
    assert (second["itemId"], second["intent"], second["replacesComment"]) == (
        first["itemId"],
        "login",
        first["url"],
    )
    assert await active(org.bob) == [second["url"]]

    org.stack.expire(first["itemId"])
    assert await active(org.bob) == []
    third = (await post(org.alice, "scope_update", expiresInSeconds=600))["entry"]

    child = await org.bob.get(third["itemId"])
    assert (child.parent_id, [area.value for area in child.declared_areas]) == (first["itemId"], ["b.py"])
    assert round((child.expires_at - child.created_at).total_seconds() / 60) == 10
    assert (await org.bob.get(first["itemId"])).status == "abandoned"
    await post(org.alice, "release", "another", releasedComment=first["url"])
    assert (await org.bob.get(child.id)).status == "finished"


async def test_a_scope_update_changes_only_the_lists_that_it_gives_or_clears(new_org):
    org = await new_org('[services]\npay = ["acme/api:src/**"]')
    await claim(org.alice, "src/a.py", ".env")

    for fields, paths, crates, sensitive in [
        ({"scope": {"crates": ["parser"]}}, ["src/a.py"], ["parser"], 1),
        ({"scope": {"paths": ["web/b.py"], "crates": []}}, ["web/b.py"], ["parser"], 0),
        ({"scope": {"paths": [".env"]}}, [], ["parser"], 1),
        ({"clear": ["crates"]}, [], [], 1),
        ({"scope": {"paths": ["src/a.py"], "crates": ["lexer"]}}, ["src/a.py"], ["lexer"], 0),
        ({"clear": ["paths"]}, [], ["lexer"], 0),
    ]:
        entry = (await post(org.alice, "scope_update", **fields))["entry"]

        scope, item = entry.get("scope", {}), await org.bob.get(entry["itemId"])
        assert (scope.get("paths", []), scope.get("crates", [])) == (paths, crates)
        assert sorted(area.value for area in item.declared_areas) == sorted(paths + crates)
        assert entry.get("sensitiveAreasDropped", 0) == sensitive
        in_service = await org.bob.check("acme/web", [area("service:pay")])
        assert len(in_service.overlaps) == (paths == ["src/a.py"])
    assert "clear" in (await post(org.alice, "scope_update", clear=["files"], status=400))["message"]


async def test_what_an_update_keeps_counts_towards_the_limit(org):
    await claim(org.alice, *(f"{number}.py" for number in range(limits.AREAS_PER_LIST)))

    await post(org.alice, "scope_update", scope={"crates": ["parser"]}, status=413)


async def test_only_ones_own_claims_are_released_unless_one_supersedes(org):
    hers, his = await claim(org.alice_agent, "a.py"), await claim(org.bob, "a.py")

    await post(org.dave, "release", releasedComment=hers["url"], status=403)
    assert (await post(org.dave, "merge_summary"))["closed"] == []
    assert [each["url"] for each in (await post(org.alice, "release"))["closed"]] == [hers["url"]]
    assert (await org.bob.hears("overlap.ended")).end_reason == "finished"
    taken = await claim(org.dave, "a.py", supersedes=[his["itemId"]])

    assert (taken["supersedes"], taken["supersededBecause"]) == ([his["url"]], "user direction")
    assert await active(org.alice) == [taken["url"]]
    assert (await org.audit("ledger.claim"))[-1].detail["superseded"] == [
        {"itemId": his["itemId"], "owner": "bob"}
    ]


async def test_the_next_claim_picks_up_a_handoff(org):
    hers = await claim(org.alice, "a.py")
    handoff = (await post(org.alice, "handoff", note="Tests remain.", pr="7"))["entry"]
    assert (await active(org.bob), await active(org.bob, "handoffs")) == ([hers["url"]], [handoff["url"]])

    reply = await post(org.bob, "claim", scope={"paths": ["a.py"]})

    assert (reply["entry"]["picksUp"], reply["overlaps"]) == (handoff["url"], [])
    assert [each.get("note") for each in reply["closed"]] == [None, "Tests remain."]
    assert (await active(org.bob), await active(org.bob, "handoffs")) == ([reply["entry"]["url"]], [])


async def test_a_hidden_claim_warns_but_cannot_be_read_superseded_or_picked_up(new_org):
    org = await new_org('policy.work_registry_visibility = "team"')
    await org.bob.watch(REPO)
    hers = await claim(org.alice, "a.py")
    await post(org.alice, "handoff")

    reply = await post(org.bob, "claim", scope={"paths": ["a.py"]})

    assert ([o["restricted"] for o in reply["overlaps"]], reply["closed"]) == ([True], [])
    assert await active(org.bob) == [reply["entry"]["url"]]
    assert await active(org.dave) == [hers["url"]]
    await post(org.bob, "release", supersedes=[hers["url"]], status=404)
    await org.settled()
    assert {event.data.author for event in org.bob.heard if event.type.startswith("ledger.")} == {"bob"}


async def test_what_the_registry_may_not_hold_is_refused(org):
    for status, saying, fields in [
        (413, "2000 characters", {"note": "a" * 2_001}),
        (400, "code block", {"note": "See:\n```py\nx = 1\n```"}),
        (400, "code block", {"note": "See:\n~~~\nx = 1"}),
        (400, "code block", {"note": "See:\n\n    x = 1"}),
        (400, "a diff", {"note": "--- a/x\n+++ b/x\n-a\n+b"}),
        (400, "a diff", {"note": "> @@ -1,2 +1,2 @@"}),
        (400, "control character", {"note": "a\0"}),
        (422, "note:", {"note": f"Use AKIA{'Q' * 16}"}),
        (422, "next:", {"next": f"Use AKIA{'Q' * 16}"}),
        (400, "scope[0]", {"scope": {"paths": ["/etc"]}}),
        (400, "unknown field `files`", {"scope": {"files": []}}),
        (413, "30 days", {"expiresAt": "2999-01-01T00:00:00Z"}),
        (400, "edit, review, merge", {"purpose": "chat"}),
    ]:
        assert saying in (await post(org.alice, "claim", status=status, **fields))["message"]

    assert await org.alice.items() == []
    await post(org.alice, "handoff", note="Call `verify()` next.\n\n- one\n    - two\n\n" + "a" * 1_900)


@pytest.mark.parametrize("days", [399, 401])
async def test_entries_are_deleted_with_their_items(org, days):
    await claim(org.alice, "a.py")
    await post(org.alice, "release")
    await org.settled()
    for table, column in (("items", "ended_at"), ("ledger_entries", "created_at")):
        org.stack.sql(
            f"UPDATE {table} SET {column} = now() - make_interval(days => %s) WHERE org = %s", days, org.id
        )

    async with access.connection(org.stack.settings) as conn:
        await retention.delete_batch(conn, days=400, limit=100)

    deleted = sum(entry.detail.get("entryCount", 0) for entry in await org.audit("retention.deleted"))
    [(kept,)] = org.stack.sql("SELECT count(*) FROM ledger_entries WHERE org = %s", org.id)
    assert (deleted, kept) == ((2, 0) if days > 400 else (0, 2))


@pytest.mark.parametrize("url", ["HTTPS://me:pw@a.example/t%3Ftoken=x", "https://a.example/(1)/token=x"])
async def test_a_pull_request_url_with_a_token_in_its_path_is_refused(org, url):
    error = await post(org.alice, "claim", status=422, pr=url)

    assert error["message"] == "pr: a URL's path holds a token"
