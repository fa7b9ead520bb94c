"""What a new sensitive pattern deletes, what comes back when it is undone, and what is always compared."""

import pytest

from tests.support.org import REPO
from tests.support.waiting import eventually

TOO_WIDE = 'sensitive_paths = ["src"]'


async def test_apply_says_how_many_paths_a_pattern_deletes_and_refuses_a_great_many(org):
    ended = await org.alice.start(*(f"src/{n}.py" for n in range(101)), "README.md")
    await org.alice.finish(ended.id)
    await org.bob.start("symbol:src/1.py#f", "src/2.py")
    claim = {"repo": REPO, "contextId": "c", "agent": "a", "intent": "i"}
    await org.dave.raw("claim", claim | {"idempotencyKey": "1", "scope": {"paths": ["src/old.py"]}})
    await org.dave.raw("scope_update", claim | {"idempotencyKey": "2", "scope": {"paths": ["new.py"]}})
    file, deletion = org.write(TOO_WIDE), "delete 102 stored paths from 2 items and the ledger"

    dry, refused = (org.stack.command("org", "apply", file, *options) for options in (["--dry-run"], []))

    assert (dry.returncode, deletion in dry.stdout) == (0, True)
    assert (refused.returncode, deletion in refused.stderr, "--max-purged 102" in refused.stderr) == (
        1,
        True,
        True,
    )
    assert len((await org.alice.get(ended.id)).declared_areas) == 102
    assert deletion in org.stack.command("org", "apply", file, "--max-purged", "102").stdout
    assert [area.value for area in (await org.alice.get(ended.id)).declared_areas] == ["README.md"]


async def holds(org, item_id, *files):
    async def is_so():
        return [area.value for area in (await org.carol.get(item_id)).observed_areas] == list(files)

    await eventually(is_so, 60)


async def test_a_running_host_sends_its_paths_again_once_the_pattern_is_undone(org):
    async with org.alice.work(REPO, observed_areas=["src/a.py"]) as work:
        await work.synced(10)
        await org.apply(TOO_WIDE)
        await holds(org, work.item.id)

        await org.apply()

        await holds(org, work.item.id, "src/a.py")


@pytest.mark.slow
@pytest.mark.parametrize("has_ended", [False, True])
async def test_so_do_a_session_and_the_work_that_it_left_paused(org, new_user, remote, has_ended):
    agent = await new_user(org, "alice").agent(remote.clone("hers").branch("one")).start()
    await agent.edit("src/notes.dat")
    [item] = await eventually(org.carol.items)
    await holds(org, item.id, "src/notes.dat")
    if has_ended:
        await agent.fire("end")
        await eventually(lambda: org.carol.items(status="paused"))
    await org.apply(TOO_WIDE)
    await holds(org, item.id)

    await org.apply()

    await holds(org, item.id, "src/notes.dat")


@pytest.mark.parametrize("file", ["auth/credentials.py", "ui/CredentialsForm.tsx", "vault/secrets.go"])
async def test_source_code_with_a_secrets_name_is_compared_and_never_named(org, file):
    hers = await org.alice.start(f"symbol:{file}#load", f"symbol:{file}#save", branch="one")
    await org.bob.start(file, "credentials.json")
    await org.dave.start("credentials.json")

    for host in (org.alice, org.bob):
        overlap = await host.hears("overlap.opened")
        assert (overlap.risk, overlap.shared_area_count, overlap.shared_areas) == ("medium", 1, [])
    gate = await org.alice.gate(REPO, "one")
    assert (gate.state, gate.not_compared, hers.declared_areas) == ("unacknowledged", None, [])
    assert await org.dave.overlaps() == []
    assert org.stack.sql("SELECT FROM areas WHERE org = %s AND value IS NOT NULL", org.id) == []


async def test_going_back_to_drop_keeps_only_the_hashes_of_source_code(new_org):
    org = await new_org('policy.work_registry_sensitive_paths = "hash_only"')
    for host in (org.alice, org.bob):
        await host.start("credentials.py", ".env")
    assert (await org.alice.hears("overlap.opened")).shared_area_count == 2

    await org.apply()

    await org.alice.hears("overlap.updated", lambda overlap: overlap.shared_area_count == 1)
