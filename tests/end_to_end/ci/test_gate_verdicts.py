"""The gate with git's verdicts, stacks and backports, bots, exclusions, and what its log shows."""

import json

import pytest

from tests.support import github as fake
from tests.support.org import MEMBERS, REPO
from workreg_contracts import operations, requests
from workreg_contracts.errors import WorkError

ALICE, BOB = "alice@acme.example", "bob-gh"
RENOVATE = "29139614+renovate[bot]@users.noreply.github.com"
RELEASE = "release-3.14"
LINES = "".join(f"line {number};\n" for number in range(30))


class Project:
    def __init__(self, remote, new_user):
        self._remote, self._new_user = remote, new_user
        self.dev = remote.clone("dev")
        (self.dev.path / "a.txt").write_text(LINES)
        self.dev.commit()
        self.dev.push()
        self.runner = remote.clone("runner")

    def push(self, branch, *lines, start="main", author=BOB, files=(), text=None):
        """Rewrites these lines of a.txt on the branch, which is created unless it is `start`."""
        self.dev.git("checkout", "-q", "-B", branch, start)
        content = (self.dev.path / "a.txt").read_text().splitlines(keepends=True)
        for line in lines:
            content[line] = f"{text or branch} {line};\n"
        (self.dev.path / "a.txt").write_text("".join(content))
        head = self.dev.commit(*files, author=author)
        self.dev.push()
        return head

    async def sync(self, org, *options):
        self.ci = self._new_user(org, "ci")
        return await self.ci.json("sync", "--source=git", *options, cwd=self.runner)

    async def held_by(self, branch, *options, user=None, cwd=None, status=1):
        """Returns the other branch of each overlap that fails the gate, with git's verdict."""
        reply = await (user or self.ci).json(
            "gate", "--branch", branch, *options, cwd=cwd or self.runner, status=status
        )
        return {
            each.get("other", {}).get("branch"): each.get("merge")
            for each in reply["overlaps"]
            if not each["acknowledged"]
        }


@pytest.fixture
def project(remote, new_user):
    return Project(remote, new_user)


CONFLICT, CLEAN = {"conflicts": ["a.txt"]}, {"conflicts": []}
STALE = {"obstacle": "one of them conflicts with the target already"}


async def test_only_pairs_that_git_cannot_merge_hold_the_gate(org, project):
    project.push("stale", 20)
    project.push("stale-too", 20, 3)
    project.push("stale-twin", 20, text="stale")
    project.push("main", 20)
    project.push("mine", 3, author=ALICE)
    project.push("clash", 3)
    project.push("apart", 10)

    synced = await project.sync(org)

    assert [(*each["branches"], *each["files"]) for each in synced["conflicts"]] == [
        ("clash", "mine", "a.txt"),
        ("clash", "stale-too", "a.txt"),
        ("mine", "stale-too", "a.txt"),
        ("stale", "stale-too", "a.txt"),
        ("stale-too", "stale-twin", "a.txt"),
    ]
    git = (await org.carol.report()).git
    assert (git.conflicts, git.clean) == (5, 2)
    assert await project.held_by("mine") == {
        **dict.fromkeys(("clash", "stale-too"), CONFLICT),
        **dict.fromkeys(("stale", "stale-twin"), STALE),
        "apart": CLEAN,
    }
    assert (await project.held_by("mine", "--conflicts-only")).keys() == {"clash", "stale-too"}
    assert (await project.held_by("stale", "--conflicts-only")).keys() == {"stale-too"}
    plain = await project.ci.run("gate", "--branch=mine", cwd=project.runner, status=1)
    assert 'They will conflict in "a.txt" at line 4.' in plain.out
    assert plain.out.count("Git can merge the two.") == 1
    clear = await project.ci.run("gate", "--branch=apart", "--conflicts-only", cwd=project.runner)
    assert "Passed, as git finds no conflict that counts: 5 overlaps." in clear.out

    for overlap in await org.alice.overlaps():
        if overlap.other.branch in ("clash", "stale-too"):
            await org.alice.ack(overlap.id)
    assert await project.held_by("mine", "--conflicts-only", status=0) == {}
    assert project.runner.git("status", "--porcelain") == ""


@pytest.mark.parametrize("visibility", ["organisation", "team"])
async def test_a_conflict_holds_the_gate_even_at_low_risk(new_org, project, visibility):
    org, dev = await new_org(f'[policy]\nwork_registry_visibility = "{visibility}"'), project.dev
    dev.branch("moves", "main").git("mv", "src", "lib")
    dev.commit(author=BOB)
    dev.push()
    project.push("adds", files=["src/new.py"], author=ALICE)
    await project.sync(org)

    for options in ((), ("--conflicts-only",)):
        assert await project.held_by("adds", *options) == (
            {"moves": {"conflicts": ["lib/new.py"]}} if visibility == "organisation" else {None: None}
        )


async def test_what_would_break_after_a_clean_merge_holds_the_gate(org, project):
    project.push("mine", files=["db/migrations/0007_users.sql"], author=ALICE)
    project.push("theirs", files=["db/migrations/0007_orders.sql"])
    await project.sync(org)

    assert await project.held_by("mine", "--conflicts-only") == {"theirs": CLEAN}


@pytest.mark.slow
async def test_work_that_cannot_be_fetched_holds_the_gate(org, project):
    project.push("mine", 3, author=ALICE)
    project.push("theirs", 10)
    await project.sync(org)
    only = ("mine", "--conflicts-only")
    await org.dave.start("neighbour.txt", branch="nearby")
    session = (await org.bob.declare(REPO, branch="theirs", observed_areas=["a.txt"])).item

    assert await project.held_by(*only) == {
        "theirs": {"obstacle": "the other side may have changes that are not pushed"}
    }
    await org.bob.update(session.id, 1, status="paused")
    assert await project.held_by(*only, status=0) == {}

    await org.bob.finish(session.id)
    project.dev.git("push", "-q", "origin", ":theirs")
    assert await project.held_by(*only) == {"theirs": {"obstacle": "their commits could not be fetched"}}


async def test_a_person_gets_verdicts_on_uncommitted_changes_too(org, remote, new_user, project):
    hers = remote.clone("hers").branch("mine")
    (hers.path / "a.txt").write_text(LINES.replace("line 3;", "hers"))
    hers.commit()
    project.push("theirs", 10)
    await project.sync(org)
    await org.alice.start("a.txt", branch="mine")
    as_alice = {"user": new_user(org, "alice"), "cwd": hers}

    assert await project.held_by("mine", "--conflicts-only", **as_alice, status=0) == {}
    (hers.path / "a.txt").write_text(LINES.replace("line 10;", "hers"))
    assert await project.held_by("mine", "--conflicts-only", **as_alice) == {"theirs": CONFLICT}


async def test_stacks_and_backports_from_git_alone(org, project):
    project.push(RELEASE, 28)
    project.push("main", 25)
    project.push("backport", 3, start=RELEASE)
    project.push("one", 3)
    project.push("two", 3, start="one")
    project.push("three", 3, start="two", author=ALICE)
    project.push("sibling", 3, start="two")

    assert (await project.sync(org))["declared"] == ["backport", "one", "sibling", "three", "two"]
    assert await project.held_by("three") == {"sibling": CONFLICT}
    for branch in ("backport", "one", "two"):
        assert await project.held_by(branch, status=0) == {}

    project.push("unrelated", 15)
    await project.sync(org)
    assert (await project.held_by("three", "--base=two")) == {"sibling": CONFLICT, "unrelated": CLEAN}


@pytest.mark.slow
async def test_a_target_that_git_cannot_tell_is_not_guessed_and_sticks_once_given(org, project):
    project.dev.git("push", "-q", "origin", f"main:refs/heads/{RELEASE}")
    project.push("backport", 3)
    project.push("main", 25)
    project.push("fix", 3, author=ALICE)
    await project.sync(org)
    assert await project.held_by("fix") == {"backport": CONFLICT}

    assert await project.held_by("backport", f"--base={RELEASE}", status=0) == {}
    await project.sync(org)
    assert await project.held_by("fix", status=0) == {}


@pytest.mark.slow
async def test_a_stack_that_was_never_pushed_does_not_fail_against_itself(org, new_user, project):
    dev = project.dev
    for branch, start in (("base", "main"), ("top", "base"), ("other", "main")):
        dev.branch(branch, start).commit("a.txt")
    here = {"user": new_user(org, "ci"), "cwd": dev}

    for branch in ("top", "base"):
        assert await project.held_by(branch, **here, status=0) == {}
    assert (await project.held_by("other", **here)).keys() == {"base", "top"}


@pytest.mark.slow
async def test_a_conflict_with_the_base_of_a_stack_is_not_blamed_on_its_top(org, project):
    project.push("base", 3)
    project.push("top", 10, start="base")
    project.push("other", 3, author=ALICE)
    await project.sync(org)

    assert await project.held_by("other") == {"base": CONFLICT, "top": STALE}
    assert await project.held_by("other", "--conflicts-only") == {"base": CONFLICT}


@pytest.mark.slow
async def test_stacks_and_backports_of_pull_requests_survive_their_gates(org, project, new_user, tmp_path):
    heads = {"one": project.push("one", 3), "two": project.push("two", 3, start="one")}
    heads["three"] = project.push("three", 3, start="two")
    heads["one"] = project.push("one", 20, start="one")
    project.push("stable", 28)
    heads["backport"] = project.push("backport", 3, start="stable")
    heads["forked"] = project.push("forked", files=["f.txt"])
    heads["forked-top"] = project.push("forked-top", files=["f.txt"], start="forked")
    project.dev.git("push", "-q", "origin", ":forked", ":forked-top")
    bases = {"two": "one", "three": "two", "backport": "stable"}
    with fake.GitHub() as github:
        for number, (name, head) in enumerate(heads.items(), 1):
            github.open_pull(name, [], head=head, owner="stranger" if "forked" in name else "acme")
            github.pulls[-1]["base"]["ref"] = bases.get(name, "main")
            project.dev.git("push", "-q", "origin", f"{head}:refs/pull/{number}/head")
        project.runner.git("config", "workreg.repo", fake.REPO)
        await new_user(org, "ci", **github.environment).run("sync", cwd=project.runner)
        github.shutdown()

    async def stacks():
        return {item.branch: (item.target, *item.built_on) for item in await org.carol.items()}

    expected = {
        "one": ("main",),
        "two": ("main", "one"),
        "three": ("main", "two", "one"),
        "backport": ("stable",),
        "stranger:forked": ("main",),
        "stranger:forked-top": ("main", "stranger:forked"),
    }
    assert await stacks() == expected
    for pull in github.pulls:
        (event := tmp_path / "event.json").write_text(json.dumps({"pull_request": pull}))
        job = {"GITHUB_HEAD_REF": pull["head"]["ref"], "GITHUB_BASE_REF": pull["base"]["ref"]}
        await new_user(org, "ci", GITHUB_EVENT_PATH=str(event), **job).run("gate", cwd=project.runner)
    for branch in ("two", "backport"):
        await new_user(org, "ci").run("gate", "--branch", branch, cwd=project.runner)
    assert await stacks() == expected


@pytest.mark.slow
async def test_a_gate_in_another_job_follows_the_settings_of_the_last_sync(org, remote, new_user, project):
    head = project.push("wip/a", 3)
    project.push("fox", 28)
    project.push("for-fox", 3, start="fox")
    project.push("mine", 3, author=ALICE)
    project.dev.git("push", "-q", "origin", f"{head}:refs/pull/7/head")
    for _ in range(2):
        await project.sync(org, "--exclude=wip/*", "--exclude=", "--long-lived=fox")
    elsewhere, other_job = remote.clone("elsewhere"), new_user(org, "ci")
    queue = new_user(org, "ci", GITHUB_REF="refs/heads/gh-readonly-queue/main/pr-7-abc", GITHUB_SHA="3" * 40)

    done = await other_job.run("gate", "--branch=wip/a", cwd=elsewhere)
    await other_job.run("gate", "--branch=for-fox", cwd=elsewhere)

    assert done.out == 'The branch "wip/a" is not checked, since the last `workreg sync` excludes "wip/*".\n'
    assert (await queue.run("gate", cwd=elsewhere)).out == done.out
    assert {item.branch: item.target for item in await org.carol.items()} == {
        "mine": "main",
        "for-fox": "fox",
    }
    assert len(await org.audit("branch_settings.changed")) == 1
    with pytest.raises(WorkError, match="role ci"):
        await org.alice.request(operations.BRANCH_SETTINGS, requests.BranchSettings(REPO, ["*"]))

    await project.sync(org, "--long-lived=fox")
    assert await project.held_by("wip/a", user=other_job, cwd=elsewhere) == {"mine": CONFLICT}
    assert (await other_job.json("gate", "--branch=wip/a", "--exclude=w*", cwd=elsewhere))[
        "excludedBy"
    ] == "w*"


@pytest.mark.slow
async def test_a_bot_goes_by_its_name_and_a_rule_lets_it_through(new_org, project):
    org = await new_org()
    project.push("bump", 3, author=RENOVATE)
    project.push("mine", 3, author=ALICE)
    await project.sync(org)

    again = await project.ci.run("sync", "--source=git", cwd=project.runner)
    assert 'conflict between "bump" and "mine", in "a.txt"\n' in again.out
    held = await project.ci.run("gate", "--branch=mine", cwd=project.runner, status=1)
    assert '"renovate[bot]"' in held.out and '"ci"' not in held.out
    assert [overlap.other.owner.name for overlap in await org.alice.overlaps()] == ["renovate[bot]"]

    ruled = await new_org(members=MEMBERS + '[[rules]]\nauthors = ["renovate[bot]"]\nmax_risk = "low"')
    await project.sync(ruled)
    for options in ((), ("--conflicts-only",)):
        assert await project.held_by("bump", *options, status=0) == {}


@pytest.mark.slow
async def test_a_rule_for_one_file_does_not_excuse_a_conflict_in_another(new_org, project):
    org, dev = await new_org(members=MEMBERS + '[[rules]]\npaths = ["a.txt"]\nmax_risk = "low"'), project.dev
    project.push("mine", 3, files=["src/new.py"], author=ALICE)
    project.push("only-there", 3)
    project.push("elsewhere-too", 3)
    dev.git("mv", "src", "lib")
    dev.commit(author=BOB)
    dev.push()
    await project.sync(org)

    assert (await project.held_by("mine", "--conflicts-only")).keys() == {"elsewhere-too"}


@pytest.mark.parametrize(
    ("repository", "is_named"),
    [
        ({"private": False}, False),
        ({"private": True, "visibility": "internal"}, False),
        ({"private": True}, True),
    ],
)
async def test_a_public_log_does_not_name_unpushed_work(
    org, new_user, project, tmp_path, repository, is_named
):
    project.push("mine", 3, author=ALICE)
    project.push("theirs", 3)
    await project.sync(org)
    await org.dave.start("a.txt", branch="secret-plan", intent="A plan")
    await org.alice.start("unpushed.py", branch="mine")
    await org.bob.start("unpushed.py", branch="theirs")
    (event := tmp_path / "event.json").write_text(json.dumps({"repository": repository}))
    ci = new_user(org, "ci", GITHUB_EVENT_PATH=str(event))

    for options in ((), ("--json",)):
        log = (await ci.run("gate", "--branch=mine", *options, cwd=project.runner, status=1)).out
        assert "Bob" in log and "a.txt" in log
        assert [word in log for word in ("Dave", "secret-plan", "A plan", "unpushed.py")] == [is_named] * 4
        assert all(overlap.id in log for overlap in await org.alice.overlaps() if overlap.reaches("medium"))


@pytest.mark.slow
async def test_a_job_that_does_not_say_who_reads_its_log_names_no_unpushed_work(org, new_user, project):
    project.push("mine", 3, author=ALICE)
    await project.sync(org)
    await org.dave.start("a.txt", branch="secret-plan")
    ci = new_user(org, "ci", CI="true")

    for options, is_named in (((), False), (("--private-log",), True)):
        log = (await ci.run("gate", "--branch=mine", *options, cwd=project.runner, status=1)).out
        assert ("secret-plan" in log) == is_named
