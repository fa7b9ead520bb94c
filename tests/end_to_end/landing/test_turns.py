"""Each warning's line of the plan: who lands first, on one machine and across two."""

import re

import pytest

from tests.support.names import change

pytestmark = pytest.mark.slow

FIRST = "This work lands first"


async def editing(user, clone, *functions):
    agent = await user.agent(clone).start()
    for name in functions:
        await agent.change("units.py", f"'{name}'", f"'{clone.path.name}'")
    return agent


async def test_both_sides_hear_when_new_work_changes_their_order(org, alice, project):
    hub = await editing(alice, project.worktree("a-hub"), "bytes", "seconds")
    one = await editing(alice, project.worktree("one"), "bytes")
    await hub.hears(FIRST)
    await one.hears('"a-hub" lands first; rebase afterwards')

    two = await editing(alice, project.worktree("two"), "seconds")

    await two.hears(FIRST)
    await hub.hears('the order with "one" is now that "one" lands first')
    await one.hears('the order with "a-hub" is now that this work lands first')
    steps = (await alice.json("plan", cwd=project))["steps"]
    assert [step["branch"] for step in steps] == ["one", "two", "a-hub"]
    assert '"two" lands first' in (await alice.run("check", cwd=hub.folder)).out


async def test_two_machines_give_one_order_and_follow_the_one_that_is_agreed(org, new_user, remote, project):
    alice, bob = new_user(org, "alice"), new_user(org, "bob")
    hers = await editing(alice, remote.clone("hers").branch("a"), "bytes")
    his = await editing(bob, remote.clone("his").branch("b"), "bytes")
    assert FIRST not in await his.hears('"a" lands first')
    assert "workreg sequence" not in await hers.hears(FIRST)

    [command] = re.findall("`workreg (sequence b a --note) TEXT`", his.heard)
    await bob.run(*command.split(), "Mine is ready.", cwd=his.folder)

    hers.heard = his.heard = ""
    await hers.hears("Mine is ready.")
    for user, agent in ((alice, hers), (bob, his)):
        steps = (await user.json("plan", cwd=agent.folder))["steps"]
        assert [(step["branch"], step["after"]) for step in steps] == [("b", []), ("a", ["b"])]
        await agent.change("units.py", "'\n\n\ndef", "!'\n\n\ndef")
    assert '"b" lands first, as agreed' in (await alice.run("check", cwd=hers.folder)).out
    assert (await hers.catch_up(org)).count("workreg: ") == 1
    assert await his.catch_up(org) == ""


async def test_a_failure_of_try_passes_to_the_target_with_the_first_of_the_pair(org, alice, project):
    one, two = (change(project.worktree(name), {name: ""}) for name in ("one", "two"))
    one.commit()
    agent = await alice.agent(two).start()
    command = ("sh", "-c", "! ls one two")

    await alice.run("try", "--", *command, cwd=project, status=1)

    assert "make that command pass" in await agent.hears('fail with "one" merged in')
    two.commit()
    assert (await alice.json("plan", cwd=project))["batch"] == ["one"]
    project.git("merge", "--squash", "one")
    project.commit()
    await agent.hears('fail with "main" merged in')
    two.git("rebase", "main")
    assert "Make that command pass; no rebase" in (await alice.run("check", cwd=two)).out
    await agent.edit("two")
    assert not re.search("has cleared|no longer", await agent.catch_up(org))
    assert "will break" not in (await alice.run("check", cwd=two)).out
