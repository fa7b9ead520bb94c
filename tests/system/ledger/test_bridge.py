from datetime import UTC, datetime, timedelta

import pytest

from tests.support import discussions as fake
from tests.support.org import MEMBERS, REPO
from tests.support.waiting import eventually
from workreg_contracts.ledger.entries import LedgerEvent, Scope
from workreg_contracts.ledger.envelope import render


def event(event_type, context, *paths, **fields):
    return render(
        LedgerEvent(type=event_type, agent="codex", context_id=context, scope=Scope(paths), **fields)
    )


@pytest.mark.quick
async def test_each_event_is_imported_once_across_replicas_restarts_and_rate_limits(
    own_stack, new_org, discussions
):
    for number in range(101):
        discussions.open_thread(f"Question {number}")
    discussions.open_thread()
    discussions.comment(event("claim", "ancient", "a.py"), at=datetime.now(UTC) - timedelta(days=40))
    for number in range(110):
        discussions.comment(event("review-summary", f"pr-{number}") if number % 10 == 0 else "Thanks!")
    discussions.comment(
        event("claim", "login", "src/**", ".env", "/bad", intent="x\n" * 99, note="```\ncode\n```")
    )
    discussions.comment(event("release", "login"), login="stranger", association="NONE")
    broken = discussions.comment("<!-- agent-coordination\ntype: claim\n-->")
    discussions.comment(event("claim", "docs", "docs/**", intent=f"AKIA{'Q' * 16}"), login="newcomer")
    discussions.troubles += [("discussions", fake.PRIMARY_LIMIT), ("comments", fake.SECONDARY_LIMIT)]
    discussions.troubles += [("comments", fake.BAD_GATEWAY), ("comments", fake.REPLY_LOST)]
    settings = {
        "WORKREG_GITHUB_URL": discussions.url,
        "WORKREG_GITHUB_TOKEN": "dummy",
        "NO_PROXY": "127.0.0.1",
    }
    settings |= {"WORKREG_BRIDGE_INTERVAL": "1s"}
    await own_stack.run("all", copies=2, **settings)
    org = await new_org(members=f'{MEMBERS}\n[bridge]\nrepos = ["{REPO}"]', on=own_stack)
    await org.bob.start("src/auth.py")

    async def claims():
        return {claim["contextId"]: claim for claim in (await org.bob.raw("active_claims", {}))["claims"]}

    async def becomes(*contexts):
        async def has_them():
            return tuple(await claims()) == contexts

        await eventually(has_them, 60)

    await becomes("login", "docs")
    other = (await org.bob.hears("overlap.opened")).other
    assert (other.owner.id, other.kind, other.intent) == ("alice", "claim", "x " * 60)
    login, docs = (await claims()).values()
    assert (login["scope"], login.get("note"), docs["author"], docs.get("intent")) == (
        {"paths": ["src/**"]},
        None,
        "github:newcomer",
        None,
    )
    assert broken["url"] in own_stack.log_text() and "bridge.throttled" in own_stack.log_text()

    own_stack.stop_workers()
    own_stack.sql("UPDATE bridged_threads SET cursor = NULL, due_at = now(), reread_at = now()")
    discussions.comment(event("merge-summary", "login"), login="bob-gh")
    await own_stack.run("all", copies=2, **settings)
    await becomes("docs")
    broken |= {"body": event("claim", "mended", "b.py"), "lastEditedAt": datetime.now(UTC).isoformat()}
    await eventually(
        lambda: own_stack.sql(
            "UPDATE bridged_threads SET reread_at = now() WHERE reread_at > now() RETURNING 1"
        )
    )
    await becomes("docs", "mended")

    assert len([entry for entry in await org.audit() if entry.action.startswith("ledger.")]) == 11 + 4
    assert not any("mutation" in query for query in discussions.asked)
