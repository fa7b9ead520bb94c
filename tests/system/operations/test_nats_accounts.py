"""`migrate` on a NATS account that someone else runs, with limits and signing keys of their choosing."""

import nkeys
import pytest

from tests.end_to_end.deployment.test_production import bootstrap, both_are_warned
from tests.support.stack import Stack
from workreg_workers.bus import access_copies
from workreg_workers.bus.connection import connect_once
from workreg_workers.keys.authority import Nkey


@pytest.fixture
async def stack_on_account(tmp_path, postgres, monkeypatch):
    """Starts a stack, not yet migrated, whose account has these limits and other claims."""
    stack, sign = Stack(tmp_path, postgres, local=True), Nkey.sign

    async def start(limits=None, **more):
        def sign_with_more(self, subject, name, claims, **options):
            if "revocations" in claims:
                claims = claims | more | {"limits": claims["limits"] | (limits or {})}
            return sign(self, subject, name, claims, **options)

        monkeypatch.setattr(Nkey, "sign", sign_with_more)
        return await stack.start(migrate=False)

    yield start
    stack.stop()


async def size_and_discard(stack):
    async with await connect_once(stack.settings) as bus:
        config = (await bus.jetstream().stream_info(access_copies.NAME)).config
    return config.max_bytes, config.discard


@pytest.mark.slow
async def test_an_account_that_requires_a_size_gets_one(stack_on_account, new_org):
    stack = await stack_on_account({"max_bytes_required": True, "disk_storage": 10**9})

    done = stack.command("migrate")

    assert done.returncode == 0, done.stderr
    assert await size_and_discard(stack) == (64_000_000, "new")
    assert stack.command("migrate", WORKREG_STREAM_MEGABYTES="100").returncode == 0
    assert await size_and_discard(stack) == (100_000_000, "new")
    await stack.run("all")
    await both_are_warned(await new_org(on=stack))


@pytest.mark.parametrize("limit", ["disk_storage", "disk_max_stream_bytes"])
async def test_an_account_with_less_room_names_the_setting(stack_on_account, limit):
    stack = await stack_on_account({"max_bytes_required": True, limit: 20_000_000})

    assert "lower WORKREG_STREAM_MEGABYTES from 64" in stack.command("migrate").stderr
    assert stack.command("migrate", WORKREG_STREAM_MEGABYTES="5").returncode == 0


async def test_an_account_without_jetstream_is_named(stack_on_account):
    stack = await stack_on_account({"mem_storage": 0, "disk_storage": 0})

    assert "is JetStream on for this account?" in stack.command("migrate").stderr


@pytest.mark.slow
async def test_a_refused_login_is_explained(stack_on_account, tmp_path):
    scoped, plain = (Nkey.generate(nkeys.PREFIX_BYTE_ACCOUNT) for _ in range(2))
    scope = {"kind": "user_scope", "key": scoped.public, "role": "workreg", "template": {}}
    stack = await stack_on_account(signing_keys=[scope, plain.public])
    account = Nkey(stack.authority.account).public

    def migrate_with(key, *options):
        folder = tmp_path / f"{key.public}-{len(options)}"
        (tmp_path / "seed.nk").write_text(key.seed)
        assert bootstrap(folder, "--signing-key", tmp_path / "seed.nk", *options).returncode == 0
        stack.configure(NATS_CREDS=str(folder / "workers/worker.creds"))
        return stack.command("migrate")

    refusal = migrate_with(scoped, "--account", account).stderr
    assert f"{scoped.public} is a signing key of the account {account}, and that it is not scoped" in refusal
    assert "needs --account" in migrate_with(plain).stderr
    assert migrate_with(plain, "--account", account).returncode == 0
    (tmp_path / "old.creds").write_text(stack.authority.for_workers(-60).creds)
    stack.configure(NATS_CREDS=str(tmp_path / "old.creds"))
    assert "the credentials have expired" in stack.command("migrate").stderr
