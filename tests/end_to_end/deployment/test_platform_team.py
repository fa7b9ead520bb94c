"""A platform team's whole story on one registry, which begins on the current release, in mid-work."""

import re

import pytest
from playwright.async_api import async_playwright, expect

from tests.end_to_end.sign_in.conftest import file_with, log_in
from tests.end_to_end.sign_in.provider import CLIENT_SECRET, Provider
from tests.support.browser import launch_options
from tests.support.gitea import UNITS, Project
from tests.support.org import MEMBERS
from tests.support.receivers import Receiver
from tests.support.waiting import eventually

pytestmark = pytest.mark.slow

NOTICES = '[[notify]]\nas = "ci"\napprise_env = "CHAT"\n'


@pytest.fixture
def provider(tmp_path, released_stack):
    (tmp_path / "provider").mkdir()
    provider = Provider(tmp_path / "provider", f"{released_stack.settings.http_url}/sign-in/callback")
    yield provider
    provider.stop()


@pytest.fixture
def chat():
    receiver = Receiver()
    yield receiver
    receiver.close()


async def test_upgrade_sign_in_comments_a_notice_the_board_and_the_report(
    released_stack, released, new_org, new_user, provider, chat, gitea, tmp_path
):
    stack, project = released_stack, Project(gitea, "platform", tmp_path, private=True)
    await stack.run("all", release=released)
    org = await new_org(on=stack, release=released)
    old_clone = project.clone("bob-gh", "old").branch("notes")
    old_agent = await new_user(org, "bob", release=released).agent(old_clone).start()
    await old_agent.edit("notes.md")
    await eventually(org.carol.items)

    # The operator upgrades, and turns on sign-in and notices.
    assert stack.command("migrate").returncode == 0
    stack.stop_workers()
    secrets = {"WORKREG_OIDC_CLIENT_SECRET": CLIENT_SECRET, "CHAT": f"json://{chat.address}/"}
    await stack.run("all", WORKREG_NOTIFY_WAIT="1s", no_proxy="127.0.0.1", **secrets)
    applied = stack.command("org", "apply", org.write(members=file_with(provider, NOTICES, MEMBERS)))
    assert applied.returncode == 0, applied.stderr

    # Jane is in no file. She signs in, and her agent meets the one that has been running all along.
    jane, her_clone = new_user(), project.clone("alice-gh", "janes").branch("more-notes")
    await log_in(jane, org, "jane")
    new_agent = await jane.agent(her_clone).start()
    await new_agent.edit("notes.md")
    await new_agent.hears('on branch "notes"')
    await old_agent.hears('"Jane Doe"')

    # Two pull requests change one line.
    for login, branch, size in (("alice-gh", "si", "1000"), ("bob-gh", "pad", "1024")):
        await project.push(project.clone(login, branch).branch(branch), UNITS.replace("1", size))
        project.open(login, branch, f"Return {size}")
    ci = new_user(org, "ci", GITEA_TOKEN=gitea.tokens["bot"])
    await ci.run("sync", "--source=gitea", "--comment", cwd=project.clone("bot", "runner"))
    for number, other in ((1, "Return 1024"), (2, "Return 1000")):
        assert other in project.comment(number)
        assert "They will conflict in `units.py`" in project.comment(number)

    await eventually(lambda: any("units.py" in body["message"] for body in chat.bodies), 60)

    async with async_playwright() as playwright:
        page = await (await playwright.chromium.launch(**launch_options())).new_page()
        await page.goto((await jane.run("board", cwd=her_clone)).out.strip())
        for shared, names in (("units.py#size", "Alice"), ("notes.md", "Jane Doe")):
            card = page.locator("#overlaps .card", has_text=shared)
            await expect(card).to_contain_text(names, timeout=30_000)

    await org.settled()
    assert (await jane.json("report", cwd=her_clone))["overlaps"] == 2
    assert not re.search("request.failed|sign_in.failed", stack.log_text())
