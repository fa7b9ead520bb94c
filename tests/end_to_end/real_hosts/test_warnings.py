"""What each real host's model is sent when its work overlaps with other work."""

import json

import pytest

from tests.end_to_end.real_hosts import hosts
from tests.end_to_end.real_hosts.conftest import LINE
from tests.end_to_end.real_hosts.model_apis import Reply, ToolCall

pytestmark = pytest.mark.slow


def items(person, clone):
    return json.loads(person.run("workreg", "ls", "--json", "--status=all", cwd=clone))


@pytest.mark.parametrize("host", hosts.ALL, ids=lambda host: host.name)
def test_two_agents_that_edit_one_function_are_both_warned(alice, project, host):
    first, second = (alice.start(host, project.worktree(name)) for name in ("si-units", "padding"))

    for agent, new in ((first, "    return si(count)"), (second, "    return pad(count)")):
        agent.read("units.py")
        agent.edit("units.py", LINE, new)

    assert "si-units" in second.hears("format_bytes")
    assert "padding" in first.hears("format_bytes")
    assert "format_seconds" not in first.heard + second.heard
    assert all(item["agent"]["id"].startswith(host.name) for item in items(alice, project))
    first.finish()


@pytest.mark.parametrize("host", [hosts.COPILOT, hosts.OPENCODE], ids=lambda host: host.name)
def test_a_subagent_is_a_child_of_its_session_and_hears_of_its_own_edit(alice, project, host):
    other = alice.start(hosts.CLAUDE, project.worktree("si-units"))
    other.read("units.py")
    other.edit("units.py", LINE, "    return si(count)")
    parent = alice.start(host, project.worktree("padding"))

    [subagent] = parent.delegate()
    subagent.edit("units.py", LINE, "    return pad(count)")

    assert "si-units" in subagent.hears("format_bytes")
    child, session = (item for item in items(alice, project) if item["branch"] == "padding")
    assert (child["parentId"], session["parentId"]) == (session["id"], None)
    subagent.answer(Reply("Done."))
    parent.await_request()
    parent.finish()


def test_copilot_is_warned_of_a_patch_as_openais_models_make_them(alice, project, monkeypatch):
    other = alice.start(hosts.CLAUDE, project.worktree("si-units"))
    other.read("units.py")
    other.edit("units.py", LINE, "    return si(count)")
    for name, value in (
        ("MODEL", "gpt-5.3-codex"),
        ("PROVIDER_TYPE", "openai"),
        ("PROVIDER_WIRE_API", "responses"),
    ):
        monkeypatch.setitem(alice.environment, f"COPILOT_{name}", value)
    # An agent that joins a checkout holds only what its own tools edit, so the patch has to be read.
    padding = project.worktree("padding")
    alice.run("workreg", "start", cwd=padding)
    agent = alice.start(hosts.COPILOT, padding)

    patch = (
        f"*** Begin Patch\n*** Update File: units.py\n@@\n-{LINE}\n+    return pad(count)\n*** End Patch\n"
    )
    agent.use(ToolCall("apply_patch", patch))

    assert "si-units" in agent.hears("Shared")


@pytest.mark.parametrize("host", hosts.ALL, ids=lambda host: host.name)
def test_an_agent_cannot_acknowledge_as_its_person(alice, project, host):
    agent = alice.start(host, project.worktree("padding"))

    agent.shell("workreg ack --yes")

    assert "acknowledging is for a person" in agent.result
