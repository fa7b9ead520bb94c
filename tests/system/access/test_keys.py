"""The organisation's key, under each KMS."""

import os

import pytest

from tests.support import servers
from tests.support.kms import Moto, Vault
from tests.support.org import REPO
from tests.support.refusals import refused
from tests.support.waiting import eventually
from workreg_workers.keys import kms
from workreg_workers.keys.interface import KmsError
from workreg_workers.keys.local import create_key_file


def serve(kind, tmp_path_factory):
    server = servers.started(kind(tmp_path_factory.mktemp("kms")))
    with pytest.MonkeyPatch.context() as patch:
        for name in [name for name in os.environ if name.startswith("AWS_" if kind is Moto else "VAULT_")]:
            patch.delenv(name)
        for name, value in server.environment.items():
            patch.setenv(name, value)
        yield server
    server.stop()


@pytest.fixture(scope="module")
def vault(tmp_path_factory):
    yield from serve(Vault, tmp_path_factory)


@pytest.fixture(scope="module")
def aws(tmp_path_factory):
    yield from serve(Moto, tmp_path_factory)


@pytest.fixture(params=["file", "vault", "aws"])
def new_key(request, tmp_path):
    def new_file(name):
        create_key_file(tmp_path / name)
        return f"file:{tmp_path / name}"

    return new_file if request.param == "file" else request.getfixturevalue(request.param).new_key


def test_a_wrapped_key_opens_only_for_its_organisation_under_its_kms_key(new_key):
    ours, other, key = new_key("ours"), new_key("other"), os.urandom(32)

    wrapped = kms.wrap([ours], "acme", key)

    assert key not in wrapped
    assert kms.unwrap([other, ours], "acme", wrapped) == key
    with pytest.raises(KmsError):
        kms.unwrap([ours], "rival", wrapped)
    with pytest.raises(KmsError):
        kms.unwrap([other], "acme", wrapped)


def test_a_vault_key_that_would_ignore_the_organisation_is_refused(vault):
    with pytest.raises(KmsError, match="not derived"):
        kms.wrap([vault.new_key("plain", derived=False)], "acme", bytes(32))
    with pytest.raises(KmsError, match="no transit key"):
        kms.wrap(["vault:transit/missing"], "acme", bytes(32))

    assert "missing" not in vault.client.secrets.transit.list_keys()["data"]["keys"]


@pytest.mark.quick
async def test_rewrapping_under_a_new_key_loses_no_overlap(own_stack, new_org, new_key):
    await own_stack.run("all")
    org = await new_org(on=own_stack)
    await org.alice.start("a.py")
    await org.bob.start("a.py")
    overlap = await org.alice.hears("overlap.opened")
    [old], new = own_stack.settings.kms, new_key("next")

    own_stack.configure(WORKREG_KMS=f"{new},{old}")
    assert own_stack.command("keys", "rewrap").stdout == f"{org.id}: wrapped under {new}\n"
    own_stack.stop_workers()
    (own_stack.folder / "kms.key").unlink()
    own_stack.configure(WORKREG_KMS=new)
    await own_stack.run("all")

    assert await org.alice.overlaps() == [overlap]
    await org.dave.start("A.py")
    await org.settled()
    assert len(await org.dave.overlaps()) == 2
    assert len(await org.audit("keys.rewrapped")) == 1


async def test_a_rewrap_that_cannot_open_the_key_changes_nothing(own_stack, new_org, tmp_path):
    await new_org(on=own_stack)
    before = own_stack.sql("SELECT wrapped_key FROM orgs")
    create_key_file(tmp_path / "unrelated.key")
    own_stack.configure(WORKREG_KMS=f"file:{tmp_path / 'unrelated.key'}")

    assert "is not the one that wrapped" in own_stack.command("keys", "rewrap").stderr
    assert own_stack.sql("SELECT wrapped_key FROM orgs") == before


async def test_without_the_kms_only_what_needs_a_key_fails_and_service_resumes(own_stack, new_org):
    await own_stack.run("commands")
    org = await new_org(on=own_stack)
    hers, his = await org.alice.start("a.py", branch="login"), await org.bob.start("a.py")
    own_stack.stop_workers()
    key_file = own_stack.folder / "kms.key"
    away = key_file.rename(own_stack.folder / "away")
    await own_stack.run("all")

    for call in (
        lambda: org.dave.start("a.py"),
        lambda: org.dave.check(REPO, ["a.py"]),
        lambda: org.alice.update(hers.id, 1, observed_areas=["b.py"]),
    ):
        with refused(503, "keys_unavailable"):
            await call()
    assert (await org.alice.ack((await org.alice.hears("overlap.opened")).id)).applied
    assert (await org.alice.heartbeat(hers.id)).applied
    assert (await org.alice.update(hers.id, 1, intent="new", status="paused")).applied
    assert (await org.alice.gate(REPO, "login")).state == "clear"
    assert (await org.bob.finish(his.id)).applied
    assert [item.id for item in await org.dave.items()] == [hers.id]
    assert "keys.unavailable" in own_stack.log_text()

    away.rename(key_file)

    async def total():
        return (
            await org.dave.raw("check", {"repo": REPO, "areas": [{"kind": "path", "value": "a.py"}]})
        ).get("total")

    assert await eventually(total) == 1
