import asyncio

from structlog.testing import capture_logs

from tests.support.waiting import eventually
from workreg_workers.runtime.background import Chore, Jobs


async def test_a_huge_repository_takes_turns_with_a_small_one():
    order = []

    async def step(_org, repo):
        await asyncio.sleep(0)
        order.append(repo)
        return repo != "small" and order.count(repo) < 100

    jobs = Jobs("test", step)
    for repo in (*"abcde", "small"):
        jobs.add(("acme", repo))
    await eventually(lambda: not jobs.running)

    assert (order.index("small"), len(order)) == (5, 501)


async def test_a_key_that_is_added_during_its_step_gets_one_more_even_if_that_step_fails():
    steps = []

    async def step(*key):
        steps.append(key)
        if len(steps) == 1:
            jobs.add(key)
            jobs.add(key)
            raise ValueError
        return False

    jobs = Jobs("test", step)
    with capture_logs() as logged:
        jobs.add(("acme", "api"))
        await eventually(lambda: not jobs.running)

    assert steps == [("acme", "api")] * 2
    assert [(each["event"], each["org"]) for each in logged] == [("test.retrying", "acme")]


async def test_a_chore_goes_on_while_it_has_more_and_outlasts_a_failure():
    outcomes = [True, True, ValueError(), False]

    async def step():
        if isinstance(outcome := outcomes.pop(0), Exception):
            raise outcome
        return outcome

    chore = Chore("test", step, seconds=3_600)
    running = asyncio.create_task(chore.run())
    await eventually(lambda: outcomes == [False])
    chore.due.set()
    await eventually(lambda: not outcomes)

    assert running.cancel()
