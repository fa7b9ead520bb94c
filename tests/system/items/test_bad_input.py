"""Bad input gets an error that names its cause, changes nothing, and harms no other request."""

import asyncio
import json
import re

import pytest

from tests.conftest import cases
from tests.support.org import REPO
from tests.support.refusals import refused
from workreg import Area
from workreg_contracts import operations


def declare(**fields):
    return {"repo": REPO, "idempotencyKey": "k"} | fields


def areas(kind, values):
    return declare(declaredAreas=[{"kind": kind, "value": value} for value in values])


BAD = [
    ("declare", b"not json", 400, "not valid JSON"),
    ("declare", b'{"repo": "acme/api", ', 400, "not valid JSON"),
    ("declare", b'{"repo": "\xff\xfe"}', 400, "UTF-8"),
    ("declare", json.dumps(declare()).encode("utf-16"), 400, "UTF-16"),
    ("declare", b"[]", 400, "expected `object`"),
    ("declare", b"[" * 200_000, 400, "expected `object`"),
    ("declare", b'{"agent":' * 100_000, 400, "agent"),
    ("declare", b"", 400, "missing required field `repo`"),
    ("declare", {"repo": REPO}, 400, "idempotencyKey"),
    ("declare", declare(repo=7), 400, "repo: expected `str`"),
    ("declare", declare(colour="red"), 400, "unknown field `colour`"),
    ("declare", declare(agent={"id": "a", "model": "m"}), 400, "agent: unknown field `model`"),
    ("declare", declare(intent="a\0b"), 400, "intent: must be one line"),
    ("declare", declare(intent="two\nlines"), 400, "intent: must be one line"),
    ("declare", declare(intent="one line\n"), 400, "intent: must be one line"),
    ("declare", declare(intent="a\u2028b"), 400, "intent: must be one line"),
    ("declare", declare(intent="x" * 121), 400, "120"),
    ("declare", declare(intent="\ud800"), 400, "not valid JSON"),
    ("declare", declare(branch="\x1b[2J"), 400, "branch: must be one line"),
    ("declare", declare(idempotencyKey=""), 400, "idempotencyKey"),
    ("declare", declare(workItemUrl="javascript:alert(1)"), 400, "workItemUrl"),
    ("declare", declare(kind="claim"), 400, "kind: must be one of work, branch"),
    ("declare", declare(declaredAreas=["a.py"]), 400, "declaredAreas[0]: expected `object`"),
    ("declare", areas("symbol", ["a.go"]), 400, "path#Name"),
    ("declare", areas("path", ["ok.py", "../x"]), 400, "declaredAreas[1]: the path leads out"),
    ("declare", areas("path", map(str, range(5001))), 413, "5000 areas"),
    ("declare", areas("path", [f"{n}{'x' * 1000}" for n in range(400)]), 413, "400000 bytes"),
    ("declare", areas("path", ["x" * 1025]), 413, "1024 characters"),
    ("declare", areas("glob", [f"{n}/*" for n in range(201)]), 413, "200 globs"),
    ("declare", areas("glob", ["{a,b}" * 7]), 413, "64 expansions"),
    ("declare", areas("glob", ["{a,b}" * 70_000]), 413, "1024 characters"),
    ("heartbeat", {"itemId": "x", "seq": -1}, 400, "seq"),
    ("heartbeat", {"itemId": "x", "seq": 2**64}, 400, "seq"),
    ("heartbeat", {"itemId": "x", "seq": 1.5}, 400, "seq"),
    ("heartbeat", {"itemId": "x", "seq": "1"}, 400, "seq"),
    ("heartbeat", {"itemId": "a\0b"}, 400, "itemId"),
    ("heartbeat", {"itemId": "'; DROP TABLE items; --"}, 404, "no such item"),
    ("update", {"itemId": "x"}, 400, "seq"),
    ("update", {"itemId": "x", "seq": 1, "status": "finished"}, 400, "status: must be one of active, paused"),
    ("check", {"repo": REPO}, 400, "areas"),
    ("list", {"cursor": "nonsense"}, 400, "cursor"),
    ("list", {"cursor": "é"}, 400, "cursor"),
    ("list", {"limit": 0}, 400, "limit"),
    ("list", {"owner": "a\0"}, 400, "owner"),
    ("overlaps", {"cursor": "WyJhIiwiYiJd"}, 400, "cursor"),
    ("ack", {"overlapId": "{x}"}, 404, "no such overlap"),
    *(("declare", declare(repo=repo), 400, "repo") for repo in cases("repositories")["invalid"]),
    *(
        ("declare", declare(observedAreas=[a]), 400, "observedAreas[0]")
        for a in cases("area-pairs")["invalid"]
    ),
    *(("check", {"repo": REPO, "areas": [a]}, 400, "areas[0]") for a in cases("area-pairs")["invalid"]),
]


async def test_each_mistake_is_named_and_nothing_is_stored(org):
    for op, body, status, cause in BAD:
        message = await org.alice.raw_message(op, body)

        error = json.loads(message.data)["error"]
        assert (error["status"], cause in error["message"]) == (status, True), (error, str(body)[:100])
        assert message.headers == {
            "Nats-Service-Error": error["code"],
            "Nats-Service-Error-Code": str(status),
        }
    assert await org.alice.items(status="all") == []
    assert {entry.action for entry in await org.audit()} == {"org.applied", "credentials.issued"}


async def test_bad_heartbeats_do_not_spoil_the_others_of_their_batch(org):
    items = [await org.alice.start() for _ in range(30)]
    finished, others = await org.alice.start(), await org.bob.start()
    await org.alice.finish(finished.id)
    bad = [{"itemId": ref} for ref in ("a\0", "\\u0000", '"\\', "\U0001f600", finished.id, others.id)]
    bad.append({"itemId": items[0].id, "seq": 2**63})
    await org.alice.raw("list", {})

    replies = await asyncio.gather(
        *(
            org.alice.raw("heartbeat", body)
            for n, item in enumerate(items)
            for body in ({"itemId": item.id, "seq": 1}, bad[n % len(bad)])
        )
    )

    assert all(reply["applied"] for reply in replies[::2])
    assert [reply["error"]["status"] for reply in replies[1:14:2]] == [400, 404, 404, 404, 409, 403, 400]


async def test_a_bad_update_leaves_the_item_and_its_seq_alone(org):
    item = await org.alice.start("a.py")

    with refused(400, "invalid"):
        await org.alice.update(item.id, 1, intent="fine", observed_areas=["b.py", "/etc/hosts"])

    assert await org.alice.get(item.id) == item


@pytest.mark.parametrize("op", operations.ALL, ids=lambda op: op.name)
async def test_a_bare_publish_of_garbage_is_rejected_with_the_cause(org, op):
    wire = await org.carol.wire()
    await wire.publish(org.carol.subject(op.name), b'{"itemId": "mine", "seq": "x", "deep":' + b"[" * 100_000)
    await wire.close()

    rejected = await org.carol.hears("work.item.rejected")

    assert (rejected.op, rejected.error.status) == (op.name, 400)


async def test_text_stays_text(org):
    awkward = '\'); DROP TABLE items; -- %s %(org)s \\ {a,b} <b> $1 "é" \U0001f600'

    item = await org.alice.start(awkward, intent=awkward, branch=awkward, idempotency_key=awkward)

    assert (await org.alice.heartbeat(awkward)).applied
    assert (item.intent, item.declared_areas[0].value) == (awkward, awkward)
    assert [found.id for found in await org.bob.items(branch=awkward)] == [item.id]
    assert (await org.bob.check(REPO, [awkward])).total == 1


async def test_a_body_with_a_byte_order_mark_and_nulls_is_read(org):
    body = json.dumps(declare(branch=None, declaredAreas=None), indent=2).replace("\n", "\r\n")

    assert (await org.alice.raw("declare", body.encode("utf-8-sig")))["applied"] is True


async def test_lists_at_their_limits_are_taken_and_matched_exactly(org):
    files = [f"src/d{n % 50}/{'x' * 35}{n}.py" for n in range(5000)]
    globs = [Area("glob", f"**/*x{n}.{{py,go}}") for n in range(4900, 5100)]
    deep = "/".join("d" * 512)
    await org.alice.declare(REPO, declared_areas=files, observed_areas=[deep, *files[1:4000]])

    await org.bob.declare(REPO, declared_areas=globs, observed_areas=[deep])

    assert (await org.bob.hears("overlap.opened")).shared_area_count == 100 + 1
    assert len((await org.alice.hears("work.item.declared")).declared_areas) == 5000


async def test_a_principal_may_have_ten_thousand_live_items(org):
    first = await org.alice.start(idempotency_key="first")
    columns = [
        name
        for (name,) in org.stack.sql(
            "SELECT column_name FROM information_schema.columns WHERE table_name = 'items'"
        )
        if name not in ("id", "idempotency_key")
    ]
    org.stack.sql(
        f"INSERT INTO items (id, idempotency_key, {', '.join(columns)})"
        f" SELECT gen_random_uuid(), n::text, {', '.join(columns)} FROM items, generate_series(2, 10000) n"
        " WHERE id = %s",
        first.id,
    )

    with refused(413, "too_large", "10000 live items"):
        await org.alice.start()
    assert (await org.alice.start(idempotency_key="first")).id == first.id
    assert (await org.alice_agent.start()).status == "active"
    org.stack.expire(first.id)
    assert (await org.alice.start()).status == "active"


async def test_a_malformed_reply_subject_or_header_does_not_stop_a_worker(org):
    wire = await org.alice.wire()
    subject, inbox = org.alice.subject("list").encode(), f"inbox.{org.id}.alice.x".encode()
    for _ in range(8):  # enough to reach both workers
        await wire._send_command(b"PUB %s %s\xff 2\r\n{}\r\n" % (subject, inbox))
        await wire._send_command(b"HPUB %s %s 4 6\r\nNA\r\n{}\r\n" % (subject, inbox))
    await wire.flush()
    await wire.close()

    assert await asyncio.gather(*(org.alice.items() for _ in range(16))) == [[]] * 16


@pytest.mark.quick
async def test_a_principal_past_its_rate_is_refused_and_others_are_not(own_stack, new_org):
    await own_stack.run("queries", WORKREG_RATE_LIMIT="5")
    org = await new_org(on=own_stack)

    replies = await asyncio.gather(*(org.alice.items() for _ in range(60)), return_exceptions=True)

    refusals = [reply for reply in replies if isinstance(reply, Exception)]
    assert 0 < len(refusals) <= 50
    assert all(re.search("5 messages a second.*429 context.work.rate_limited", str(r)) for r in refusals)
    assert await org.bob.items() == []
