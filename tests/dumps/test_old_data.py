"""What the first release stored in another form is moved by `migrate`."""

import pytest

from tests.support import releases
from tests.support.org import REPO
from tests.support.waiting import eventually

pytestmark = [pytest.mark.slow, pytest.mark.parametrize("released", [releases.FIRST], indirect=True)]

OLD_SPELLING, NEW_SPELLING = "bb.example/stash/scm/pay/api", "bb.example/pay/api"


async def test_it_keeps_the_work_and_acknowledgements_in_progress(released_stack, released, new_org):
    await released_stack.run("all", release=released)
    org = await new_org(on=released_stack, release=released)
    await org.alice.start("a.py", "b.py", "service:mail", branch="login")
    his = await org.bob.start("a.py", branch="tokens")
    await org.alice.ack((await org.alice.hears("overlap.opened")).id)
    await org.settled()
    released_stack.stop_workers()
    await released_stack.run("commands", "relay", release=released)
    waiting = await org.dave.start("service:mail", repo="acme/web")
    await eventually(lambda: not released_stack.sql("SELECT FROM outbox"))
    released_stack.stop_workers()

    assert released_stack.command("migrate").returncode == 0
    await released_stack.run("all")
    await org.settled()

    await org.dave.hears("work.item.declared")
    await org.alice.hears("overlap.opened", lambda seen: seen.other.item_id == waiting.id)
    [updated] = org.alice.events_of("overlap.updated")
    assert (updated.data.reason, updated.data.acknowledged) == ("the same file", True)
    assert len(await org.audit("overlap.updated")) == 1
    await org.dave.finish(waiting.id)
    await org.bob.finish(his.id)
    his = await org.bob.start(
        "a.py", branch="tokens"
    )  # The acknowledgement carries over, for its own files only.
    assert (await org.alice.gate(REPO, "login")).state == "clear"
    await org.bob.update(his.id, 1, observed_areas=["b.py"])
    assert (await org.alice.gate(REPO, "login")).state == "unacknowledged"


async def test_work_and_spaces_meet_the_new_spelling(released_stack, released, new_org):
    space = (
        f'spaces.pay = {{ repos = ["https://{OLD_SPELLING}.git"], readers = ["person:alice", "person:bob"] }}'
    )
    old_worker = await released_stack.run("all", release=released)
    org = await new_org(space, on=released_stack, release=released)
    stored = await org.bob.start("a.py", repo=f"https://{OLD_SPELLING}.git")
    assert stored.repo == OLD_SPELLING
    old_worker.terminate()
    old_worker.wait()

    assert released_stack.command("migrate").returncode == 0
    await released_stack.run("all")
    await org.alice.start("a.py", repo="ssh://git@bb.example:7999/pay/api.git")

    assert (await org.alice.hears("overlap.opened")).other.item_id == stored.id
    assert [item.repo for item in await org.alice.items(repo=OLD_SPELLING)] == [NEW_SPELLING] * 2
    assert await org.dave.items() == []
