"""What `sync` and `gate` take for a branch's own work, in stacks that tools and forges have rewritten."""

import pytest

from tests.support import github as fake


@pytest.fixture
def ci(org, new_user):
    return new_user(org, "ci")


async def files_by_branch(org):
    items = [await org.carol.get(item.id) for item in await org.carol.items()]
    return {item.branch: sorted({area.file for area in item.observed_areas}) for item in items}


async def test_ghstack_is_set_neither_against_its_copies_nor_against_its_stack(org, remote, ci):
    dev = remote.clone("dev").branch("work")
    for number, files in enumerate([("src/db.py", "one.py"), ("src/db.py",)], start=1):
        dev.commit(*files)
        base = dev.git("commit-tree", "-p", "main", "-m", f"Base {number}", "HEAD~^{tree}")
        head = dev.git("commit-tree", "-p", base, "-m", "Update", "HEAD^{tree}")
        for role, commit in {"base": base, "head": head, "orig": "HEAD"}.items():
            dev.git("push", "origin", f"{commit}:refs/heads/gh/t/{number}/{role}")
    runner = remote.clone("runner")

    await ci.run("sync", "--source=git", cwd=runner)

    assert await files_by_branch(org) == {
        "gh/t/1/head": ["one.py", "src/db.py"],
        "gh/t/2/head": ["src/db.py"],
    }
    for branch in ("gh/t/1/orig", "gh/t/2/base", "gh/t/1/head", "gh/t/2/head"):
        await ci.run("gate", "--branch", branch, cwd=runner)

    dev.branch("other", "main").commit("src/db.py")
    dev.push()
    await ci.run("sync", "--source=git", cwd=runner)
    await ci.run("gate", "--branch", "gh/t/1/head", cwd=runner, status=1)


@pytest.mark.parametrize("source", ["git", "github"])
async def test_a_child_is_synced_without_its_squashed_parent(org, remote, new_user, source):
    dev = remote.clone("dev").branch("parent")
    dev.commit("src/db.py")
    dev.commit("src/auth.py")
    head = dev.branch("child").commit("child.py")
    dev.push()
    dev.git("checkout", "main")
    dev.git("merge", "--squash", "parent")
    squashed = dev.commit()
    dev.push()
    runner = remote.clone("runner")

    with fake.GitHub() as github:
        github.open_pull("child", [], head=head, base=squashed)
        ci = new_user(org, "ci", **github.environment)
        await ci.run("sync", f"--source={source}", "--repo", fake.REPO, cwd=runner)
        github.shutdown()

    assert await files_by_branch(org) == {"child": ["child.py"]}
