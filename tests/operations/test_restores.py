"""A restore from a backup lets nobody back in, and reuses no cursor."""

import subprocess

import pytest

from tests.support import programs
from tests.support.access import WITHOUT_ALICE, devices, is_in, is_out
from tests.support.org import MEMBERS
from tests.support.refusals import refused
from tests.support.stack import Stack, new_database
from workreg_contracts import operations, requests
from workreg_workers.bus import access_copies
from workreg_workers.bus.connection import connect_once

pytestmark = pytest.mark.slow


@pytest.fixture
async def stack(tmp_path, private_postgres):
    stack = await Stack(tmp_path, private_postgres, local=True).start()
    await stack.run("all")
    yield stack
    stack.stop()


def backup(stack):
    dump, environment = programs.beside_postgres("pg_dump")
    return subprocess.check_output([dump, "--format=custom", stack.database_url], env=environment)


async def restore(stack, archive, *options):
    """Follows the manual, and returns what `migrate` has said on standard error."""
    stack.stop_workers()
    stack.database_url = await new_database(stack.postgres, migrated=False)
    stack.configure(WORKREG_DATABASE_URL=stack.database_url)
    program, environment = programs.beside_postgres("pg_restore")
    command = [program, "--no-owner", "--dbname", stack.database_url]
    subprocess.run(command, input=archive, env=environment, check=True)
    done = stack.command("migrate", *options)
    assert done.returncode == 0, done.stderr
    await stack.run("all")
    return done.stderr


async def test_what_was_revoked_after_the_backup_stays_revoked(stack, new_org, tmp_path):
    org, old, new = await new_org(on=stack), tmp_path / "old.json", tmp_path / "new.json"
    stack.command("issue", org.id, "dave", "--out", old)
    archive = backup(stack)
    stack.command("issue", org.id, "dave", "--out", new)
    for device in devices(org, "dave")[1:]:
        stack.command("credentials", "revoke", org.id, device["id"])
    stack.command("revoke", org.id, "bob")
    await org.apply(members=WITHOUT_ALICE)

    assert "the later changes to 5 principals were repeated" in await restore(stack, archive, "--restored")

    await is_in(org, org.profile("dave"), org.profile("carol"))
    await is_out(org, old, new, *map(org.profile, ("alice", "alice-agent", "bob", "bob-agent")))
    assert stack.command("migrate").stderr == ""
    await org.apply(members=WITHOUT_ALICE)
    await org.apply()
    await is_in(org, org.profile("alice"), org.profile("alice-agent"))


async def test_a_readers_cursor_skips_nothing_after_a_restore(stack, new_org):
    org = await new_org(
        on=stack, members=MEMBERS.replace("[keys]", '[keys]\nbot = { roles = ["subscriber"] }')
    )
    await org.audit()
    archive = backup(stack)
    for host in (org.alice, org.bob, org.dave):
        await host.start("a.py")
    await org.settled()
    cursor = (await org.audit())[-1].cursor
    events = await org.bot.request(operations.OVERLAP_EVENTS, requests.OverlapEvents())

    await restore(stack, archive)
    started = [await host.start("b.py") for host in (org.alice, org.bob, org.dave, org.carol)]
    await org.settled()

    read = [entry async for entry in org.carol.audit(after=cursor)]
    assert read[0].action == "database.restored"
    assert [entry.item_id for entry in read if entry.action == "item.declared"] == [i.id for i in started]
    with refused(410, "cursor_expired"):
        await org.bot.request(operations.OVERLAP_EVENTS, requests.OverlapEvents(after=events.next_cursor))
    assert len((await org.bot.request(operations.OVERLAP_EVENTS, requests.OverlapEvents())).events) == 6


async def test_without_the_copy_in_nats_the_operator_is_told_and_can_revoke_everyone(
    stack, new_org, tmp_path
):
    org = await new_org(on=stack)
    archive = backup(stack)
    stack.command("revoke", org.id, "bob")
    async with await connect_once(stack.settings) as bus:
        await bus.jetstream().delete_stream(access_copies.NAME)

    assert "NATS has no record of who was revoked" in await restore(stack, archive, "--restored")
    assert stack.command("migrate", "--restored", "--revoke-all").returncode == 0

    await is_out(org, org.profile("alice"), org.profile("bob"))
    stack.command("issue", org.id, "alice", "--out", tmp_path / "alice.json")
    await is_in(org, tmp_path / "alice.json")
