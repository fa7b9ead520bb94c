"""What follows the current release's manual works with today's workers, on its client or today's."""

import json
import sys
from pathlib import Path

import pytest

import workreg
from tests.support import releases
from tests.support.manual import blocks, output_of
from tests.support.org import MEMBERS, REPO

pytestmark = pytest.mark.slow

PROGRAM = Path(__file__).with_name("every_operation.py")
LINES_ON = 'policy.work_registry_line_ranges = "on"'
CONTRACT = """
import json, typing
from workreg_contracts import events, operations, views
values = {"kind": views.ItemKind, "status": views.ItemStatus, "level": views.Level, "risk": views.Risk,
          "suggestions": views.Suggestion, "end_reason": views.EndReason}
print(json.dumps({"operations": sorted(op.name for op in operations.ALL), "events": sorted(events.EVENTS)}
                 | {name: sorted(typing.get_args(kind)) for name, kind in values.items()}))
"""


@pytest.fixture(params=["released client", "today's client"])
def client_release(request, released):
    return released if request.param == "released client" else None


@pytest.fixture
async def org(new_org):
    return await new_org(LINES_ON, MEMBERS + 'feed = { team = "payments", roles = ["subscriber"] }')


async def test_a_program_uses_every_operation_and_decodes_every_event(
    org, new_user, client_release, released
):
    def expire_when_asked(event):
        if event.type == "work.item.updated" and event.data.intent == "left to expire":
            org.stack.expire(event.data.id)

    org.bob.transport.listeners.append(expire_when_asked)
    contract = await new_user(release=released).run("-c", CONTRACT, program=sys.executable)

    done = await new_user(release=client_release).run(PROGRAM, org.folder, program=sys.executable)

    seen, expected = json.loads(done.out), json.loads(contract.out)
    assert Path(seen["package"]).is_relative_to(released.folder if client_release else workreg.__path__[0])
    assert {name: seen[name] for name in expected} == expected
    assert seen["errors"] == ["context.work.item_finished", "context.work.not_found"]
    assert {"item.declared", "overlap.acknowledged", "ledger.claim"} <= set(seen["audit"])
    assert "complaints" not in seen


async def test_the_commands_take_work_from_login_to_the_gate(org, new_user, client_release, remote):
    alice, ci, carol = (new_user(org, name, release=client_release) for name in ("alice", "ci", "carol"))
    clone = remote.clone("clone").branch("login")
    clone.commit("src/auth.py", author="alice@acme.example")
    clone.push()
    his = await org.bob.start("src/auth.py", branch="tokens", intent="rotate tokens")

    await alice.run("login", org.profile("alice"), org.profile("alice-agent"))
    await alice.run("doctor", cwd=clone)
    assert '"rotate tokens"' in (await alice.run("check", cwd=clone)).out
    await alice.run("start", "-m", "rework login", cwd=clone)
    overlap = await org.bob.hears("overlap.opened")
    assert [item["id"] for item in await alice.json("ls", cwd=clone)] == [overlap.other.item_id, his.id]
    assert [each["id"] for each in await alice.json("overlaps")] == [overlap.id]
    await alice.run("gate", cwd=clone, status=1)
    await alice.run("ack", "--yes", overlap.id)
    await alice.run("gate", cwd=clone)
    for command, status in (("pause", "paused"), ("resume", "active"), ("finish", "finished")):
        await alice.run(command, cwd=clone)
        assert (await org.bob.get(overlap.other.item_id)).status == status
    assert (await ci.json("sync", "--source=git", cwd=remote.clone("runner")))["declared"] == ["login"]
    assert "overlap.acknowledged" in (await carol.run("audit")).out


async def test_agent_comms_claims_and_releases(org, new_user, client_release):
    alice = new_user(org, "alice", release=client_release, AGENT_COMMS_LEDGER="registry")
    context = ("--repo", REPO, "--context", "login")
    await org.bob.start("src/auth.py")

    async def claims():
        return [
            each["url"]
            for each in json.loads((await alice.comms("active-claims", *context[:2], "--json")).out)
        ]

    claimed = await alice.comms("claim", *context, "--intent", "rework login", "--path", "src/**")

    assert '"Bob"' in claimed.err
    assert await claims() == [claimed.out.strip()]
    await alice.comms("release", *context)
    assert await claims() == []


async def test_a_hook_briefs_and_warns_and_its_session_is_paused(org, new_user, client_release, remote):
    await org.bob.start("src/auth.py", branch="tokens")
    alice = new_user(org, "alice", release=client_release)
    agent = await alice.agent(remote.clone("clone").branch("login")).start()

    await agent.hears("other work is in progress")
    await agent.edit("src/auth.py")

    await agent.hears('Shared (medium risk): "src/auth.py"')
    assert (await org.bob.hears("overlap.opened")).other.agent.id == "claude"
    if client_release:
        assert alice.resident().environ()["PYTHONPATH"] == client_release.environment["PYTHONPATH"]
    await agent.fire("end")
    await org.alice.hears("work.item.updated", lambda item: item.status == "paused")


async def test_the_manuals_request_over_http_declares_its_item(org, new_user, released):
    profile = json.loads(org.profile("alice-agent").read_text())
    user = new_user(URL=profile["httpUrl"], TOKEN=profile["token"], no_proxy="127.0.0.1")
    [script] = blocks((released.folder / "docs/http.md").read_text(), "sh")

    assert output_of(user, "bash", "-c", script).startswith("HTTP/1.1 201")
    assert [item.intent for item in await org.alice.items()] == ["rotate tokens hourly"]


async def test_the_manuals_message_on_the_bus_declares_its_item(org, released):
    message = blocks((released.folder / "docs/protocol.md").read_text(), "json")[0]

    reply = await org.alice.raw("declare", message.encode())

    assert reply["item"]["declaredAreas"] == json.loads(message)["declaredAreas"]


@pytest.mark.parametrize("released", [releases.FIRST, releases.CURRENT], indirect=True)
async def test_the_profiles_that_a_release_wrote_still_log_in(released_stack, released, new_org, new_user):
    org = await new_org(on=released_stack, release=released)
    alice = new_user()

    assert released_stack.command("migrate").returncode == 0
    await released_stack.run("all")
    await alice.run("login", org.profile("alice"), org.profile("alice-agent"))

    item = await org.bob.start("a.py")
    assert [each["id"] for each in await alice.json("ls", "--all")] == [item.id]
