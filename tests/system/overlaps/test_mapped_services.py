"""`[services]` maps paths to services, so that work meets across repositories with nothing typed."""

import pytest

from tests.support.org import REPO, area
from tests.support.waiting import eventually
from workreg_contracts import reasons

WEB = "acme/web"
PAYMENTS = 'services.payments = ["acme/api:proto/payments/**", "git@github.com:acme/web.git:src/payments/**"]'


@pytest.fixture
async def org(new_org):
    return await new_org(PAYMENTS)


async def observe(host, repo, *areas, **fields):
    return (await host.declare(repo, observed_areas=map(area, areas), **fields)).item


async def test_a_change_to_a_contract_meets_work_on_its_client(org):
    item = await observe(org.alice, REPO, "symbol:proto/payments/pay.proto#Charge", branch="one")
    await observe(org.ci, WEB, "src/payments/client.ts", kind="branch", branch="two", author="bob-gh")

    for host in (org.alice, org.bob):
        overlap = await host.hears("overlap.opened")
        assert (overlap.level, overlap.risk, overlap.reason) == ("service", "medium", reasons.SAME_SERVICE)
        assert [each.mine.value for each in overlap.shared_areas] == ["payments"]
    assert len((await org.alice.get(item.id)).observed_areas) == 1

    await org.alice.update(item.id, 1, observed_areas=["README.md"])
    await org.bob.hears("overlap.ended")


async def test_a_check_meets_the_service_only_from_within_its_paths(org):
    await observe(org.alice, REPO, "proto/payments/pay.proto")
    inside = ("src/payments/a.ts", "directory:src/payments", "glob:src/**/*.ts", "service:payments")
    outside = ("src/orders/a.ts", "proto/payments/pay.proto", "directory:src/orders", "glob:**/*.ts")

    counts = [len((await org.bob.check(WEB, [area(text)])).overlaps) for text in (*inside, *outside)]

    assert counts == [1] * len(inside) + [0] * len(outside)


async def test_it_adds_no_noise_within_one_repository(org):
    await observe(org.alice, REPO, "proto/payments/v1/pay.proto")
    assert (await org.bob.check(REPO, ["proto/payments/v2/refund.proto"])).overlaps == []

    await observe(org.bob, REPO, "proto/payments/v2/refund.proto")
    await org.dave.start("service:payments")
    await org.settled()

    assert await org.alice.overlaps() == []


@pytest.mark.slow
async def test_live_work_follows_a_change_of_the_table(new_org):
    org = await new_org()
    await observe(org.alice, REPO, "proto/payments/pay.proto")
    await observe(org.bob, WEB, "src/payments/client.ts")

    await org.apply(PAYMENTS)
    await org.alice.hears("overlap.opened")
    await org.apply()
    await org.alice.hears("overlap.ended")

    async def is_gone():
        return (await org.dave.check("acme/other", [area("service:payments")])).overlaps == []

    await eventually(is_gone)
