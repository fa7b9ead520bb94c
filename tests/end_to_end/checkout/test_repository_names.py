"""One name for a repository, whatever its remote says."""

import shutil

import pytest

from tests.support.git import Clone
from tests.support.waiting import eventually
from workreg.checkout.git.repository import Repository
from workreg_contracts.paths.repos import seem_the_same

pytestmark = pytest.mark.slow

SSH_CONFIG = """
Host work github.personal
  HostName github.com
Host Corp git.corp.example-work
  HostName git.corp.example
Host git.corp.example
  HostName gateway.internal.example
Host box
  HostName 10.0.0.5
"""


@pytest.mark.skipif(not shutil.which("ssh"), reason="ssh is not installed")
@pytest.mark.parametrize(
    ("url", "name"),
    [
        ("git@work:acme/api.git", "github.com/acme/api"),
        ("work:acme/api", "github.com/acme/api"),
        ("ssh://git@github.personal/acme/api.git", "github.com/acme/api"),
        ("git@Corp:pay/api.git", "git.corp.example/pay/api"),
        ("git@git.corp.example-work:pay/api.git", "git.corp.example/pay/api"),
        ("git@git.corp.example:pay/api.git", "git.corp.example/pay/api"),
        ("git.corp.example:1234/pay/api.git", "git.corp.example/1234/pay/api"),
        ("git@box:pay/api.git", "box/pay/api"),
        ("https://github.personal/acme/api", "github.personal/acme/api"),
    ],
)
def test_an_ssh_alias_is_seen_through_and_a_real_name_is_kept(tmp_path, url, name):
    (tmp_path / "ssh config").write_text(SSH_CONFIG)
    clone = Clone.init(tmp_path / "clone")
    clone.git("config", "core.sshCommand", f"ssh -i key -F '{tmp_path}/ssh config'")
    clone.git("remote", "add", "origin", url)

    assert Repository(clone.path).name == name


@pytest.mark.parametrize(
    ("one", "other", "alike"),
    [
        ("github-work/acme/api", "github.com/acme/api", True),
        ("gitlab.example/sub/api", "gitlab.example/1234/sub/api", True),
        ("dev.azure.com/shop/_ssh/api", "dev.azure.com/acme/shop/api", True),
        ("github.com/acme/api", "github.com/other/api", False),
        ("gitlab.example/a/sub/api", "gitlab.example/b/sub/api", False),
        ("github.com/acme/api", "github.com/acme/api", False),
    ],
)
def test_which_names_seem_to_be_one_repository(one, other, alike):
    assert seem_the_same(one, other) == seem_the_same(other, one) == alike


async def test_doctor_and_the_operator_are_told_of_names_that_look_alike(org, alice, clone, shared_stack):
    async def hints():
        return [
            each["detail"]
            for each in await alice.json("doctor", cwd=clone)
            if "repo_aliases" in each["detail"]
        ]

    await org.bob.start("a.py")
    await org.bob.start("a.py", repo="git@mirror:acme/api.git")

    [hint] = await hints()
    assert "mirror/acme/api" in hint
    assert f"{org.id}: if github.com/acme/api and mirror/acme/api" in shared_stack.command("status").stdout

    await org.apply('repo_aliases = { "github.com/acme/api" = "mirror/acme/api" }')

    async def is_joined():
        return await hints() == []

    await eventually(is_joined)
