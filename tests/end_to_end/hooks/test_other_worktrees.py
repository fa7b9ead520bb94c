"""What a session comes to follow besides the checkout in which it began, and what it stops holding."""

import json
import shutil
import subprocess

import pytest

from tests.support.git import URL, Clone
from workreg.agents.hooks.shell import effects


@pytest.mark.parametrize(
    ("command", "written", "visited"),
    [
        ("cd ../w && echo x >> src/db.py", ["w"], []),
        ("git -c a.b=c -C ../w commit -am x", ["w"], []),
        ("sed -Ei s/a/b/ ../w/src/db.py", ["w"], []),
        ("perl -pi -e s/a/b/ ../w/src/*.py", ["w"], []),
        ("cat > ../w/new.py <<EOF\nit's\nEOF", ["w"], []),
        ("cp README.md ../w/ 2>/dev/null", ["w"], []),
        ("bash -lc 'cd ../w; rm README.md'", ["w"], []),
        ("cd ../w && make format 2>&1", [], ["w"]),
        ("cp ../w/README.md .", ["clone"], []),
        ("git -C ../w diff main -- src/db.py > mine.patch", ["clone"], []),
        ("(cd ../w && git log); touch a", ["clone"], []),
        ("cd ../w; ls; cd -; git add .", ["clone"], []),
        ("cd ../w && git --no-pager log 2>&1 | head >/dev/null", [], []),
        ("cat ../w/README.md; sed -n 1p ../w/README.md; git -C ../w apply --check x", [], []),
    ],
)
def test_the_checkouts_that_a_shell_command_changes(clone, command, written, visited):
    clone.worktree("w")

    found = effects(command, str(clone.path))

    assert [found["written"], found["visited"]] == [
        [str(clone.path.with_name(name)) for name in names] for names in (written, visited)
    ]


async def run(agent, command, ends_in=None):
    subprocess.run(["sh", "-c", command], cwd=agent.folder, check=True, capture_output=True)
    agent.folder = ends_in or agent.folder
    payload = {
        "session_id": agent.session,
        "cwd": str(agent.folder),
        "hook_event_name": "PostToolUse",
        "tool_name": "Bash",
        "tool_input": {"command": command},
    }
    agent.heard += (await agent.user.run("hook", "claude", cwd=agent.folder, stdin=json.dumps(payload))).out


async def branches_of_alice(org):
    return sorted(item.branch for item in await org.bob.items(owner="alice"))


@pytest.mark.slow
@pytest.mark.parametrize(
    "command", ["cd ../w && echo x >> src/db.py && git commit -qam x", "cd ../w && truncate -s 1 src/db.py"]
)
async def test_a_shell_edit_in_another_worktree_is_warned_of(org, alice, clone, command):
    await org.bob.start("src/db.py", branch="theirs")
    clone.worktree("w")
    agent = await alice.agent(clone).start()

    await run(agent, command)

    assert "src/db.py" in await agent.hears("Shared")


@pytest.mark.slow
async def test_a_worktree_that_is_only_looked_at_or_is_taken_is_not_followed(org, alice, clone):
    free, taken = clone.worktree("free"), clone.worktree("taken")
    free.write("src/db.py")
    taken.write("web/app.ts")
    await alice.agent(taken).start()
    agent = await alice.agent(clone).start()

    await run(agent, "git -C ../free diff; cat ../free/src/db.py; echo x >> ../taken/README.md")
    await run(agent, "cd ../free && cksum src/db.py")
    await run(agent, "cd ../free && git log", ends_in=free.path)
    await agent.fire("prompt")
    await run(agent, "cd ../clone", ends_in=clone.path)
    await agent.catch_up(org)

    assert await branches_of_alice(org) == ["login", "taken"]


@pytest.mark.slow
@pytest.mark.parametrize("tool", ["edit", "shell"])
async def test_a_session_in_the_folder_of_a_bare_clone_follows_its_worktrees(org, alice, remote, tool):
    await org.bob.start("src/db.py", branch="theirs")
    top = Clone(remote.folder / "project")
    shutil.copytree(remote.bare.path, top.path / ".bare")
    (top.path / ".git").write_text("gitdir: ./.bare\n")
    top.git("remote", "set-url", "origin", URL)
    top.git("worktree", "add", "task")
    agent = await alice.agent(top).start()

    if tool == "edit":
        await agent.edit("task/src/db.py")
    else:
        await run(agent, "echo x >> task/src/db.py")

    assert "not being checked" not in await agent.hears("Shared")


@pytest.mark.slow
async def test_a_squash_finishes_the_item_of_a_session_that_stays_open(org, alice, remote):
    await org.bob.start("src/db.py", branch="theirs")
    main = remote.clone("main")
    branch = main.worktree("login")
    agent = await alice.agent(branch).start()
    await agent.edit("src/db.py")
    tip = branch.commit()
    await agent.hears("Shared")
    [item] = await org.bob.items(owner="alice")
    await alice.run("start", "--intent", tip, cwd=branch)  # This waits until the commit has been read.

    main.git("merge", "--squash", "login")
    main.commit()

    finished = await org.alice.hears("work.item.finished", lambda each: each.id == item.id)
    assert finished.outcome == "merged"
