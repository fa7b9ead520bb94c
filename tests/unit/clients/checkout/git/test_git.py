"""What git says of a checkout, in each state that one can be in."""

import os

import pytest

from tests.support.git import URL, Clone
from workreg import GitError
from workreg.checkout.git import forks
from workreg.checkout.git.checkout import Checkout
from workreg.checkout.git.file_areas import file_areas
from workreg.checkout.git.repository import Repository
from workreg.findings.sides import Side
from workreg_contracts.areas import parse


def snapshot(clone):
    return Checkout.at(getattr(clone, "path", clone)).snapshot()


def files(clone):
    return sorted(snapshot(clone).files)


def test_every_kind_of_change_counts_and_the_default_branchs_do_not(remote):
    other, clone = remote.clone("other"), remote.clone("clone").branch("login")
    base = clone.git("rev-parse", "HEAD")
    clone.git("mv", "src/db.py", "src/store.py")
    clone.commit("committed.py", ".gitignore")
    other.commit("theirs.py")
    other.push()
    clone.git("fetch", "-q")
    (clone.path / ".git/info/exclude").write_text("*.log")
    clone.write("staged.py", "new/deep/untracked.py", "README.md", "ignored.log")
    clone.git("add", "staged.py")
    clone.git("mv", "web/app.ts", "web/main.ts")
    (clone.path / "src/auth.py").unlink()

    found = snapshot(clone)

    assert (found.repo, found.branch, found.fork.base, found.notes) == (
        "github.com/acme/api",
        "login",
        base,
        (),
    )
    assert found.files == {
        *(".gitignore", "committed.py", "src/db.py", "src/store.py"),
        *("staged.py", "web/app.ts", "web/main.ts", "README.md", "src/auth.py", "new/deep/untracked.py"),
    }
    assert Side.of_worktree(found, 0, None).gained_by(found.target).files == {"theirs.py"}


def test_on_the_default_branch_what_is_not_pushed_counts(remote):
    clone = remote.clone("clone")
    clone.commit("a.py")
    assert files(clone) == ["a.py"]

    clone.push()
    assert files(clone) == []


def test_every_way_into_a_repository_gives_one_name(remote, tmp_path):
    clone = remote.clone("clone")
    (tmp_path / "link").symlink_to(clone.path)
    clone.git("clone", "-q", clone.path, tmp_path / "copy")
    fork = remote.clone("fork")
    fork.git("remote", "set-url", "origin", "git@github.com:alice/api.git")
    fork.git("remote", "add", "upstream", "https://alice:hunter2@GitHub.com/Acme/api")
    shortened = remote.clone("shortened")
    shortened.git("config", "url.https://github.com/.insteadOf", "gh:")
    shortened.git("remote", "set-url", "origin", "gh:acme/api")

    ways = [
        clone,
        clone.worktree("side"),
        clone.path / "src",
        tmp_path / "link/src",
        tmp_path / "copy",
        fork,
        shortened,
    ]

    assert {snapshot(way).repo for way in ways} == {"github.com/acme/api"}
    assert Checkout.at(tmp_path / "link").relative(tmp_path / "link/src/new.py") == "src/new.py"
    assert Checkout.at(clone.path).relative(tmp_path / "elsewhere.py") is None


def test_a_fork_is_compared_with_its_upstream(remote, tmp_path):
    fork = remote.clone("fork")
    remote.bare.git("clone", "-q", "--bare", remote.bare.path, tmp_path / "mine.git")
    fork.git("remote", "rename", "origin", "upstream")
    fork.git("remote", "add", "origin", tmp_path / "mine.git")
    fork.commit("a.py")
    fork.push()

    assert files(fork) == ["a.py"]


def test_with_no_remote_clones_are_known_by_their_first_commit(tmp_path):
    first, unrelated = Clone.init(tmp_path / "first", "a.py"), Clone.init(tmp_path / "unrelated", "a.py")
    first.git("clone", "-q", first.path, tmp_path / "second")
    first.commit("later.py")
    first.branch("login").commit("b.py")

    assert snapshot(first).repo == snapshot(tmp_path / "second").repo != snapshot(unrelated).repo
    assert files(first) == ["b.py"]
    first.git("config", "workreg.repo", "Acme/api")
    assert snapshot(first).repo == "acme/api"


def test_with_no_commit_it_needs_a_remote_or_a_name(tmp_path):
    clone = Clone.init(tmp_path / "new")
    clone.write("staged.py", "untracked.py")
    clone.git("add", "staged.py")
    with pytest.raises(GitError, match=r"neither a remote nor a commit"):
        snapshot(clone)

    clone.git("remote", "add", "origin", URL)

    assert (snapshot(clone).branch, files(clone)) == ("main", ["staged.py", "untracked.py"])


def test_outside_a_repository_it_says_so(tmp_path):
    with pytest.raises(GitError, match="not a git repository"):
        Checkout.at(tmp_path)


@pytest.mark.parametrize("start", [(), ("base",), ("origin/base",)])
def test_a_stacked_branch_has_only_its_own_changes_even_once_its_base_moves(remote, start):
    clone = remote.clone("clone").branch("base")
    clone.commit("base.py")
    clone.push()
    clone.branch("top", *start).commit("top.py")
    clone.git("checkout", "-q", "base")
    clone.commit("more.py")
    assert files(clone) == ["base.py", "more.py"]

    clone.git("checkout", "-q", "top")

    assert (snapshot(clone).fork.target, files(clone)) == ("base", ["top.py"])


def test_a_stack_is_seen_in_a_fresh_clone_too(remote):
    author = remote.clone("author").branch("base")
    author.commit("base.py", author="alice@acme.example")
    author.push()
    author.branch("top").commit("top.py", author="bob@acme.example")
    author.push()
    author.git("checkout", "-q", "base")
    early = remote.clone("early", "--branch", "top")
    author.commit("more.py", author="alice@acme.example")
    author.push()

    assert files(early) == files(remote.clone("late", "--branch", "top")) == ["top.py"]
    assert files(remote.clone("other", "--branch", "base")) == ["base.py", "more.py"]


def test_a_backup_of_a_branch_is_not_its_base(remote):
    clone = remote.clone("clone").branch("login")
    clone.commit("first.py")
    clone.git("branch", "backup")
    clone.git("push", "-q", "origin", "backup")
    clone.commit("second.py")

    assert files(clone) == ["first.py", "second.py"]


def test_a_detached_head_has_changes_and_no_branch(remote):
    clone = remote.clone("clone")
    clone.git("checkout", "-q", "--detach")
    clone.commit("a.py")

    assert (snapshot(clone).branch, files(clone)) == (None, ["a.py"])


@pytest.mark.parametrize("how", [("rebase",), ("rebase", "--apply"), ("merge",)])
def test_a_conflict_in_progress_keeps_the_branch_and_all_of_its_files(remote, how):
    other, clone = remote.clone("other"), remote.clone("clone").branch("login")
    other.commit("src/auth.py", "theirs.py")
    other.push()
    clone.commit("src/auth.py")
    clone.commit("later.py")
    clone.git("fetch", "-q")

    clone.git(*how, "origin/main", check=False)

    assert "UU src/auth.py" in clone.git("status", "--short")
    assert (snapshot(clone).branch, files(clone)) == ("login", ["later.py", "src/auth.py"])


def test_a_shallow_clone_works_or_says_why_not(remote):
    author = remote.clone("author").branch("login")
    author.commit("a.py")
    author.push()
    of_main, of_branch = (
        remote.clone("main", "--depth=1"),
        remote.clone("login", "--depth=1", "--branch=login"),
    )
    of_main.branch("new").commit("b.py")
    of_branch.write("c.py")

    assert (files(of_main), snapshot(of_main).notes) == (["b.py"], ())
    assert files(of_branch) == ["c.py"]
    assert "git fetch --unshallow" in snapshot(of_branch).notes[0]


def test_odd_file_names_become_distinct_areas(remote):
    clone = remote.clone("clone").branch("odd")
    names = {
        "line\nbreak": "line%0Abreak",
        os.fsdecode(b"caf\xe9"): "caf%E9",
        "\\back": "%5Cback",
        " ": "%20",
        "c:/x": "c%3A/x",
        **{name: name for name in ("-rf", "a b", 'q"uote', "star*", "caf\u00e9", "#hash", "1 .M N... x")},
    }
    clone.commit(*list(names)[::2])
    clone.write(*names)

    areas = file_areas(files(clone))

    assert sorted(area.value for area in areas) == sorted(names.values())
    assert {parse(area, observed=True).kind for area in areas} == {"path"}


def test_another_checkout_inside_and_new_hook_settings_are_not_changes(remote):
    clone = remote.clone("clone")
    clone.git("worktree", "add", "-q", ".claude/worktrees/side")
    clone.write(".claude/settings.json")

    assert files(clone) == []


def test_the_index_is_neither_locked_nor_written(remote):
    clone = remote.clone("clone")
    index = clone.path / ".git/index"
    os.utime(clone.path / "README.md", (1, 1))
    clone.write("src/db.py")
    before = index.stat().st_ino, index.read_bytes()

    assert files(clone) == ["src/db.py"]

    assert (index.stat().st_ino, index.read_bytes()) == before
    clone.git("status")
    assert index.read_bytes() != before[1], "git had reason to write the index"


def test_a_git_hooks_environment_does_not_lead_to_another_repository(remote, monkeypatch):
    first, second = remote.clone("first"), remote.clone("second").branch("login")
    monkeypatch.setenv("GIT_DIR", str(first.path / ".git"))

    assert snapshot(second).branch == "login"


@pytest.mark.parametrize("how", ["--no-ff", "--squash"])
def test_a_merged_branch_has_nothing_unmerged_even_after_later_changes(remote, how):
    clone = remote.clone("clone").branch("login")
    clone.git("rm", "-q", "src/db.py")
    tip = clone.commit("src/auth.py")

    def unmerged():
        repository = Repository(clone.path)
        return repository.changed_files(forks.find(repository, "login", tip).base, tip)

    clone.git("checkout", "-q", "main")
    clone.commit("README.md")
    assert unmerged() == ["src/auth.py", "src/db.py"]
    clone.git("merge", "-q", how, "login")
    clone.commit("README.md")
    clone.commit("src/auth.py")
    assert unmerged() == []


@pytest.mark.parametrize("workspace", ["gitbutler/workspace", "gitbutler/integration"])
def test_a_gitbutler_workspace_holds_all_of_its_lanes(remote, workspace):
    clone = remote.clone("clone")
    for lane in ("a", "b"):
        clone.branch(lane, "main").commit(f"{lane}.py")
        clone.push()

    clone.branch(workspace).git("merge", "--no-ff", "a")

    assert files(clone) == ["a.py", "b.py"]


def test_a_branch_keeps_the_changes_of_a_parent_that_nothing_else_reports(remote):
    clone = remote.clone("clone").branch("one")
    clone.commit("one.py")
    clone.git("worktree", "add", "-qb", "beside", remote.folder / "beside", "one")
    assert files(Clone(remote.folder / "beside")) == []

    clone.branch("two")

    assert files(clone) == ["one.py"]


async def test_areas_names_the_pushed_branch_whose_changes_it_leaves_out(remote, new_user):
    clone = remote.clone("clone").branch("one")
    clone.commit("one.py")
    clone.push()

    done = await new_user().run("areas", cwd=clone.branch("two"))

    assert "the changes of one are left out" in done.err


def test_a_submodule_that_git_is_told_to_ignore_still_counts_when_it_is_bumped(remote):
    library, clone = Clone.init(remote.folder / "library", "a.py"), remote.clone("clone")
    clone.git("submodule", "add", "-q", library.path, "library")
    clone.git("config", "-f", ".gitmodules", "submodule.library.ignore", "all")
    clone.git("config", "submodule.library.ignore", "all")
    clone.commit()
    clone.push()

    bumped = Clone(clone.branch("bump").path / "library").commit("a.py")
    assert files(clone) == ["library"]
    clone.git("update-index", "--cacheinfo", f"160000,{bumped},library")
    clone.commit("README.md")

    assert sorted(snapshot(clone).committed) == ["README.md", "library"]


@pytest.mark.parametrize("where", ["workspace", "clone/workspace"])
def test_a_jujutsu_workspace_without_git_is_refused_by_name(remote, where):
    remote.clone("clone")
    (remote.folder / where / ".jj").mkdir(parents=True)

    with pytest.raises(GitError, match="Jujutsu"):
        Checkout.at(remote.folder / where)


def test_a_bisection_keeps_the_branch_and_its_files(remote):
    clone = remote.clone("clone").branch("login")
    for file in ("a.py", "b.py", "c.py"):
        clone.commit(file)

    clone.git("bisect", "start", "HEAD", "main")

    assert (snapshot(clone).branch, files(clone)) == ("login", ["a.py", "b.py", "c.py"])
