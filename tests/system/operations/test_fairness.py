"""What one principal sends or holds does not hold up another organisation."""

import asyncio

import psycopg
import pytest

from tests.support.org import REPO
from tests.support.refusals import refused
from tests.support.waiting import eventually
from workreg import Area

SIXTY_FOUR = "{a,b}" * 6


@pytest.mark.parametrize(
    ("globs", "cause"),
    [
        ([f"{n}/{SIXTY_FOUR}/{'x?' * 450}" for n in range(200)], "40000 characters"),
        ([f"{n}/{SIXTY_FOUR}" for n in range(16)], "1000 patterns"),
        ([f".ssh/{n}*" for n in range(201)], "200 globs"),
        ([f".ssh/{n}{SIXTY_FOUR}" for n in range(16)], "1000 patterns"),
    ],
)
async def test_globs_that_no_real_user_sends_are_refused(org, globs, cause):
    for ask in (org.alice.check, lambda repo, areas: org.alice.declare(repo, declared_areas=areas)):
        with refused(413, "too_large", cause):
            await ask(REPO, [Area("glob", glob) for glob in globs])


async def test_two_hundred_ordinary_globs_are_matched_exactly(org):
    globs = [Area("glob", f"packages/package-number-{n}/src/**/*.{{ts,tsx,js,jsx}}") for n in range(200)]
    await org.alice.declare(REPO, declared_areas=globs)
    files = [f"packages/package-number-{n}/src/a.{'ts' if n % 4 else 'md'}" for n in range(200)]

    [found] = (await org.bob.check(REPO, files)).overlaps

    assert found.shared_area_count == 150


async def test_a_locked_row_holds_up_only_the_requests_that_need_it(own_stack, new_org):
    await own_stack.run("all")
    org, other = await new_org(on=own_stack), await new_org(on=own_stack)
    stuck = [await org.alice.start() for _ in range(10)]
    free, theirs = await org.bob.start(), await other.alice.start("a.py")
    waiting = "SELECT FROM pg_stat_activity WHERE datname = current_database() AND wait_event_type = 'Lock'"

    with psycopg.connect(own_stack.database_url) as locker:
        locker.execute("SELECT FROM items WHERE id = ANY(%s::uuid[]) FOR UPDATE", [[i.id for i in stuck]])
        beat = asyncio.create_task(org.alice.heartbeat(stuck[0].id))
        updates = [asyncio.create_task(org.alice.update(item.id, 1, intent="x")) for item in stuck[1:]]
        await eventually(lambda: len(own_stack.sql(waiting)) > 1)

        assert (await org.bob.heartbeat(free.id)).applied
        assert (await other.alice.heartbeat(theirs.id)).applied
        await other.bob.start("a.py")
        await other.alice.hears("overlap.opened")
        assert not beat.done()

    assert (await beat).applied
    await asyncio.gather(*updates, return_exceptions=True)


def deep(prefix, count):
    """Each of these paths takes over 2 kB in a worker."""
    return [f"{prefix}{n}/{'d/' * 62}f" for n in range(count)]


@pytest.mark.quick
async def test_what_a_principal_and_an_organisation_hold_is_limited_in_bytes(own_stack, new_org):
    await own_stack.run("commands", "queries", WORKREG_ORG_MEGABYTES="2")
    org, other = await new_org(on=own_stack), await new_org(on=own_stack)
    large, small = await org.alice.start(*deep("a", 400)), await org.alice.start()
    claim = {"repo": REPO, "contextId": "c", "agent": "a", "idempotencyKey": "k", "intent": "much"}

    with refused(413, "too_large", "a principal's live items may take up to 1 MB"):
        await org.alice.start(*deep("b", 50))
    with refused(413, "too_large", "a principal's live items"):
        await org.alice.update(small.id, 1, observed_areas=deep("b", 50))
    assert (await org.alice.raw("claim", claim | {"scope": {"paths": deep("b", 50)}}))["error"][
        "status"
    ] == 413
    await org.alice.start(*(f"{n}.py" for n in range(50)))

    await org.bob.start(*deep("b", 400))
    with refused(413, "too_large", "an organisation's live items may take up to 2 MB"):
        await org.dave.start(*deep("d", 100))
    await other.dave.start(*deep("d", 400))

    await org.alice.update(large.id, 1, declared_areas=deep("a", 10))
    await org.dave.start(*deep("d", 100))


async def test_many_items_of_few_areas_and_long_texts_count_too(own_stack, new_org):
    await own_stack.run("commands", "queries", WORKREG_ORG_MEGABYTES="1")
    org, beneath = await new_org(on=own_stack), [f"{n}{'x' * 250}" for n in range(50)]

    with refused(413, "too_large", "a principal's live items"):
        for _ in range(40):
            await org.alice.declare(REPO, built_on=beneath)


async def test_the_ledger_is_read_from_its_newest_entries_up_to_a_bound(org):
    scope = {"paths": [f"{'x' * 900}/{n}" for n in range(300)]}
    for n in range(10):
        body = {"repo": REPO, "contextId": f"c{n}", "agent": "a", "idempotencyKey": f"k{n}", "intent": "much"}
        assert "error" not in await org.alice.raw("claim", body | {"scope": scope, "branch": "b"})

    reply = await org.bob.raw("active_claims", {"repo": REPO})

    assert (reply["truncated"], [claim["contextId"] for claim in reply["claims"]]) == (
        True,
        ["c7", "c8", "c9"],
    )
