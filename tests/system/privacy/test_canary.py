"""Marked secrets go through every operation; then every place that could keep them is searched."""

import base64
import json

import httpx2
import pytest

from tests.support.org import MEMBERS, REPO
from workreg_contracts import operations
from workreg_workers.bus.connection import connect_once

CANARY = "zqcanary"
PATH, INTENT = "ordinary/marked.py", "an ordinary marked intent"
SECRETS = [
    {"kind": "path", "value": f"{CANARY}/.env"},
    {"kind": "path", "value": f"/{CANARY}/%2e%45nv::$DATA"},
    {"kind": "directory", "value": f"{CANARY}/.ssh"},
    {"kind": "glob", "value": f"{CANARY}/**/*.p\u0435m"},
    {"kind": "symbol", "value": f"secrets.{CANARY}#{CANARY}"},
    {"kind": "service", "value": f"{CANARY}.key"},
]
AREAS = [*SECRETS, {"kind": "path", "value": PATH}]
# A name can be guessed from its digest, so no digest may be kept as it was sent.
NAMES = [
    {"change": change, "digest": CANARY.encode().hex(), "content": CANARY.encode().hex(), "area": area}
    for change in ("added", "removed", "used")
    for area in (SECRETS[0], SECRETS[4], AREAS[-1])
]
REPO_URL = f"https://{CANARY}:{CANARY}@github.com/{REPO}.git?token={CANARY}"
ITEM_URL = f"https://{CANARY}:{CANARY}@github.com/{REPO}/pull/7?access_token={CANARY}#token={CANARY}"
REFUSED_INTENT = f"{CANARY} AKIA{'Q' * 16}"


def spellings(text):
    """As text, in hex, and in base64 at each alignment."""
    raw = text.encode()
    return [raw, raw.hex().encode(), *(base64.b64encode(bytes(n) + raw)[4:-4] for n in range(3))]


def holds(haystack, text):
    return any(spelling in haystack for spelling in spellings(text))


def mistakes(body):
    """The body made invalid in each way that an error could quote."""
    yield json.dumps(body).encode()[:-1]
    yield body | {f"{CANARY}/.env": 1}
    for field in body:
        yield body | {field: {"value": f"{CANARY}/.env"}}
    for field, value in (
        ("intent", REFUSED_INTENT),
        ("intent", f"{CANARY}\n"),
        ("note", REFUSED_INTENT),
        ("note", f"```\n{CANARY}\n```"),
        ("repo", f"https://me:{CANARY}@"),
        ("workItemUrl", f"ftp://me:{CANARY}@host"),
        ("observedAreas", [{"kind": f"{CANARY}/.env", "value": "a"}]),
        ("observedAreas", [*SECRETS, {"kind": "path", "value": "/absolute"}]),
    ):
        if field in body:
            yield body | {field: value}


@pytest.mark.parametrize("policy", ["drop", "hash_only"])
@pytest.mark.quick
async def test_no_secret_is_found_anywhere(own_stack, new_org, policy):
    await own_stack.run("commands", "queries", "relay")
    org = await new_org(
        f'policy.work_registry_sensitive_paths = "{policy}"',
        MEMBERS + 'bot = { roles = ["subscriber"] }',
        on=own_stack,
    )
    sent_by_workers, used = [], set()

    async def overhear(message):
        if not message.subject.startswith("work.cmd."):
            sent_by_workers.append(f"{message.subject} {message.headers}".encode() + message.data)

    spy, wire = await connect_once(own_stack.settings), await org.alice.wire()
    await spy.subscribe(">", cb=overhear)
    await spy.flush()

    async def send(host, op, **body):
        used.add(op)
        for mistake in mistakes(body):
            assert "error" in await host.raw(op, mistake)
            await wire.publish(
                org.alice.subject(op), mistake if isinstance(mistake, bytes) else json.dumps(mistake).encode()
            )
        reply = await host.raw(op, body)
        assert "error" not in reply
        return reply

    content = {"intent": INTENT, "workItemUrl": ITEM_URL, "declaredAreas": AREAS, "observedAreas": AREAS}
    content["names"] = NAMES
    await send(org.dave, "watch", repo=REPO_URL)
    for host in (org.alice, org.bob):
        item = (await send(host, "declare", repo=REPO_URL, idempotencyKey="k", branch="b", **content))["item"]
        await send(host, "update", itemId="k", seq=1, **content)
        await send(host, "heartbeat", itemId="k")
    await send(org.dave, "check", repo=REPO_URL, areas=AREAS, names=NAMES)
    await send(org.dave, "get", itemId=item["id"])
    await send(org.dave, "list", repo=REPO_URL, withAreas=True)
    await send(org.dave, "repos")
    await send(org.dave, "repo_overlaps", repo=REPO_URL)
    await send(org.dave, "board", repo=REPO_URL, path=PATH)
    assert "error" in await org.dave.raw("board", {"path": f"{CANARY}/.env"})
    await send(org.ci, "gate", repo=REPO_URL, branch="b")
    await send(org.alice, "ack", overlapId=(await send(org.alice, "overlaps"))["overlaps"][0]["id"])
    [overlap] = (await send(org.alice, "overlaps"))["overlaps"]
    await send(org.alice, "verdicts", verdicts=[{"overlapId": overlap["id"], "conflicts": True}])
    await send(org.dave, "report", repo=REPO_URL)
    await send(org.bob, "finish", itemId="k")
    await send(org.bot, "overlap", overlapId=(await send(org.bot, "overlap_events"))["events"][0]["subject"])
    symbols = [f"secrets.{CANARY}#{CANARY}", f"{CANARY}.go#{CANARY}", "b.go#B"]
    await send(
        org.ci,
        "index_chunk",
        repo=REPO_URL,
        uploadId=CANARY,
        chunk=0,
        uses=[{"symbol": "a.go#A", "usedBy": symbols}],
    )
    await send(org.ci, "index_commit", repo=REPO_URL, uploadId=CANARY, chunks=1)
    await send(org.ci, "branch_settings", repo=REPO_URL, exclude=[PATH])
    scope = {"paths": [f"{CANARY}/.env", f"{CANARY}/**/*.pem", PATH]}
    for op in operations.POSTING.values():
        claiming = {"scope": scope, "intent": INTENT} if op.name in ("claim", "scope_update") else {}
        named = {"releasedComment": ITEM_URL} if op.name == "release" else {}
        event = {"repo": REPO_URL, "contextId": PATH, "idempotencyKey": op.name, "agent": "a", "pr": ITEM_URL}
        await send(org.dave, op.name, **event, note=INTENT, **claiming, **named)
    await send(org.dave, "active_claims", repo=REPO_URL, scope=scope)
    await send(org.carol, "audit")
    await send(org.carol, "whoami")
    await send(org.carol, "health")
    # Postgres quotes the failing row in its error, so make a write fail there too.
    own_stack.sql("ALTER TABLE items ADD CHECK (branch <> 'fails') NOT VALID")
    assert "error" in await org.alice.raw("update", {"itemId": "k", "seq": 2, "branch": "fails", **content})

    def nats_folder():
        return b"".join(
            file.read_bytes() for file in (own_stack.folder / "nats").rglob("*") if file.is_file()
        )

    outbox = repr(own_stack.sql("SELECT o::text FROM outbox o")).encode()
    await own_stack.run("overlap", "feed", "sweeper")
    await org.settled()
    health = own_stack.command("status").stdout
    pages = [
        httpx2.get(f"{url}/metrics", trust_env=False).content for url in (await own_stack.probes()).values()
    ]
    assert any(b"workreg_requests_total{" in page for page in pages)
    await spy.flush()
    await spy.close()
    await wire.close()

    def dump(table):
        return repr(own_stack.sql(f'SELECT t::text FROM "{table}" t')).encode()

    tables = own_stack.sql("SELECT tablename FROM pg_tables WHERE schemaname = 'public'")
    private = {"database": b"".join(dump(table) for (table,) in tables), "bus": b"".join(sent_by_workers)}
    server_logs = [own_stack.folder / "nats-server.log", getattr(own_stack.postgres, "log", None)]
    public = {
        "audit": dump("audit"),
        "metrics": b"".join(pages),
        "export": own_stack.command("audit", "export", org.id).stdout.encode(),
        "outbox": outbox,
        "stream": nats_folder(),
        "logs": (own_stack.log_text() + health).encode()
        + b"".join(log.read_bytes() for log in server_logs if log),
    }
    assert used == {op.name for op in operations.ALL}
    assert all(holds(found, PATH) and holds(found, INTENT) for found in private.values())
    assert all(holds(public[place], item["id"]) for place in ("audit", "export", "outbox"))
    assert holds(public["stream"], org.id)
    assert b"request.failed" in public["logs"] and b"work.item.rejected" in private["bus"]
    assert [place for place, found in (private | public).items() if holds(found, CANARY)] == []
    assert [place for place, found in public.items() if holds(found, PATH) or holds(found, INTENT)] == []
