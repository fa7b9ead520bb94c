"""A branch's target and the stack beneath it, as git alone shows them."""

import pytest

from workreg.checkout.git import long_lived
from workreg.checkout.git.checkout import Checkout
from workreg.checkout.git.repository import Repository
from workreg.checkout.git.stacks import Stack

RELEASE = "release-3.14"


def pushed(clone, name, *files, start="main", **options):
    clone.branch(name, start).commit(*files, **options)
    clone.push()


def advance(clone, name, *files):
    clone.git("checkout", "-q", name)
    clone.commit(*files)
    clone.push()


def snapshot(clone):
    return Checkout.at(clone.path).snapshot()


@pytest.fixture
def dev(remote):
    return remote.clone("dev")


@pytest.fixture
def afresh(remote):
    """Reads a branch in a clone that has no record of how it was made."""
    return lambda name: snapshot(remote.clone(f"fresh-{name}", "--branch", name))


@pytest.mark.parametrize(
    ("name", "is_target"),
    [
        *(
            (name, True)
            for name in ("main", RELEASE, "release/1.x", "3.12", "v2.x", "stable-2.9", "15-4-stable")
        ),
        *(
            (name, False)
            for name in ("release-notes", "release/1.2.3", "fix-3.14", "develop", "1234-bug", "42")
        ),
    ],
)
def test_a_release_is_known_by_its_name(dev, name, is_target):
    assert long_lived.is_target(Repository(dev.path), name) == is_target


def test_the_whole_stack_is_found_from_ancestry(dev, afresh):
    pushed(dev, "one", "1.py")
    pushed(dev, "two", "2.py", start="one")
    pushed(dev, "three", "3.py", start="two")
    pushed(dev, "sibling", "4.py", start="two")

    assert afresh("three").stack == afresh("sibling").stack == Stack("main", ("two", "one"))
    assert afresh("one").stack == Stack("main")


def test_a_stack_is_found_after_its_bases_have_moved_on_or_been_amended(dev):
    pushed(dev, "one", "1.py")
    pushed(dev, "two", "2.py", start="one")
    pushed(dev, "three", "3.py", start="two")
    advance(dev, "one", "more.py")
    dev.git("checkout", "-q", "two")
    dev.git("commit", "-q", "--amend", "-m", "Reworded")
    dev.push()
    dev.git("checkout", "-q", "three")

    assert snapshot(dev).stack == Stack("main", ("two", "one"))


def test_a_branch_that_was_rebased_off_its_base_is_built_on_nothing(dev):
    pushed(dev, "one", "1.py")
    pushed(dev, "two", "2.py", start="one")
    dev.git("rebase", "--onto", "main", "one")

    assert snapshot(dev).stack == Stack("main")


def test_a_backport_has_its_release_as_target_and_only_its_own_changes(dev, afresh):
    pushed(dev, RELEASE, "VERSION")
    advance(dev, "main", "later.py")
    pushed(dev, "fix", "src/auth.py")
    pushed(dev, "backport", "src/auth.py", start=RELEASE)
    pushed(dev, "on-top", "src/db.py", start="backport")
    advance(dev, RELEASE, "VERSION")

    backport, release = afresh("backport"), afresh(RELEASE)

    assert (backport.stack, backport.files) == (Stack(RELEASE), {"src/auth.py"})
    assert (release.stack, release.files) == (Stack(RELEASE), set())
    assert afresh("on-top").stack == Stack(RELEASE, ("backport",))
    assert afresh("fix").stack == Stack("main")


def test_where_a_release_was_just_cut_only_the_reflog_gives_a_target(dev, afresh):
    dev.branch(RELEASE).push()
    pushed(dev, "backport", "a.py", start=RELEASE)

    assert (snapshot(dev).stack.target, afresh("backport").stack.target) == (RELEASE, None)


def test_a_release_that_was_merged_back_leaves_the_target_open(dev, afresh):
    pushed(dev, RELEASE, "VERSION")
    pushed(dev, "backport", "a.py", start=RELEASE)
    advance(dev, RELEASE, "VERSION")
    advance(dev, "main", "later.py")
    pushed(dev, "merge-back", "b.py")
    dev.git("merge", "--no-edit", RELEASE)
    dev.push()
    assert afresh("merge-back").stack.target is None

    dev.git("push", "-q", "origin", "merge-back:main")
    assert afresh("backport").stack.target is None


def test_work_on_an_integration_branch_has_no_target_until_it_is_named(dev):
    pushed(dev, "develop", "a.py")
    pushed(dev, "feature", "b.py", start="develop")
    assert snapshot(dev).stack == Stack()

    dev.git("config", "workreg.longLived", "lts/* develop")
    assert snapshot(dev).stack == Stack("develop")


def test_a_clone_of_one_branch_or_a_history_by_many_gives_no_target(remote, dev):
    single = remote.clone("single", "--single-branch").branch("login")
    single.commit("a.py")
    dev.branch("fox")
    for number in range(4):
        dev.commit("a.py", author=f"{number}@acme.example")

    assert snapshot(single).stack == snapshot(dev).stack == Stack()


async def test_sessions_and_check_are_told_only_of_work_that_they_will_be_merged_with(
    org, remote, dev, alice
):
    pushed(dev, RELEASE, "VERSION")
    pushed(dev, "base", "src/auth.py")
    for branch, target in (("base", "main"), ("unrelated", "main"), ("backport", RELEASE)):
        await org.bob.start("src/auth.py", branch=branch, target=target)
    clone = remote.clone("clone").branch("top", "origin/base")

    found = await alice.json("check", "src/auth.py", cwd=clone)
    agent = await alice.agent(clone).start()
    await agent.edit("src/auth.py")
    heard = await agent.hears("this work overlaps with")
    await org.settled()

    assert [each["other"]["branch"] for each in found["overlaps"]] == ["unrelated"]
    assert [each.other.branch for each in await org.alice.overlaps()] == ["unrelated"]
    assert '"backport"' not in heard.partition("overlaps with other work")[2]


async def test_the_sdk_sends_the_stack_of_its_worktree(org, dev):
    pushed(dev, RELEASE, "VERSION")
    pushed(dev, "backport", "a.py", start=RELEASE)
    dev.branch("top")

    async with org.alice.work(worktree=dev.path) as work:
        assert await work.synced(30)
        assert (work.item.target, work.item.built_on) == (RELEASE, ("backport",))
