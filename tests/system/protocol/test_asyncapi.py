import json

import jsonschema
import pytest

from tests.conftest import ROOT
from tests.support.org import MEMBERS, REPO
from tests.support.waiting import eventually
from workreg_contracts import operations, subjects
from workreg_contracts.formats import asyncapi

DOCUMENT = json.loads((ROOT / "docs/asyncapi.json").read_text())


def follow(node):
    while "$ref" in node:
        path, node = node["$ref"].split("/")[1:], DOCUMENT
        for name in path:
            node = node[name]
    return node


def validate(body, message):
    jsonschema.validate(
        body, follow(message)["payload"] | {"components": DOCUMENT["components"]}, jsonschema.Draft7Validator
    )


def message_on(channel):
    [message] = DOCUMENT["channels"][channel]["messages"].values()
    return message


def test_the_published_document_is_the_generated_one():
    assert asyncapi.document() == DOCUMENT, "run `make generate`"


def test_line_ranges_fit_the_document():
    area = {"kind": "path", "value": "a.py", "base": "0" * 40, "lines": [[1, 2]]}

    validate({"repo": REPO, "areas": [area]}, message_on("check"))
    with pytest.raises(jsonschema.ValidationError):
        validate({"repo": REPO, "areas": [area | {"lines": [[1, "2"]]}]}, message_on("check"))


async def test_real_requests_replies_and_events_fit_the_document(new_org):
    org = await new_org(members=MEMBERS + 'bot = { roles = ["subscriber"] }')
    events, sent = [], set()

    async def keep(message):
        events.append(json.loads(message.data))

    async def send(op, host=org.alice, **body):
        validate(body, message_on(op))
        reply = await host.raw(op, body)
        success, failure = DOCUMENT["operations"][op]["reply"]["messages"]
        validate(reply, failure if "error" in reply else success)
        if "error" not in reply:
            sent.add(op)
        return reply

    wire = await org.alice.wire()
    for subject in subjects.feeds(org.id, "alice"):
        await wire.subscribe(subject, cb=keep)
    await wire.publish(org.alice.subject("finish"), b"{}")
    await eventually(lambda: events)
    areas = [{"kind": "path", "value": "a.py"}]
    await org.bob.start("a.py", agent="builder")
    await send("whoami")
    await send("health")
    await send("watch")
    await send("check", repo=REPO, areas=areas)
    await send("declare", repo=REPO, idempotencyKey="k", branch="b", declaredAreas=areas)
    await send("heartbeat", itemId="k")
    await send("update", itemId="k", seq=1, intent=None, observedAreas=areas)
    await send("get", itemId="k")
    await send("get", itemId="missing")
    await send("list", withAreas=True)
    await send("repos")
    await send("gate", repo=REPO, branch="b")
    await send("repo_overlaps", repo=REPO)
    await send("board", repo=REPO, path="a.py")
    await send("ack", overlapId=(await send("overlaps"))["overlaps"][0]["id"])
    await send("overlap", org.bot, overlapId=(await send("overlap_events", org.bot))["events"][0]["subject"])
    [overlap] = (await send("overlaps"))["overlaps"]
    await send("verdicts", verdicts=[{"overlapId": overlap["id"], "conflicts": True}])
    await send("finish", itemId="k")
    await send("report", since="2020-01-01", until="2029-01-01")
    await send("audit", org.carol)
    await send(
        "index_chunk", org.ci, repo=REPO, uploadId="u", chunk=0, uses=[{"symbol": "a.go#A", "usedBy": []}]
    )
    await send("index_commit", org.ci, repo=REPO, uploadId="u", chunks=1)
    await send("branch_settings", org.ci, repo=REPO, exclude=["wip/*"])
    for op in operations.POSTING.values():
        claiming = {"intent": "i", "scope": {"paths": ["a.py"]}} if op is operations.CLAIM else {}
        await send(op.name, repo=REPO, contextId="c", idempotencyKey=op.name, agent="a", **claiming)
        await send("active_claims")
        await send("board")
    await eventually(lambda: any(event["type"] == "overlap.ended" for event in events))
    await wire.close()

    assert sent == {op.name for op in operations.ALL}
    for event in events:
        validate(event, message_on(event["type"]))
