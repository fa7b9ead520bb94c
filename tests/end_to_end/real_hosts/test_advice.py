"""What each real host's model is sent before it edits, and what becomes of a warning afterwards."""

import json
import re
import shutil
import time

import pytest

from tests.end_to_end.real_hosts import hosts
from tests.end_to_end.real_hosts.conftest import LINE
from tests.end_to_end.real_hosts.model_apis import Reply, ToolCall

pytestmark = pytest.mark.slow

BYTES = '"units.py#format_bytes"'


def on(*chosen):
    return pytest.mark.parametrize("host", chosen, ids=lambda host: host.name)


def items(person, clone):
    return json.loads(person.run("workreg", "ls", "--json", cwd=clone))


def until(condition):
    deadline = time.monotonic() + 30
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.1)


def change_format_bytes(person, project):
    """The person starts work of their own in another worktree."""
    clone = project.worktree("si-units")
    (clone.path / "units.py").write_text(
        (clone.path / "units.py").read_text().replace(LINE, "    return si()")
    )
    person.run("workreg", "start", "-m", "use SI units", cwd=clone)
    return clone


@on(*hosts.ALL)
def test_the_first_request_has_the_briefing_and_a_read_says_who_is_where(alice, project, host):
    change_format_bytes(alice, project)

    agent = alice.start(host, project.worktree("padding"))

    assert re.search(r'"si-units", intending "use SI units" in ".*": "units.py"', agent.news)
    assert agent.read("README.md") == ""
    agent.read("units.py")
    assert f"is in {BYTES}" in agent.news and "format_seconds" not in agent.news
    assert agent.shell("cat units.py") == ""
    assert [item["observedAreaCount"] for item in items(alice, project) if item["branch"] == "padding"] == [0]
    agent.finish()


@on(hosts.CLAUDE, hosts.GEMINI, hosts.COPILOT, hosts.OPENCODE)  # Codex has no other way to read.
def test_a_read_through_the_shell_counts(alice, project, host):
    change_format_bytes(alice, project)
    agent = alice.start(host, project.worktree("padding"))

    assert f"is in {BYTES}" in agent.shell("cd src && sed -n 1,5p ../units.py")


@on(*hosts.ALL)
def test_a_change_that_was_merged_first_is_told_on_read_and_on_edit(alice, project, host):
    mine = project.worktree("padding")
    (project.path / "units.py").write_text(
        (project.path / "units.py").read_text().replace(LINE, "    return si()")
    )
    project.commit()
    agent = alice.start(host, mine)

    assert f'the default branch "main" has changed {BYTES}' in agent.read("units.py")
    agent.edit("units.py", LINE, "    return pad(count)")

    agent.hears('This work will conflict with "main"')


def test_two_subagents_in_worktrees_of_their_own_are_both_warned(alice, project):
    parent = alice.start(hosts.CLAUDE, project)
    subagents = parent.delegate(2, isolation="worktree")

    for number, subagent in enumerate(subagents):
        subagent.shell("pwd")
        subagent.folder = project.path / re.search(r"\S*/worktrees/\S+", subagent.result)[0]
        subagent.read("units.py")
        subagent.edit("units.py", LINE, f"    return {number}")

    for subagent, other in zip(subagents, reversed(subagents), strict=True):
        assert f"git -C {other.folder} diff" in subagent.hears(f"Shared (high risk): {BYTES}")


def test_a_gemini_subagent_and_its_parent_are_both_warned(alice, project):
    change_format_bytes(alice, project)
    parent = alice.start(hosts.GEMINI, project.worktree("padding"))

    [subagent] = parent.delegate()
    subagent.edit("units.py", LINE, "    return pad(count)")
    subagent.hears("Shared (high risk)")
    subagent.answer(Reply(calls=[ToolCall("complete_task", {"result": {"response": "Done."}})]))

    assert f"Shared (high risk): {BYTES}" in parent.await_request()


@on(*hosts.ALL)
def test_a_warning_after_the_last_tool_reaches_the_person_or_the_next_run(alice, project, host):
    clone = project.worktree("padding")
    agent = alice.start(host, clone)
    agent.read("units.py")
    agent.edit("units.py", LINE, "    return pad(count)")
    change_format_bytes(alice, project)
    until(lambda: json.loads(alice.run("workreg", "status", "--json", cwd=agent.folder))["overlaps"])

    agent.finish()

    if host in (hosts.CLAUDE, hosts.GEMINI):  # Without a terminal, the others print no hook's message.
        assert re.search(r"workreg: high-risk overlap with .*si-units.* in .*format_bytes", agent.printed)
    assert f"Shared (high risk): {BYTES}" in alice.start(host, clone).news


@on(*hosts.ALL)
def test_a_warning_comes_back_after_compaction(alice, project, host):
    change_format_bytes(alice, project)
    clone = project.worktree("padding")
    agent = alice.start(host, clone)
    agent.read("units.py")
    agent.edit("units.py", LINE, "    return pad(count)")
    agent.hears("Shared (high risk)")
    for number in range(3):  # Some hosts keep the latest part of the conversation as it is.
        agent.shell(f"seq {1000 * number} {1000 * number + 900}")
    if host is hosts.GEMINI:  # It summarises only what came before the latest prompt.
        agent.finish()
        agent = alice.start(host, clone, "--resume=latest")
        agent.shell("true")

    agent.compact()

    agent.heard = agent.context
    agent.hears("Shared (high risk)")


@on(hosts.CLAUDE, hosts.CODEX)
def test_in_a_sandbox_the_commands_of_a_warning_work(alice, project, host):
    options = ()
    if host is hosts.CLAUDE:
        if not (shutil.which("bwrap") and shutil.which("socat")):
            pytest.skip("Claude Code's sandbox needs bubblewrap and socat")
        options = ("--settings", json.dumps({"sandbox": {"enabled": True, "failIfUnavailable": True}}))
    other = change_format_bytes(alice, project)
    agent = alice.start(host, project.worktree("padding"), *options)
    agent.shell(f"touch {other.path}/outside")
    assert not (other.path / "outside").exists()
    agent.read("units.py")
    agent.edit("units.py", LINE, "    return pad(count)")
    show, *_, state = re.findall("`([^`]+)`", agent.hears("start -m").partition("Shared")[2])

    agent.shell(show)
    assert "+    return si()" in agent.result
    agent.shell(state.replace("TEXT", "'pad the numbers'"))

    until(lambda: [each["intent"] for each in items(alice, project)] == ["pad the numbers", "use SI units"])
    program = state.partition(" start")[0]
    agent.shell(f"{program} sequence si-units padding --note 'Yours is smaller.'")
    agent.hears('Recorded: "si-units" lands before "padding"')
    agent.shell(f"{program} plan")
    assert re.search(r"si-units\W+ready.*padding\W+rework", agent.result, re.DOTALL), agent.result


@on(hosts.GEMINI, hosts.COPILOT, hosts.OPENCODE)
def test_an_agent_states_its_own_intent(alice, project, host):
    clone = project.worktree("padding")
    agent, _ = alice.start(host, clone), alice.start(hosts.CLAUDE, clone)

    agent.shell("workreg start -m 'pad the numbers'")

    def intents():
        return {item["agent"]["id"]: item["intent"] for item in items(alice, project)}

    until(lambda: intents() == {host.name: "pad the numbers", "claude": "padding"})
