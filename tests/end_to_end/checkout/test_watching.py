"""A checkout is read when its files change, and not while they do not."""

import asyncio
import shutil
import subprocess

import pytest
import watchfiles

from tests.support.waiting import eventually
from workreg.checkout.git import file_events
from workreg.sdk.work.watcher import CheckoutWatcher
from workreg_contracts import limits

pytestmark = pytest.mark.slow


@pytest.fixture
async def watch(monkeypatch):
    """Starts a watcher, and returns it with the git commands that it runs once it has gone quiet."""
    commands, run, started = [], subprocess.run, []

    def recorded(command, **options):
        if command[1] == "-C":
            commands.append(command)
        return run(command, **options)

    monkeypatch.setattr(subprocess, "run", recorded)

    async def follow(watcher):
        while True:
            await watcher.wait()
            await watcher.refresh()

    async def start(clone, *, quiet=True):
        watcher = CheckoutWatcher(clone.path)
        started.append((watcher, asyncio.create_task(follow(watcher))))
        loop = asyncio.get_running_loop()
        await eventually(lambda: not quiet or loop.time() + 60 < watcher._next_full_read < float("inf"))
        commands.clear()
        return watcher, commands

    yield start
    for watcher, task in started:
        task.cancel()
        watcher.close()


async def sees(watcher, *files):
    await eventually(lambda: watcher.snapshot and watcher.snapshot.files == set(files))


async def test_an_edit_costs_one_git_command_and_what_is_ignored_or_elsewhere_none(clone, watch):
    (clone.path / ".git/info/exclude").write_text("build/\n")
    clone.write("build/old.o")
    other = clone.worktree("other")
    watcher, commands = await watch(clone)

    clone.write("build/new.o")
    other.commit("b.py")
    clone.write("src/auth.py")

    await sees(watcher, "src/auth.py")
    assert {command[-1] for command in commands} == {":(top,literal)src/auth.py"}


@pytest.mark.parametrize("recursive", [False, True])
async def test_every_kind_of_change_is_seen_without_a_hook(clone, watch, monkeypatch, recursive):
    monkeypatch.setattr(file_events, "_RECURSIVE", recursive)
    side = clone.worktree("side")
    watcher, _ = await watch(side)

    side.write("new/deep/a.py")
    await sees(watcher, "new/deep/a.py")
    side.write("new/deep/b.py")
    await sees(watcher, "new/deep/a.py", "new/deep/b.py")
    (side.path / "new/deep/a.py").unlink()
    await sees(watcher, "new/deep/b.py")
    shutil.move(side.path / "new", side.path / "moved")
    await sees(watcher, "moved/deep/b.py")
    side.commit()
    await eventually(lambda: watcher.snapshot.committed)
    clone.git("update-ref", "refs/remotes/origin/main", "side")
    await sees(watcher)
    side.git("checkout", "-q", "--detach")
    await eventually(lambda: watcher.snapshot.branch is None)


async def test_a_name_that_is_not_utf8_is_seen(clone, watch):
    watcher, _ = await watch(clone)

    clone.write("caf\udce9.py")
    await sees(watcher, "caf\udce9.py")
    clone.write("caf\udce9/a.py")
    await sees(watcher, "caf\udce9.py", "caf\udce9/a.py")
    clone.write("caf\udce9/b.py")
    await sees(watcher, "caf\udce9.py", "caf\udce9/a.py", "caf\udce9/b.py")


async def test_with_no_watches_left_git_is_polled(clone, watch, monkeypatch):
    def refuse(*_, **__):
        raise OSError("OS file watch limit reached")

    monkeypatch.setattr(watchfiles, "watch", refuse)
    watcher, _ = await watch(clone, quiet=False)
    await sees(watcher)

    clone.write("a.py")

    await sees(watcher, "a.py")


async def test_a_generated_tree_is_held_as_a_folder_and_real_edits_stay_exact(org, alice, clone):
    for number in range(limits.AREAS_PER_LIST + 1):
        (clone.path / f"out/{number // 10}").mkdir(parents=True, exist_ok=True)
        (clone.path / f"out/{number // 10}/{number}.py").touch()
    clone.write("src/new.py")
    agent = await alice.agent(clone).start()

    await agent.edit("README.md")
    await agent.edit("out/0/0.py")

    async def held():
        items = [await org.bob.get(item.id) for item in await org.bob.items()]
        return {(area.kind, area.value) for item in items for area in item.observed_areas} == {
            ("directory", "out"),
            *(("path", file) for file in ("README.md", "src/new.py", "out/0/0.py")),
        }

    await eventually(held)
    await agent.hears("rolled up into 1 folder")
