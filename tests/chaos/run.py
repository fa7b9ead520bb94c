"""Breaks a deployment under load in each way that we know, and checks that nothing acknowledged is lost.

python -m tests.chaos.run [--seed N]
"""

import argparse
import asyncio
import logging
import random
import sys
import tempfile
import time
from pathlib import Path

import psycopg

from tests.chaos import checker
from tests.chaos.hosts import Hosts, seconds_until_service
from tests.chaos.world import World
from workreg_workers import worker

EACH_ALONE = [(role,) for role in worker.ROLES]
RECOVERY_SECONDS = 10


def violations(world, hosts, planted=None):
    with psycopg.connect(world.stack.database_url) as db:
        db.isolation_level = psycopg.IsolationLevel.REPEATABLE_READ
        if planted:
            db.execute("LOCK items, overlap_sides, audit IN EXCLUSIVE MODE")
            db.execute(planted)
        found = checker.violations(db, hosts)
        db.rollback()
    return found


async def verdict(world, hosts):
    """What is still violated after up to a minute of quiet."""
    hosts.go_quiet()
    await asyncio.sleep(1)
    deadline = time.monotonic() + 60
    while (found := violations(world, hosts)) and time.monotonic() < deadline:
        await asyncio.sleep(1)
    [(overlaps,)] = world.stack.sql("SELECT count(DISTINCT id) FROM overlap_sides")
    writes = sum(each.applied for each in hosts.answers)
    print(f"{writes} acknowledged writes, {overlaps} overlaps, {len(hosts.abandoned)} items seen abandoned")
    return found


async def chaos(folder, seed, groups=EACH_ALONE, seconds=8, only=None):
    """The violations, the planted faults that the checker missed, and each fault's time to recover."""
    chance, recoveries = random.Random(seed), {}
    async with World(folder, chance, groups, seconds) as world, Hosts(world.org, seed, 12) as hosts:
        faults = [each for each in world.faults().items() if only is None or each[0].startswith(only)]
        for name, fault in chance.sample(faults, len(faults)):
            await asyncio.sleep(chance.uniform(0.5, 1) * seconds / 2)
            await fault()
            recoveries[name] = await seconds_until_service(world.org, set().union(*groups))
            print(f"{name:22} service was back {recoveries[name]:4.1f} s after its end", flush=True)
            await world.mend()
        found = await verdict(world, hosts)
        world.stack.stop_workers()  # so that nothing waits on the planted faults' locks
        missed = [
            name
            for name, statement in checker.PLANTED.items()
            if name not in violations(world, hosts, statement)
        ]
    return found, missed, recoveries


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--seed", type=int, default=1)
    arguments = parser.parse_args()
    logging.getLogger("workreg").setLevel(logging.ERROR)
    with tempfile.TemporaryDirectory() as folder:
        problems, missed, recoveries = asyncio.run(chaos(Path(folder), arguments.seed))
    print(f"the checker missed {len(missed)} of {len(checker.PLANTED)} planted faults")
    problems += [f"the checker missed that {name}" for name in missed]
    problems += [f"{name} took too long" for name, took in recoveries.items() if took > RECOVERY_SECONDS]
    print("\n".join(problems) or "all held")
    sys.exit(bool(problems))


if __name__ == "__main__":
    main()
