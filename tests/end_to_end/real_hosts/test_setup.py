"""`workreg setup`, the plugins and `doctor`, on a machine where nothing has been set up."""

import json
import re
import shutil

import pytest

from tests.conftest import ROOT
from tests.end_to_end.real_hosts import hosts
from tests.end_to_end.real_hosts.conftest import LINE
from tests.end_to_end.real_hosts.model_apis import ToolCall
from tests.support.manual import page

pytestmark = pytest.mark.slow


def collide(person, host, project):
    """Has the person change a function by hand, and returns an agent that has heard of it after its edit."""
    by_hand = project.worktree("by-hand")
    (by_hand.path / "units.py").write_text((by_hand.path / "units.py").read_text().replace(LINE, "    pass"))
    agent = person.start(host, project.worktree("padding"))
    person.run("workreg", "start", cwd=by_hand)
    agent.read("units.py")
    agent.edit("units.py", LINE, "    return pad(count)")
    assert "by-hand" in agent.hears("format_bytes")
    return agent


def hook_findings(person, app, **options):
    return [(state, detail) for state, detail in person.doctor("hooks", **options) if detail.startswith(app)]


def test_after_one_command_three_different_agents_hear_of_each_other_before_they_edit(newcomer, project):
    newcomer.run("workreg", "setup")
    first = newcomer.start(hosts.CLAUDE, project.worktree("si-units"))
    first.read("units.py")
    first.edit("units.py", LINE, "    return si(count)")

    for host, branch in ((hosts.CODEX, "padding"), (hosts.GEMINI, "colours")):
        agent = newcomer.start(host, project.worktree(branch))
        agent.read("units.py")
        assert "si-units" in agent.hears("units.py#format_bytes")
        agent.edit("units.py", LINE, f"    return {branch}(count)")
        agent.hears("will conflict")

    assert "padding" in first.hears("colours")


def test_after_a_reboot_the_first_hook_starts_the_registry_with_its_data(newcomer, project):
    newcomer.run("workreg", "setup")
    before = newcomer.start(hosts.CLAUDE, project.worktree("si-units"))
    before.read("units.py")
    before.edit("units.py", LINE, "    return si(count)")
    newcomer.run("workreg", "pause", cwd=before.folder)

    newcomer.reboot()
    after = newcomer.start(hosts.CODEX, project.worktree("padding"))
    after.edit("units.py", LINE, "    return pad(count)")

    assert "si-units" in after.hears("format_bytes")
    assert "not being checked" not in after.heard


def test_remove_leaves_no_hook_and_no_process(newcomer, project):
    def settings():
        files = (file for file in newcomer.home.rglob("*") if file.is_file())
        return {file: file.read_bytes() for file in files if ".local" not in file.parts}

    before = settings()
    assert newcomer.run("workreg", "setup").count(": installed in") == len(hosts.ALL)
    newcomer.run("workreg", "start", cwd=project)

    newcomer.run("workreg", "setup", "--remove")

    assert settings() == before
    running = newcomer.run("python", "-c", "import psutil; print(*(p.name() for p in psutil.process_iter()))")
    assert len(running.split()) == 2, running  # These are the machine's first process and this one.


def test_doctor_sees_that_codex_ran_without_trusting_the_hook(newcomer, project):
    assert "/hooks" in newcomer.run("workreg", "setup")
    assert [state for state, _ in hook_findings(newcomer, "Codex")] == ["note"]

    newcomer.start(hosts.Codex(trusts_hooks=False), project).finish()
    [(state, detail)] = hook_findings(newcomer, "Codex", status=1)
    assert (state, "/hooks" in detail) == ("problem", True)

    newcomer.start(hosts.CODEX, project).finish()
    assert [state for state, _ in hook_findings(newcomer, "Codex")] == ["ok"]


@pytest.mark.parametrize(
    ("host", "app", "commands"),
    [
        (
            hosts.CLAUDE,
            "Claude Code",
            ["plugin validate .", "plugin marketplace add ./", "plugin install workreg@workreg"],
        ),
        (hosts.CODEX, "Codex", ["plugin marketplace add ./", "plugin add workreg@workreg"]),
        (hosts.GEMINI, "Gemini CLI", ["extensions install ./plugins/gemini --consent"]),
    ],
    ids=["claude", "codex", "gemini"],
)
def test_the_plugin_brings_warnings_and_doctor_sees_it(newcomer, project, host, app, commands):
    source = newcomer.folder / "workreg"
    for folder in (".agents", ".claude-plugin", "plugins"):
        shutil.copytree(ROOT / folder, source / folder)
    newcomer.run("workreg", "setup", "--no-hooks")
    for command in commands:
        newcomer.run(host.name, *command.split(), cwd=source)

    collide(newcomer, host, project)

    [(state, detail)] = hook_findings(newcomer, app)
    assert (state, "plugin" in detail) == ("ok", True)
    newcomer.run("workreg", "setup")
    with_both = newcomer.start(host, project.worktree("both"))
    with_both.read("units.py")
    with_both.edit("units.py", LINE, "    return both(count)")
    warnings = [each for each in with_both.hears("Shared").split("workreg: ") if "Shared" in each]
    assert len(warnings) == len(set(warnings))


def test_the_documented_mcp_command_works_without_gh(alice, project):
    [command] = re.findall(r"`(claude mcp add .*?)`", page("ledger"))
    alice.run(*command.split(), cwd=project)
    alice.run("workreg", "start", "-m", "SI units", "units.py", cwd=project.worktree("by-hand"))
    agent = alice.start(hosts.CLAUDE, project)

    agent.use(ToolCall("mcp__workreg__active_claims", {"paths": ["units.py"]}))

    assert "No active claims." in agent.result and "SI units" in agent.result


def test_copilot_is_named_and_warned_when_it_runs_a_repositorys_hook_for_claude(newcomer, project):
    newcomer.run("workreg", "setup", "--no-hooks")
    newcomer.run("workreg", "hook", "install", "claude", cwd=project)
    project.commit()
    project.push()

    collide(newcomer, hosts.COPILOT, project)

    items = json.loads(newcomer.run("workreg", "ls", "--json", "--branch=padding", cwd=project))
    assert [item["agent"]["app"] for item in items] == ["Copilot CLI"]
