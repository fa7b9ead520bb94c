"""Changes that git merges cleanly and that break each other, through each kind of host."""

import json

import pytest

from tests.support.names import change
from tests.support.waiting import eventually
from workreg_contracts import reasons

RENAME = {"units.py": ("def format_bytes", "def format_size")}
CALLER = "import units\n\n\ndef total(count):\n    return units.format_bytes(count)\n"


def pushed(clone, branch, edits, author):
    change(clone.branch(branch, "main"), edits).commit(author=author)
    clone.push()


async def test_two_agents_hear_of_a_broken_name_before_either_commits(org, new_user, remote, project):
    hers = await new_user(org, "alice").agent(project.branch("rename")).start()
    clone = remote.clone("his").branch("report")
    his = await new_user(org, "bob").agent(clone).start()

    await hers.change("units.py", *RENAME["units.py"])
    await his.fire("before_edit", "report.py")
    change(clone, {"report.py": CALLER})
    await his.fire("after_edit", "report.py")

    for agent in (hers, his):
        heard = await agent.hears("Together they will break")
        assert "high risk" in heard
        assert '"format_bytes"' in heard and '"units.py"' in heard
        assert '"report.py' in heard
    assert "may not build together" in his.shown

    await his.change("report.py", "format_bytes", "format_seconds")

    async def has_cleared():
        return all(each.risk == "low" for each in await org.alice.overlaps())

    await eventually(has_cleared)


async def test_a_broken_name_holds_the_gate_and_a_new_default_does_not(org, new_user, remote, project):
    pushed(project, "rename", RENAME, "alice@acme.example")
    pushed(
        project, "default", {"units.py": ("format_bytes(count)", "format_bytes(count, si=False)")}, "carol"
    )
    pushed(project, "report", {"report.py": CALLER}, "bob-gh")
    ci, runner = new_user(org, "ci"), remote.clone("runner")
    await ci.run("sync", "--source=git", cwd=runner)

    held = await ci.json("gate", "--branch=report", "--conflicts-only", cwd=runner, status=1)

    [overlap] = held["overlaps"]
    assert (overlap["other"]["branch"], overlap["level"], overlap["risk"]) == ("rename", "dependency", "high")
    assert overlap["merge"] == {"conflicts": []}


async def test_check_and_the_sdk_compare_the_names_of_a_worktree(org, new_user, remote, project):
    clone = change(remote.clone("his").branch("report"), {"report.py": CALLER})

    async with org.alice.work(worktree=change(project.branch("rename"), RENAME).path) as work:
        await work.synced()
        [overlap] = (await new_user(org, "bob").json("check", cwd=clone))["overlaps"]

    [area] = [each for each in overlap["sharedAreas"] if each["reason"] == reasons.BROKEN_NAME]
    assert (area["mine"]["value"].partition("#")[0], area["theirs"]["value"]) == (
        "report.py",
        "units.py#format_bytes",
    )


@pytest.mark.parametrize(
    ("landed", "is_gone"),
    [(RENAME, True), ({"units.py": ("format_bytes(count)", "format_bytes(count, si=False)")}, False)],
)
@pytest.mark.slow
async def test_a_name_that_the_default_branch_has_taken_away_is_told(
    org, new_user, remote, project, landed, is_gone
):
    clone, bob = remote.clone("his").branch("report"), new_user(org, "bob")
    change(project, landed).commit()
    project.push()
    change(clone, {"report.py": CALLER}).git("fetch", "-q")

    reply = await bob.json("check", cwd=clone)

    gone = [{"name": "format_bytes", "usedIn": "report.py", "changedIn": "units.py"}]
    assert reply.get("goneFromDefaultBranch") == (gone if is_gone else None)
    if is_gone:
        agent = await bob.agent(clone).start()
        await agent.change("report.py", "total", "grand_total")
        await agent.hears('to "format_size" in "units.py", and this work begins to use it at "report.py:')


async def test_names_leave_as_digests_and_a_sensitive_file_gives_none(org, new_user, project):
    secret = {".aws/keys.py": "def vault_path():\n    return 1\n"}
    change(project, secret).commit()
    project.push()
    change(project.branch("work"), {"report.py": CALLER, ".aws/keys.py": ("vault_path", "vault_place")})

    sent = (await new_user(org, "alice").run("areas", "--fields", cwd=project)).out

    assert {name["area"]["value"].partition("#")[0] for name in json.loads(sent)["names"]} == {"report.py"}
    assert "format_bytes" not in sent
    assert "vault_p" not in sent
