"""Renamed default branches, installed folders, bare roots and nested worktrees."""

import asyncio
import shutil

import pytest

from tests.support.git import Clone
from tests.support.waiting import eventually
from workreg.checkout.git.checkout import Checkout
from workreg.checkout.git.file_events import FileEvents
from workreg.checkout.git.roots import root_above
from workreg.checkout.git.typed_paths import resolve


def snapshot(clone):
    return Checkout.at(clone.path).snapshot()


def with_a_renamed_default(remote, old, new, *fetch):
    remote.bare.git("branch", "-m", old)
    clone = remote.clone("clone")
    remote.bare.git("branch", "-m", new)
    other = remote.clone("other")
    other.commit("theirs.py")
    other.push()
    clone.git("fetch", *fetch)
    return clone


@pytest.mark.parametrize("fetch", ["--prune", "--no-prune"])
@pytest.mark.parametrize(("old", "new"), [("master", "main"), ("main", "trunk")])
def test_a_renamed_default_branch_is_followed(remote, old, new, fetch):
    clone = with_a_renamed_default(remote, old, new, fetch)
    clone.branch("login", f"origin/{new}").commit("mine.py")

    found = snapshot(clone)

    assert (found.default_branch, found.files, found.notes) == (new, {"mine.py"}, ())


def test_a_new_name_that_no_branch_tracks_is_only_noted(remote):
    clone = with_a_renamed_default(remote, "master", "main")
    assert snapshot(clone).default_branch == "master"
    assert "git remote set-head origin --auto" in snapshot(clone).notes[0]

    clone.git("config", "workreg.defaultBranch", "master")
    assert snapshot(clone).notes == ()


@pytest.mark.parametrize("name", ["develop", "master"])
def test_a_branch_that_is_only_ahead_is_not_the_default_one(remote, name):
    clone = remote.clone("clone").branch(name)
    clone.commit("a.py")
    clone.push()

    assert (snapshot(clone).default_branch, snapshot(clone).notes) == ("main", ())


def test_what_is_installed_or_linked_in_is_not_work(clone, tmp_path):
    installed = ["web/node_modules/a/index.js", ".venv/lib/a.py", "env/pyvenv.cfg", "env/lib/a.py"]
    clone.commit("action/node_modules/tracked.js")
    clone.write(*installed, "target/CACHEDIR.TAG", "target/debug/a", "venv/mine.py")
    for link, target in {"node_modules": "web/node_modules", "data": tmp_path, "docs": "web"}.items():
        (clone.path / link).symlink_to(target)
    found = snapshot(clone)

    assert found.files == {"action/node_modules/tracked.js", "venv/mine.py", "docs"}
    assert Checkout.at(clone.path).reread(found, [*installed, "data"]) == found


async def test_what_is_installed_is_not_watched(clone):
    clone.write("node_modules/a/index.js", "env/pyvenv.cfg")
    changed = set()
    events = FileEvents(Checkout.at(clone.path), lambda files: changed.update(files or ()))
    try:
        await eventually(lambda: events.watching)
        clone.write("node_modules/a/index.js", "env/pyvenv.cfg", "src/db.py")
        await eventually(lambda: changed)
        await asyncio.sleep(0.3)
    finally:
        events.close()

    assert changed == {"src/db.py"}


@pytest.mark.parametrize("name", [".bare", ".git"])
def test_the_folder_of_a_bare_clone_is_no_checkout(remote, name):
    top = Clone(remote.folder / "project")
    shutil.copytree(remote.bare.path, top.path / name)
    if name == ".bare":
        (top.path / ".git").write_text("gitdir: ./.bare\n")
    top.git("worktree", "add", "task")

    roots = [root_above(str(top.path / path)) for path in ("", "notes.md", f"{name}/config", "task/src")]

    assert roots == [None, None, None, str(top.path / "task")]


def test_a_checkout_whose_git_folder_is_elsewhere_is_one(remote):
    clone = remote.clone("clone", f"--separate-git-dir={remote.folder / 'elsewhere'}")

    assert root_above(str(clone.path / "src")) == str(clone.path)


@pytest.mark.parametrize(
    ("folder", "typed", "meant"),
    [
        ("", ".claude/worktrees/w/src/db.py", "src/db.py"),
        ("", "./.claude/worktrees/w/src/new.py", "src/new.py"),
        ("", ".claude/worktrees/w/src/db.py#connect", "src/db.py#connect"),
        ("", ".claude/worktrees/w/src/*.py", "src/*.py"),
        ("web", ".claude/worktrees/w/src", "src"),
        ("web", "../.claude/worktrees/w/src/db.py", "src/db.py"),
        (".claude/worktrees/w", "../../../src/db.py", "src/db.py"),
        ("", "library/a.py", "library/a.py"),
    ],
)
def test_a_path_into_a_nested_worktree_means_the_repositorys_file(clone, monkeypatch, folder, typed, meant):
    clone.git("worktree", "add", ".claude/worktrees/w")
    Clone.init(clone.path / "library", "a.py")
    monkeypatch.chdir(clone.path / folder)

    assert [area.value for area in resolve(Checkout.at(), [typed]).areas] == [meant]
