"""The action and the GitLab template. Their scripts are run as a runner would, against stand-in forges."""

import json
import subprocess
import sys
from pathlib import Path

import pytest
import yaml

from tests.conftest import ROOT
from tests.support import github as fake
from tests.support import gitlab as lab
from tests.support.programs import program

WORKFLOWS = sorted((ROOT / "examples/github-actions").glob("*.yml"))
ACTION = yaml.safe_load((ROOT / "action.yml").read_text())
GITLAB_JOB = yaml.safe_load((ROOT / "examples/gitlab-ci/workreg.gitlab-ci.yml").read_text())["workreg-sync"]


@pytest.fixture
def key(org):
    """The profile and the credentials, as they are on a machine other than the one that issued them."""
    profile = json.loads(org.profile("ci").read_text())
    return json.dumps(profile | {"credsFile": "ci.creds"}), org.profile("ci").with_suffix(
        ".creds"
    ).read_text()


@pytest.fixture
def gitlab():
    with lab.GitLab() as server:
        yield server
        server.shutdown()


async def bash(user, script, **options):
    return await user.run("-eo", "pipefail", "-c", script, program="bash", **options)


def test_the_example_workflows_are_valid():
    done = subprocess.run([program("actionlint"), *WORKFLOWS], capture_output=True, text=True)

    assert (len(WORKFLOWS), done.returncode, done.stdout) == (2, 0, "")


async def test_the_action_runs_its_command_and_leaves_no_key_behind(org, remote, new_user, key, tmp_path):
    runner, temp = remote.clone("runner"), tmp_path / "temp"
    runner.git("config", "workreg.repo", fake.REPO)
    temp.mkdir()
    (temp / "workreg-client").symlink_to(sys.prefix)
    script = ACTION["runs"]["steps"][-1]["run"]
    with fake.GitHub() as github:
        github.open_pull("one", ["a.py"])
        github.open_pull("two", ["a.py"], head="3" * 40, author="dependabot[bot]")
        github.open_pull("src/left-out", ["a.py"], head="4" * 40)
        job = {"GH_HOST": "", "GITHUB_SERVER_URL": f"http://{fake.HOST}", "RUNNER_TEMP": str(temp)}
        command = ACTION["inputs"]["command"]["default"] + "\n--exclude src/*"
        inputs = {"PROFILE": key[0], "CREDS": key[1], "TOKEN": "dummy", "COMMAND": command}
        user = new_user(**github.environment | job | inputs)

        done = await bash(user, script, cwd=runner)
        github.shutdown()

    assert "2 declared, 0 kept, 0 finished, 2 commented" in done.out
    assert [path.name for path in temp.iterdir()] == ["workreg-client"]
    user.environment["PROFILE"] = ""
    assert "has no secrets" in (await bash(user, script, cwd=runner, status=2)).out


async def test_merge_requests_get_a_note_and_a_status_in_their_own_pipeline(org, remote, new_user, gitlab):
    dev, runner = remote.clone("dev"), remote.clone("runner")
    heads = [dev.branch(name, "main").commit("src/auth.py") for name in ("hers", "his")]
    dev.git("push", "-q", "origin", "hers:refs/merge-requests/1/head", "his:refs/merge-requests/2/head")
    merged = {"id": 9, "project_id": lab.PROJECT_ID, "sha": "9" * 40, "ref": "refs/merge-requests/1/merge"}
    gitlab.open("hers", heads[0], "alice-gh", pipeline=merged)
    in_the_fork = {"id": 8, "project_id": 4, "sha": heads[1], "ref": "main"}
    gitlab.open("main", heads[1], "bob-gh", source=4, pipeline=in_the_fork)
    gitlab.open("unfetched", "5" * 40, "bob-gh", files=["x/a", "x/b"])
    gitlab.open("empty", None, "bob-gh")
    ci = new_user(org, "ci", GITLAB_CI="true", CI_SERVER_URL=gitlab.url, GITLAB_TOKEN=lab.TOKEN, no_proxy="*")
    sync = ("sync", "--comment", "--repo", f"{gitlab.url}/acme/team/api.git")

    done = await ci.json(*sync, cwd=runner)

    assert (done["declared"], done["commented"]) == (["hers", "fork-4:main", "unfetched"], ["!1", "!2"])
    [note] = gitlab.notes[1]
    assert "[!2]" in note["body"] and "Git cannot merge" in note["body"] and "\n/" not in note["body"]
    assert [
        (each["sha"], each["ref"], each.get("pipeline_id"), each["state"]) for each in gitlab.statuses
    ] == [
        ("9" * 40, "refs/merge-requests/1/merge", 9, "failed"),
        (heads[1], "refs/merge-requests/2/head", None, "failed"),
        ("5" * 40, "unfetched", None, "success"),
    ]
    await ci.run(*sync, cwd=runner)
    assert gitlab.writes == 5

    gitlab.requests[2]["state"] = "merged"
    await ci.run(*sync, cwd=runner)
    assert ("cleared" in note["body"], gitlab.statuses[-1]["state"]) == (True, "success")
    assert [item.outcome for item in await org.carol.items(status="finished")] == ["merged"]


@pytest.mark.slow
async def test_the_gitlab_template_installs_the_client_and_syncs(
    org, remote, new_user, gitlab, key, tmp_path
):
    runner = remote.clone("runner")
    runner.git("config", "workreg.repo", "127.0.0.1/lab/acme/team/api")
    gitlab.open("one", "1" * 40, "alice-gh", files=["a.py"])
    files = {"WORKREG_CI_PROFILE": tmp_path / "profile", "WORKREG_CI_CREDS": tmp_path / "creds"}
    for file, text in zip(files.values(), key, strict=True):
        file.write_text(text)
    job = {"GITLAB_CI": "true", "CI_SERVER_URL": gitlab.url, "GITLAB_TOKEN": lab.TOKEN}
    job |= {"WORKREG_SOURCE": str(ROOT / "clients"), **{name: str(file) for name, file in files.items()}}
    user = new_user(**GITLAB_JOB["variables"], **job)
    user.environment["PATH"] = f"{Path(sys.executable).parent}:{user.environment['PATH']}"

    assert "1 declared" in (await bash(user, "\n".join(GITLAB_JOB["script"]), cwd=runner, seconds=220)).out
    assert [status["state"] for status in gitlab.statuses] == ["success"]
