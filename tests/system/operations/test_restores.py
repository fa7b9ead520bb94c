"""A restore from a backup lets nobody back in, and reuses no cursor."""

import pytest

from tests.support.access import WITHOUT_ALICE, devices, is_in, is_out
from tests.support.database_faults import backup, load
from tests.support.org import MEMBERS
from tests.support.refusals import refused
from tests.support.stack import new_database
from tests.support.waiting import eventually
from workreg_contracts import operations, requests
from workreg_workers.bus import access_copies
from workreg_workers.bus.connection import connect_once

pytestmark = pytest.mark.slow


async def move_to_a_new_database(stack):
    stack.stop_workers()
    stack.database_url = await new_database(stack.postgres, migrated=False)
    stack.configure(WORKREG_DATABASE_URL=stack.database_url)


async def restore(stack, archive, *options):
    """Follows the manual, and returns what `migrate` has said on standard error."""
    await move_to_a_new_database(stack)
    load(stack, archive)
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


async def lose_the_copy(stack):
    async with await connect_once(stack.settings) as bus:
        await bus.jetstream().delete_stream(access_copies.NAME)


@pytest.mark.parametrize("was_set_up_anew", [False, True])
async def test_without_the_copy_in_nats_nothing_is_served_until_the_operator_chooses(
    stack, new_org, tmp_path, was_set_up_anew
):
    org = await new_org(on=stack)
    archive = backup(stack)
    stack.command("revoke", org.id, "bob")
    await move_to_a_new_database(stack)
    await lose_the_copy(stack)
    if was_set_up_anew:  # Compose and the chart migrate the empty database, which makes an empty copy.
        assert stack.command("migrate").returncode == 0
    load(stack, archive)
    await stack.run("all")

    for command in (["migrate"], ["migrate", "--restored"], ["status"], ["revoke", org.id, "dave"]):
        done = stack.command(*command)
        assert done.returncode == 1
        assert all(words in done.stderr for words in ("NATS has no record", "--revoke-all", "--keep-access"))
    with refused(503, "unavailable", "the database was restored"):
        await org.alice.whoami()

    assert stack.command("migrate", "--restored", "--revoke-all").returncode == 0
    await eventually(lambda: stack.command("status").returncode == 0)
    await is_out(org, org.profile("alice"), org.profile("bob"))
    stack.command("issue", org.id, "alice", "--out", tmp_path / "alice.json")
    await is_in(org, tmp_path / "alice.json")


async def test_the_operator_may_keep_the_access_of_the_backup(stack, new_org):
    org = await new_org(on=stack)
    archive = backup(stack)
    stack.stop_workers()
    await lose_the_copy(stack)

    await restore(stack, archive, "--restored", "--keep-access")

    await is_in(org, org.profile("alice"))
    await restore(stack, archive)


async def test_the_sweeper_copies_access_again_after_nats_has_lost_it(stack, new_org):
    org = await new_org(on=stack)
    archive = backup(stack)
    stack.command("revoke", org.id, "bob")
    await lose_the_copy(stack)

    async with await connect_once(stack.settings) as bus:

        async def is_copied():
            return len(await access_copies.read(bus)) == len(org.hosts)

        await eventually(is_copied, 40)

    assert "2 principals were repeated" in await restore(stack, archive)
