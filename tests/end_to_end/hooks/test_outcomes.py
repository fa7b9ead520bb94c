"""What a finish says became of the work, and how the other side's agent hears of it."""

import asyncio

import psycopg
import pytest

from tests.support.waiting import eventually

pytestmark = pytest.mark.slow


async def outcome_of(org, item):
    return (await org.alice.hears("work.item.finished", lambda each: each.id == item.id)).outcome


async def overlapping_work(org, alice, new_user, remote, clone):
    """Alice's agent has committed a file, and Bob's has been warned of that."""
    hers = await alice.agent(clone).start()
    await hers.edit("src/auth.py")
    clone.commit()
    clone.push()
    his = await new_user(org, "bob").agent(remote.clone("his").branch("tokens")).start()
    await his.edit("src/auth.py")
    await his.hears("Shared")
    await hers.hears("Shared")
    [item] = await org.bob.items(owner="alice")
    return hers, his, item


@pytest.mark.parametrize(
    ("how", "session", "outcome", "words"),
    [
        ("merge", "ended", "merged", "has merged"),
        ("squash", "ended", "merged", "has merged"),
        ("merge", "live", "merged", "has merged"),
        ("close", "ended", "dropped", "has dropped"),
        ("delete", "live", "dropped", "has dropped"),
        ("squash with a conflict", "ended", None, "It is not known whether its change was merged"),
    ],
)
async def test_the_other_side_hears_once_what_became_of_a_branch(
    org, alice, new_user, remote, clone, how, session, outcome, words
):
    hers, his, item = await overlapping_work(org, alice, new_user, remote, clone)
    if session == "ended":
        await hers.fire("end")
        await org.alice.hears("work.item.updated", lambda each: each.status == "paused")
    maintainer = remote.clone("maintainer")

    if how in ("merge", "squash"):
        maintainer.git("merge", "--no-ff" if how == "merge" else "--squash", "origin/login")
    if how in ("merge", "squash", "squash with a conflict"):
        maintainer.commit("src/auth.py" if "conflict" in how else "README.md")
        maintainer.push()
    maintainer.git("push", "origin", ":login")
    clone.git("fetch", "--prune")
    if how == "delete":
        clone.git("update-ref", "refs/heads/other", "main")
        clone.git("update-ref", "-d", "refs/heads/login")
        clone.git("checkout", "-qf", "other")

    assert await outcome_of(org, item) == outcome
    await his.hears(words)
    assert ("git fetch" in his.heard) == (outcome == "merged")
    assert (await his.catch_up(org)).count('of "Alice" on "login"') == 1


async def answered_after_its_hook(org, hook):
    """Runs a hook whose check is worked out at once, but answered only when the hook has returned."""
    before = len(await org.audit("check.advised"))

    async def is_answered():
        return len(await org.audit("check.advised")) > before

    with psycopg.connect(org.stack.database_url) as db:
        db.execute("LOCK audit IN EXCLUSIVE MODE")
        await hook
        waiting = (
            "SELECT FROM pg_locks JOIN pg_database ON oid = database AND datname = current_database() "
            "WHERE relation = 'audit'::regclass AND NOT granted"
        )
        await eventually(lambda: db.execute(waiting).fetchall())
    await eventually(is_answered)
    await org.settled()


@pytest.mark.parametrize("tool", ["edit", "read"])
async def test_a_late_answer_does_not_warn_again_of_work_that_has_merged(org, alice, project, tool):
    his = await org.bob.start("README.md", "units.py", branch="si-units")
    agent = await alice.agent(project.branch("padding")).start()
    await agent.edit("README.md")
    await agent.hears("Shared")
    await agent.catch_up(org)
    await answered_after_its_hook(org, getattr(agent, tool)("units.py"))

    await org.bob.finish(his.id, outcome="merged")
    await org.settled()
    await asyncio.sleep(2)  # The agent's list of live work is read again only after this long.

    await agent.hears("has merged")
    assert "si-units" not in (await agent.catch_up(org)).partition("has merged")[2]


@pytest.mark.parametrize("how", ["carried to another branch", "stashed"])
async def test_work_that_has_only_moved_is_not_called_dropped(org, alice, clone, how):
    clone.write("README.md")
    await alice.agent(clone).start()
    [item] = await eventually(org.bob.items)

    if how == "stashed":
        clone.git("stash")
    clone.branch("other")

    assert await outcome_of(org, item) is None


@pytest.mark.parametrize("outcome", ["merged", "dropped"])
async def test_a_person_can_say_what_became_of_their_work(org, alice, clone, outcome):
    await alice.run("start", "README.md", cwd=clone)
    [item] = await org.bob.items()

    await alice.run("finish", "--outcome", outcome, cwd=clone)

    assert await outcome_of(org, item) == outcome
