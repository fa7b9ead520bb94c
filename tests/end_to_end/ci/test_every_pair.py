"""The gate holds for what has merged, and for conflicts that the registry cannot see."""

import re

import pytest

from tests.support import github as fake
from tests.support.names import change
from tests.support.org import REPO

pytestmark = pytest.mark.slow

ALICE, BOB = "alice@acme.example", "bob-gh"
RENAME = {"units.py": ("def format_bytes", "def format_size")}
CALL = {"report.py": "from units import format_bytes\n\nformat_bytes(1)\n"}
LONG = "def f():\n" + "".join(f"    add({number})\n" for number in range(300))
BOTH_GATES = ((), ("--conflicts-only",))


@pytest.fixture
def ci(org, new_user):
    return new_user(org, "ci")


def push(clone, branch, edits, author=ALICE):
    clone.git("checkout", "-qB", branch, "main")
    head = change(clone, edits).commit(author=author)
    clone.push()
    return head


async def acknowledge(user, text):
    await user.run("ack", "--yes", *re.search(r"workreg ack ([\w -]+)", text)[1].split())


@pytest.mark.parametrize(
    ("first", "second", "words"),
    [
        (RENAME, CALL, '"main" renames "format_bytes"'),
        (CALL, RENAME, 'this work renames "format_bytes"'),
        ({"db/0007_a.sql": "a"}, {"db/0007_b.sql": "b"}, '"main" takes the number of "db/0007_b.sql"'),
        (RENAME, {"units.py": ("def format_bytes", "def other")}, 'will conflict with "main"'),
    ],
)
async def test_what_has_merged_holds_the_gate_until_it_is_mended(
    org, alice, ci, remote, project, first, second, words
):
    push(project, "first", first, BOB)
    push(project, "second", second)
    runner, gate = remote.clone("runner"), ("gate", "--branch=second")
    await ci.run("sync", "--source=git", cwd=runner)
    await acknowledge(alice, (await ci.run(*gate, cwd=runner, status=1)).out)
    await ci.run(*gate, cwd=runner)

    project.git("push", "-q", "origin", "first:main", ":first")

    # The runner has not fetched, and no sync has run since.
    for options in BOTH_GATES:
        assert words in (await ci.run(*gate, *options, cwd=runner, status=1)).out
    project.git("fetch", "-q")
    project.git("rebase", "-Xtheirs", "origin/main")
    project.push()
    await ci.run("sync", "--source=git", cwd=runner)
    if "conflict" in words:
        await ci.run(*gate, cwd=runner)
    else:
        assert words in (await ci.run(*gate, cwd=remote.clone("afresh"), status=1)).out


async def test_a_pull_request_stays_red_when_the_one_that_breaks_it_merges(org, new_user, remote, project):
    with fake.GitHub() as github:
        for number, (name, edits, author) in enumerate(
            [("first", RENAME, BOB), ("second", CALL, "alice-gh")], 1
        ):
            github.open_pull(name, [], head=push(project, name, edits), author=author)
            project.git("push", "-q", "origin", f"HEAD:refs/pull/{number}/head")
        ci, runner = new_user(org, "ci", **github.environment), remote.clone("runner")

        async def sync():
            await ci.run("sync", "--comment", "--conflicts-only", "--repo", fake.REPO, cwd=runner)
            return github.statuses[github.pulls[-1]["head"]["sha"]]["state"], github.comments_on(2)[0]["body"]

        state, comment = await sync()
        assert state == "failure" and "Together they will break" in comment
        await acknowledge(new_user(org, "alice"), comment)
        project.git("push", "-q", "origin", "first:main")
        github.close_pull(1, merged=True)
        state, comment = await sync()
        github.shutdown()

    assert state == "failure" and "cleared" not in comment
    assert (
        "`main` renames `format_bytes` to `format_size` in `units.py`, and this work begins to use it"
        in comment
    )


@pytest.mark.parametrize("hidden_by", ["a crowd", "a sensitive name"])
async def test_a_conflict_that_the_registry_left_out_holds_until_acknowledged(
    org, alice, ci, remote, project, hidden_by
):
    file = "routes.py" if hidden_by == "a crowd" else ".env"
    push(project, "main", {file: LONG})
    push(project, "left", {file: ("add(290)", "left()")})
    runner = remote.clone("runner")
    await ci.run("sync", "--source=git", cwd=runner)
    for number in range(55 if hidden_by == "a crowd" else 0):
        await org.dave.start(f"symbol:{file}#f", branch=f"crowd-{number}")
    push(project, "right", {file: ("add(290)", "right()")}, BOB)
    runner.git("fetch", "-q")
    await ci.run("gate", "--branch=right", cwd=runner, status=1)

    for options in BOTH_GATES:
        held = (await ci.run("gate", "--branch=left", *options, cwd=runner, status=1)).out
        assert 'on branch "right"' in held and "will conflict" in held and ".env" not in held
    await alice.run("ack", "--yes")
    await ci.run("gate", "--branch=left", cwd=runner)
    assert [
        each["branches"] for each in (await ci.json("sync", "--source=git", cwd=runner))["conflicts"]
    ] == [["left", "right"]]


async def test_an_acknowledgement_of_a_pair_that_merged_does_not_cover_its_conflict(
    org, alice, ci, remote, project
):
    push(project, "main", {"f.py": LONG})
    push(project, "one", {"f.py": ("add(1)", "one()")}, BOB)
    push(project, "two", {"f.py": ("add(99)", "two()")})
    runner, gate = remote.clone("runner"), ("gate", "--branch=two")
    await ci.run("sync", "--source=git", cwd=runner)
    await acknowledge(alice, (await ci.run(*gate, cwd=runner, status=1)).out)
    await ci.run(*gate, cwd=runner)

    push(project, "two", {"f.py": ("add(1)", "two()")})
    runner.git("fetch", "-q")

    await acknowledge(alice, (await ci.run(*gate, "--conflicts-only", cwd=runner, status=1)).out)
    await ci.run(*gate, cwd=runner)


async def test_a_gate_that_cannot_read_the_remote_exits_with_two(org, ci, remote, project):
    push(project, "one", {"one.txt": "1"}, BOB)
    push(project, "two", {"two.txt": "2"})
    runner = remote.clone("runner")
    await ci.run("sync", "--source=git", cwd=runner)
    remote.bare.path.rename(remote.folder / "away")

    for options in BOTH_GATES:
        done = await ci.run("gate", "--branch=two", *options, "--repo", REPO, cwd=runner, status=2)
        assert "could not be checked" in done.out and "the remote could not be read" in done.out
