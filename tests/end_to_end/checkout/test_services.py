"""Work in two repositories meets on a mapped service, and numbered files collide, with nothing typed."""

import pytest

from tests.support import git

pytestmark = pytest.mark.slow

PAYMENTS = 'services.payments = ["acme/api:proto/payments/**", "acme/web:src/payments/**"]'


@pytest.fixture
async def org(new_org):
    return await new_org(PAYMENTS)


@pytest.fixture
def web(tmp_path):
    clone = git.Clone.init(tmp_path.resolve() / "web", "src/payments/client.ts", "src/orders/client.ts")
    clone.git("remote", "add", "origin", "https://github.com/acme/web.git")
    return clone.branch("retries")


async def test_an_agent_hears_of_a_pull_request_on_its_service_before_it_edits(org, new_user, remote, web):
    contract = remote.clone("contract").branch("refunds")
    contract.commit("proto/payments/pay.proto", author="alice@acme.example")
    contract.push()
    await new_user(org, "ci").run("sync", "--source=git", cwd=remote.clone("runner"))
    agent = await new_user(org, "bob").agent(web).start()

    await agent.read("src/orders/client.ts")
    await agent.read("src/payments/client.ts")

    heard = await agent.hears('on branch "refunds" in "github.com/acme/api"')
    assert '"payments"' in heard
    assert await org.alice.overlaps() == []

    await agent.edit("src/payments/client.ts")
    overlap = await org.alice.hears("overlap.opened")
    assert (overlap.level, overlap.other.repo) == ("service", "github.com/acme/web")


async def test_two_agents_that_add_one_number_hear_the_next_free_one(org, new_user, remote):
    await org.carol.start("db/0043_invoices.sql", branch="invoices")
    hers = await new_user(org, "alice").agent(remote.clone("hers").branch("users")).start()
    his = await new_user(org, "bob").agent(remote.clone("his").branch("orders")).start()

    await hers.edit("db/0042_users.sql")
    await his.edit("db/0042_orders.sql")

    assert "This work lands first" in await his.hears('for "db/0042_users.sql"')
    assert 'renumber "db/0042_users.sql" to "0044"' in await hers.hears('for "db/0042_orders.sql"')
