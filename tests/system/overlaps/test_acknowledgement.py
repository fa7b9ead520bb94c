"""Acknowledging, branch items and the gate."""

import asyncio
from itertools import count

import pytest

from tests.support.access import WITHOUT_ALICE
from tests.support.org import REPO, area
from tests.support.refusals import refused
from workreg import Area


async def collide(org, mine="a.py", theirs="a.py", branches=("login", "tokens")):
    hers = await org.alice_agent.start(mine, branch=branches[0])
    his = await org.bob.start(theirs, branch=branches[1])
    return hers, his, await org.alice.hears("overlap.opened", lambda seen: seen.item_id == hers.id)


async def test_each_side_acknowledges_for_itself_and_the_first_time_is_audited(org):
    _, _, overlap = await collide(org)

    replies = await asyncio.gather(*(org.alice.ack(overlap.id) for _ in range(6)))

    assert sorted(reply.applied for reply in replies) == [False] * 5 + [True]
    assert all(reply.overlap.acknowledged for reply in replies)
    told = await org.bob.hears("overlap.acknowledged")
    assert (told.acknowledged, told.other.acknowledged) == (False, True)
    assert (await org.bob.ack(overlap.id)).applied
    entries = await org.audit("overlap.acknowledged")
    assert [(e.actor, e.overlap_id, sorted(e.detail["owners"])) for e in entries] == [
        ("alice", overlap.id, ["alice", "bob"]),
        ("bob", overlap.id, ["alice", "bob"]),
    ]


async def test_only_a_person_on_one_side_acknowledges(org):
    _, _, overlap = await collide(org)

    for key in (org.alice_agent, org.ci):
        assert (await key.raw("ack", {"overlapId": overlap.id}))["error"]["code"] == "context.person_required"
    with refused(403, "forbidden"):
        await org.dave.ack(overlap.id)
    with refused(404, "not_found"):
        await org.alice.ack("no such id")
    assert await org.audit("overlap.acknowledged") == []


async def test_an_ended_overlap_takes_no_acknowledgement(org):
    _, his, overlap = await collide(org)
    await org.bob.finish(his.id)

    reply = await org.alice.ack(overlap.id)

    assert (reply.applied, reply.overlap.state, reply.overlap.acknowledged) == (False, "ended", False)


async def test_an_overlap_asks_again_when_its_risk_rises(org):
    _, his, overlap = await collide(org, mine="symbol:a.py#F")
    await org.alice.ack(overlap.id)
    assert (await org.alice.gate(REPO, "login")).state == "clear"

    await org.bob.update(his.id, 1, declared_areas=[area("symbol:a.py#F")])

    assert not (await org.alice.hears("overlap.updated", lambda seen: seen.risk == "high")).acknowledged
    assert (await org.alice.gate(REPO, "login")).state == "unacknowledged"
    assert (await org.alice.ack(overlap.id)).applied
    assert [entry.detail["risk"] for entry in await org.audit("overlap.acknowledged")] == ["medium", "high"]


async def test_an_acknowledgement_carries_over_for_fourteen_days_to_the_same_branches(org):
    async def carried(**changes):
        hers, his, overlap = await collide(org, **changes)
        theirs = await org.bob.hears("overlap.opened", lambda seen: seen.id == overlap.id)
        assert not theirs.acknowledged
        if not org.alice.events_of("overlap.ended"):
            await org.alice.ack(overlap.id)
        await org.alice.finish(hers.id)
        await org.bob.finish(his.id)
        await org.settled()
        return overlap.acknowledged

    def age(days):
        statement = (
            "UPDATE acknowledgements SET acknowledged_at = now() - make_interval(days => %s) WHERE org = %s"
        )
        org.stack.sql(statement, days, org.id)

    assert not await carried()
    age(13)
    assert await carried()
    assert not await carried(mine="b.py", theirs="b.py")
    assert not await carried(branches=("login", "other"))
    assert not await carried(mine="symbol:a.py#F", theirs="symbol:a.py#F")
    age(14)
    assert not await carried()


async def test_a_branch_item_belongs_to_its_author_and_spares_its_own_branch(org):
    work = await org.dave.start("a.py", branch="login")
    branch = await org.ci.start("a.py", kind="branch", branch="login", author="Alice@Acme.example")
    other = await org.bob.start("a.py", branch="tokens")
    await org.settled()

    assert (branch.owner.id, branch.heartbeat_seconds) == ("alice", 8 * 60 * 60)
    assert [overlap.other.item_id for overlap in await org.alice.overlaps()] == [other.id]
    assert {overlap.other.item_id for overlap in await org.bob.overlaps()} == {work.id, branch.id}
    with refused(403, "forbidden", "role ci"):
        await org.alice.start(kind="branch", branch="login")
    with refused(400, "invalid", "branch"):
        await org.ci.start(kind="branch")


async def test_any_person_acknowledges_for_a_branch_that_no_person_owns(org):
    branch = await org.ci.start("a.py", kind="branch", branch="bump", author="dependabot")
    await org.bob.start("a.py", branch="tokens")
    gate = await org.ci.gate(REPO, "bump")
    assert (branch.owner.id, gate.state) == ("ci", "unacknowledged")

    assert (await org.dave.ack(gate.overlaps[0].id)).applied

    assert [(await org.ci.gate(REPO, name)).state for name in ("bump", "tokens")] == [
        "clear",
        "unacknowledged",
    ]


async def test_the_gate_never_answers_from_overlaps_older_than_the_items(own_stack, new_org):
    await own_stack.run("commands", "queries")
    org = await new_org(on=own_stack)

    async def state(**options):
        return (await org.ci.gate(REPO, "login", **options)).state

    assert await state() == "unknown"
    await org.alice.start("src/a.py", branch="login")
    assert await state() == "clear"
    his = await org.bob.start("src/b.py")
    assert (await state(), await state(min_risk="low")) == ("clear", "unacknowledged")
    await org.bob.update(his.id, 1, observed_areas=["src/a.py"])
    assert (await state(), await state(min_risk="high")) == ("unacknowledged", "clear")
    own_stack.expire(his.id)
    assert await state() == "clear"
    with refused(403, "forbidden"):
        await org.dave.gate(REPO, "login")


@pytest.mark.parametrize(
    ("theirs", "state"),
    [("symbol:src/a.go#G", "clear"), ("directory:src", "unacknowledged"), ("src/b.go", "clear")],
)
async def test_the_gate_takes_a_restricted_overlap_by_its_true_risk(new_org, theirs, state):
    org = await new_org('policy.work_registry_visibility = "team"')
    await collide(org, mine="symbol:src/a.go#F", theirs=theirs)
    assert (await org.alice.gate(REPO, "login")).state == state


@pytest.mark.parametrize(
    ("shared", "min_risk"),
    [
        (Area("directory", "src"), "medium"),
        (Area("glob", "src/*.go"), "medium"),
        (Area("crate", "parser"), "medium"),
        (Area("path", "a.go", "a" * 40, ((3, 2),)), "high"),
    ],
)
async def test_a_hidden_overlap_holds_the_gate_and_shows_in_a_check(new_org, shared, min_risk):
    org = await new_org('[policy]\nwork_registry_visibility = "team"\nwork_registry_line_ranges = "on"')
    await org.alice.declare(REPO, branch="login", declared_areas=[shared])
    await org.bob.declare(REPO, branch="tokens", declared_areas=[shared])

    gate = await org.ci.gate(REPO, "login", min_risk=min_risk)

    assert (gate.state, [overlap.restricted for overlap in gate.overlaps]) == ("unacknowledged", [True])
    assert (await org.ci.check(REPO, [shared], min_risk=min_risk)).total == 2


async def test_a_gate_in_ci_shows_only_what_the_branchs_owner_may_see(new_org):
    org = await new_org('policy.work_registry_visibility = "team"')
    await org.alice.start("a.py", branch="login")
    await org.ci.start("a.py", kind="branch", branch="tokens", author="bob-gh")

    reply = await org.ci.raw("gate", {"repo": REPO, "branch": "tokens"})

    assert (reply["state"], reply["overlaps"][0]["restricted"]) == ("unacknowledged", True)
    assert not any(word in str(reply) for word in ("alice", "Alice", "login", "a.py"))


async def test_an_acknowledgement_counts_only_up_to_the_risk_that_was_seen(org):
    _, his, overlap = await collide(org, mine="symbol:a.py#F")
    await org.bob.update(his.id, 1, declared_areas=[area("symbol:a.py#F")])
    await org.settled()

    replies = [await org.alice.raw("ack", {"overlapId": overlap.id, "seenRisk": "medium"}) for _ in range(2)]

    assert [(each["applied"], each["overlap"]["acknowledged"]) for each in replies] == [
        (True, False),
        (False, False),
    ]
    assert (await org.alice.gate(REPO, "login")).state == "unacknowledged"
    assert [entry.detail["seenRisk"] for entry in await org.audit("overlap.acknowledged")] == ["medium"]
    await org.bob.update(his.id, 2, declared_areas=["a.py"])
    assert (await org.alice.gate(REPO, "login")).state == "clear"


async def test_an_acknowledgement_does_not_cover_files_that_came_after_it_was_shown(org):
    await org.alice.start("README.md", "a.py", branch="login")
    his = await org.bob.start("README.md")
    shown = await org.alice.hears("overlap.opened")
    await org.bob.update(his.id, 1, observed_areas=["a.py"])
    await org.settled()

    reply = await org.alice.ack(shown.id, seen_risk=shown.risk, seen_count=shown.shared_area_count)

    assert (reply.applied, (await org.alice.gate(REPO, "login")).state) == (False, "unacknowledged")
    assert (await org.alice.ack(shown.id, seen_count=reply.overlap.shared_area_count)).overlap.acknowledged


async def test_a_roll_up_holds_a_gate_for_high_risk_and_is_counted(org):
    await org.bob.start("symbol:gen.go#F7")
    async with org.alice.work(REPO, branch="login") as work:
        work.update(observed_areas=[area(f"symbol:gen.go#F{n}") for n in range(6_000)])
        await org.alice.hears("overlap.opened")

        gate = await org.alice.gate(REPO, "login", min_risk="high")

    assert (gate.state, gate.not_compared.rolled_up) == ("unacknowledged", 1)


async def test_someone_who_is_shown_only_the_level_can_acknowledge_it(new_org):
    org = await new_org('policy.work_registry_visibility = "team"')
    _, _, overlap = await collide(org, mine="directory:src", theirs="directory:src")

    await org.alice.raw("ack", {"overlapId": overlap.id, "seenRisk": overlap.assumed_risk})

    assert (overlap.assumed_risk, (await org.alice.gate(REPO, "login")).state) == ("low", "clear")


async def test_an_acknowledgement_covers_the_files_and_branches_that_were_seen(org):
    hers = await org.alice.start("README.md", "src/a.py", "docs/a.md", branch="login")
    his = await org.bob.start("README.md", branch="tokens")
    await org.alice.ack((await org.alice.hears("overlap.opened")).id)
    seqs = count(1)

    async def state_after(host, item, branch="login", **fields):
        await host.update(item.id, next(seqs), **fields, **({"branch": branch} if host is org.alice else {}))
        return (await org.alice.gate(REPO, branch)).state

    assert await state_after(org.bob, his, declared_areas=["README.md", "docs/b.md"]) == "clear"
    assert await state_after(org.bob, his, declared_areas=["README.md", "src/a.py"]) == "unacknowledged"
    assert await state_after(org.bob, his, declared_areas=["README.md"]) == "clear"
    assert await state_after(org.alice, hers, "elsewhere") == "unacknowledged"
    assert await state_after(org.alice, hers, "login") == "clear"


@pytest.mark.parametrize(("policy", "expected"), [("drop", {"sensitive": 1}), ("hash_only", None)])
async def test_a_check_and_the_gate_say_that_a_sensitive_file_was_not_compared(new_org, policy, expected):
    org = await new_org(f'policy.work_registry_sensitive_paths = "{policy}"')
    await org.alice.start("pkg/auth/credentials.json", "pkg/credentials.go", "a.go", branch="login")
    areas = [{"kind": "path", "value": file} for file in ("pkg/auth/credentials.json", "pkg/credentials.go")]

    replies = [
        await org.alice.raw("gate", {"repo": REPO, "branch": "login"}),
        await org.bob.raw("check", {"repo": REPO, "areas": areas}),
    ]

    assert [reply.get("notCompared") for reply in replies] == [expected] * 2


async def pull(org, branch, author, number):
    url = f"https://git.example/acme/api/pull/{number}"
    return await org.ci.start("a.py", kind="branch", branch=branch, author=author, work_item_url=url)


async def states(org, *branches):
    return [(await org.ci.gate(REPO, branch)).state for branch in branches]


async def overlap_of(org, branch):
    return (await org.ci.gate(REPO, branch)).overlaps[0].id


@pytest.mark.parametrize(
    ("author", "number", "state"),
    [("stranger", 3, "unacknowledged"), ("outsider", 3, "unacknowledged"), ("outsider", 2, "clear")],
)
async def test_an_outsiders_acknowledgement_carries_over_only_to_the_same_pull_request(
    org, author, number, state
):
    await pull(org, "feature", "alice-gh", 1)
    first = await pull(org, "patch-1", "outsider", 2)
    for person in (org.bob, org.alice):
        await person.ack(await overlap_of(org, "patch-1"))
    assert await states(org, "patch-1", "feature") == ["clear", "clear"]

    await org.ci.finish(first.id, outcome="dropped")
    await pull(org, "patch-1", author, number)

    assert await states(org, "patch-1", "feature") == [state, state]


async def test_a_repeated_ack_changes_nothing_and_the_other_side_has_to_be_named(org):
    _, outside = await pull(org, "feature", "alice-gh", 1), await pull(org, "outside", "outsider", 2)
    overlap = await overlap_of(org, "outside")

    assert [(await org.alice.ack(overlap)).applied for _ in range(2)] == [True, False]
    assert await states(org, "feature", "outside") == ["clear", "unacknowledged"]
    with refused(404, "not_found", "itemId"):
        await org.alice.ack(overlap, item_id=overlap)
    assert [(await org.alice.ack(overlap, item_id=outside.id)).applied for _ in range(2)] == [True, False]
    assert await states(org, "outside") == ["clear"]


async def test_nobody_speaks_for_a_person_who_is_there(org):
    hers, _, overlap = await collide(org)

    for person in (org.bob, org.dave):
        with refused(403, "forbidden", "only its owner"):
            await person.ack(overlap.id, item_id=hers.id)


@pytest.mark.parametrize("visibility", ["organisation", "team"])
@pytest.mark.parametrize("leaving", ["revoked", "removed"])
async def test_the_branch_of_someone_who_has_left_can_be_acknowledged(new_org, leaving, visibility):
    org = await new_org(policy := f'policy.work_registry_visibility = "{visibility}"')
    await pull(org, "feature", "bob-gh", 1)
    left = [await pull(org, "left", "alice-gh", 2), await org.alice.start("a.py", branch="left")]
    if leaving == "revoked":
        org.stack.command("revoke", org.id, "alice")
    else:
        await org.apply(policy, WITHOUT_ALICE)

    for overlap in (await org.ci.gate(REPO, "left")).overlaps:
        assert (await org.bob.ack(overlap.id, item_id=overlap.item_id)).applied

    assert len(await org.audit("overlap.acknowledged")) == len(left)
    assert await states(org, "left", "feature") == ["clear", "unacknowledged"]


async def test_a_forks_branch_is_one_with_its_owners_session_and_with_nobody_elses(org):
    hers, his = [await host.start("a.py", branch="fix") for host in (org.alice, org.bob)]
    await org.alice.ack((await org.alice.hears("overlap.opened")).id)

    await pull(org, "alice-gh:fix", "alice-gh", 1)

    [overlap] = (await org.ci.gate(REPO, "alice-gh:fix")).overlaps
    assert (overlap.other.item_id, overlap.acknowledged) == (his.id, True)
    await org.alice.finish(hers.id)
    assert overlap.id in [each.id for each in (await org.alice.gate(REPO, "fix")).overlaps]
