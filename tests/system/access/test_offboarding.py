"""Devices, removals that can be undone, and revocations that the broker has not heard of."""

import pytest

from tests.support.access import WITHOUT_ALICE, devices, is_in, is_out
from tests.support.org import MEMBERS
from workreg_workers.admin import apply, org_file
from workreg_workers.runtime import settings


async def test_one_device_is_revoked_with_its_agents_key_and_the_others_stay(org, tmp_path):
    laptop = [tmp_path / f"{name}.json" for name in ("alice", "alice-agent")]
    for profile in laptop:
        issue = ("issue", org.id, profile.stem, "--out", profile, "--device", "laptop", "--expires-in", "2d")
        assert org.stack.command(*issue, WORKREG_OPERATOR="pat").returncode == 0
    first, second = devices(org, "alice-agent")
    assert (first["principals"], first["expiresAt"]) == (["alice", "alice-agent"], None)
    assert (second["principals"], second["name"], second["issuedBy"]) == (
        first["principals"],
        "laptop",
        "pat",
    )
    await is_in(org, *laptop)

    done = org.stack.command("credentials", "revoke", org.id, second["id"], WORKREG_OPERATOR="sam")

    assert done.stdout == f"revoked the device {second['id']} of alice, alice-agent\n"
    await is_out(org, *laptop)
    await is_in(org, org.profile("alice"), org.profile("alice-agent"))
    table = org.stack.command("credentials", "list", org.id, "alice").stdout
    assert [row.split()[:3] for row in table.splitlines()[1:]] == [
        [first["id"], "alice,alice-agent", "active"],
        [second["id"], "alice,alice-agent", "revoked"],
    ]
    entries = [(entry.actor, entry.action) for entry in await org.audit()]
    assert entries[-2:] == [("operator:pat", "credentials.issued"), ("operator:sam", "credentials.revoked")]
    assert all(actor.startswith("operator:") for actor, _ in entries)
    for wrong, saying in ((("revoke", org.id, "f00"), "no device"), (("list", org.id, "eve"), "no person")):
        failed = org.stack.command("credentials", *wrong)
        assert (failed.returncode, saying in failed.stderr) == (1, True)


async def test_putting_someone_back_within_a_day_restores_what_she_had(org, tmp_path):
    hers, lost = [org.profile("alice"), org.profile("alice-agent")], tmp_path / "lost.json"
    org.stack.command("issue", org.id, "alice", "--out", lost)
    org.stack.command("credentials", "revoke", org.id, devices(org, "alice")[1]["id"])
    await org.apply(members=WITHOUT_ALICE)
    await is_out(org, *hers)
    assert [each["state"] for each in devices(org, "alice")] == ["removed", "revoked"]

    changes = await org.apply()

    assert changes[-2:] == ["restore the credentials of alice", "restore the credentials of alice-agent"]
    await is_in(org, *hers)
    await is_out(org, lost)
    assert (await org.audit("org.applied"))[-1].detail["restored"] == ["alice", "alice-agent"]


@pytest.mark.parametrize("cause", ["revoked before", "revoked meanwhile", "a day has passed"])
async def test_a_revocation_and_an_old_removal_are_final(org, cause):
    if cause == "revoked before":
        org.stack.command("revoke", org.id, "alice")
    await org.apply(members=WITHOUT_ALICE)
    if cause == "revoked meanwhile":
        org.stack.command("revoke", org.id, "alice")
    if cause == "a day has passed":
        for table in ("principals", "devices", "credentials", "tokens"):
            earlier = "restorable_until = restorable_until - interval '24 hours'"
            org.stack.sql(f"UPDATE {table} SET {earlier} WHERE org = %s", org.id)

    assert "leave alice revoked, until `issue`" in await org.apply()

    await is_out(org, org.profile("alice"), org.profile("alice-agent"))


async def test_a_file_that_removes_too_many_changes_nothing(org):
    file, limit = org.write(members=WITHOUT_ALICE), {"WORKREG_MAX_REMOVALS": "1"}

    for options in ((), ("--dry-run",)):
        refused = org.stack.command("org", "apply", file, *options, **limit)
        assert refused.returncode == 1
        assert "removes 2 people and keys (alice, alice-agent), and the limit is 1" in refused.stderr
    await is_in(org, org.profile("alice"))
    assert org.stack.command("org", "apply", file, "--max-removals", "2", **limit).returncode == 0
    await is_out(org, org.profile("alice"))


async def test_a_removal_without_the_authority_says_that_the_broker_was_not_told(own_stack, new_org, capsys):
    await own_stack.run("all")
    org = await new_org(on=own_stack)
    values = {name: value for name, value in own_stack.settings.values.items() if "AUTHORITY" not in name}

    await apply.apply(settings.parse(values), org_file.read(org.write(members=WITHOUT_ALICE)))

    said = capsys.readouterr().err
    assert "these logins to it still work. Run `workreg-server credentials sync`" in said
    keys = own_stack.sql("SELECT public_key FROM credentials WHERE principal LIKE 'alice%'")
    assert sorted(said.splitlines()[1:]) == sorted(key for (key,) in keys)
    await is_in(org, org.profile("alice"), ways={"broker"})
    assert own_stack.command("credentials", "sync").stdout == "the broker has every revocation\n"
    await is_out(org, org.profile("alice"))


SPACES = "".join(f'spaces.s{n}.repos = ["acme/r{n}"]\n' for n in range(3))


@pytest.mark.parametrize(
    ("settings", "members", "words"),
    [
        (
            SPACES,
            "",
            "7 people and keys (alice, alice-agent, bob, bob-agent, carol, ...), and that is a large share",
        ),
        (SPACES, MEMBERS.partition("carol =")[0], "5 people and keys"),
        ("", MEMBERS, "removes 3 spaces (s0, s1, s2)"),
    ],
)
async def test_a_file_that_is_cut_short_is_refused_by_default(new_org, settings, members, words):
    org = await new_org(SPACES)
    file = org.write(settings, members)

    refused = org.stack.command("org", "apply", file)

    assert (refused.returncode, words in refused.stderr) == (1, True)
    await is_in(org, org.profile("alice"), org.profile("dave"))
    assert org.stack.command("org", "apply", file, *refused.stderr.split()[-2:]).returncode == 0


async def test_the_only_person_is_a_large_share(new_org):
    org = await new_org(members="people.alice = {}")

    assert "large share" in org.stack.command("org", "apply", org.write(members="")).stderr


async def test_so_is_the_only_space(new_org):
    org = await new_org('spaces.secret.repos = ["acme/merger"]')

    assert "removes 1 spaces (secret)" in org.stack.command("org", "apply", org.write()).stderr
