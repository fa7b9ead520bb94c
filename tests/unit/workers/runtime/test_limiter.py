import asyncio
import random
from collections import Counter

import pytest

from tests.support.refusals import refused
from workreg_workers.runtime.limiter import Limiter


async def test_a_flood_holds_up_a_colleague_for_one_round():
    limiter, order = Limiter(1, per_org=1), []

    async def ask(member):
        async with limiter.turn("acme", member):
            order.append(member)
            await asyncio.sleep(0)

    await asyncio.gather(*map(ask, ["flood"] * 20 + ["colleague"]))

    assert order.index("colleague") == 2


async def test_who_waits_too_long_is_refused_and_leaves_the_queue():
    limiter = Limiter(1, per_org=1, patience=0.01)

    async with limiter.turn("acme", "alice"):
        with refused(503, "busy"):
            async with limiter.turn("acme", "bob"):
                pass

    async with limiter.turn("acme", "carol"):
        assert not limiter._waiting


@pytest.mark.parametrize("seed", range(5))
async def test_no_limit_is_passed_and_no_turn_is_lost_whenever_callers_are_cancelled(seed):
    chance, limiter, inside, most = random.Random(seed), Limiter(6, per_org=4), Counter(), Counter()

    async def ask(org, member):
        async with limiter.turn(org, member):
            takers = {"total": (), "org": (org,), "member": (org, member)}
            inside.update(takers.values())
            for kind, taker in takers.items():
                most[kind] = max(most[kind], inside[taker])
            try:
                for _ in range(chance.randrange(8)):
                    await asyncio.sleep(0)
            finally:
                inside.subtract(takers.values())

    tasks = [asyncio.create_task(ask(chance.choice("aaab"), chance.choice("xxxxy"))) for _ in range(600)]
    for task in chance.sample(tasks, 300):
        await asyncio.sleep(0)
        task.cancel()
    await asyncio.wait(tasks)

    assert most == {"total": 6, "org": 4, "member": 3}
    assert (limiter._free, limiter._taken, limiter._waiting) == (6, {}, {})
