"""Work that the policy hides gives away neither its branch nor its numbers."""

import pytest

from tests.support.org import REPO

BY_TEAM = 'policy.work_registry_visibility = "team"'
CLOSED = 'spaces.s = { repos = ["acme/api"], readers = ["team:identity", "key:ci"] }'


@pytest.mark.parametrize("policy", [BY_TEAM, CLOSED])
async def test_a_right_guess_at_a_hidden_branch_is_answered_as_a_wrong_one(new_org, policy):
    org = await new_org(policy)
    await org.bob.start("a.py", branch="layoffs", target="main", built_on=["merger"])

    async def answers(own, beneath):
        checks = [{"built_on": [own]}, {"branch": beneath}, {"branch": own, "target": "elsewhere"}]
        found = [(await org.alice.check(REPO, ["a.py"], **each)).total for each in checks]
        for fields in checks:
            item = await org.alice.start("a.py", **fields)
            await org.settled()
            found.append(len(await org.alice.overlaps(item.id)))
            await org.alice.finish(item.id)
        return found

    assert await answers("layoffs", "merger") == await answers("wrong", "worse") == [1, 1, 0] * 2
    assert len(await org.audit("check.advised")) == 6


async def test_a_stack_on_a_hidden_pull_request_counts_only_for_a_reader_of_the_repository(new_org):
    totals = []
    for policy in (BY_TEAM, CLOSED):
        org = await new_org(policy)
        await org.ci.start("a.py", kind="branch", branch="base", author="bob-gh")
        totals.append((await org.alice.check(REPO, ["a.py"], built_on=["base"])).total)

    assert totals == [0, 1]


async def test_the_next_number_passes_over_hidden_work(new_org):
    org = await new_org(BY_TEAM)
    for host, file in ((org.bob, "0097_layoffs"), (org.dave, "0043_refunds"), (org.dave, "0042_users")):
        await host.declare(REPO, observed_areas=[f"migrations/{file}.sql"])

    checked = await org.alice.check(REPO, ["migrations/0042_orders.sql"], min_risk="medium")
    await org.alice.declare(REPO, observed_areas=["migrations/0042_orders.sql"])
    stored = [
        await host.hears("overlap.opened", lambda seen: seen.risk == "medium")
        for host in (org.alice, org.dave)
    ]

    assert [each.shared_areas[0].next_number for each in (*checked.overlaps, *stored)] == ["0044"] * 3
