"""What crowds and very large items cost.

python benchmarks/crowds.py
"""

import asyncio
import tempfile
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from functools import partial
from itertools import product
from pathlib import Path
from timeit import timeit

from loads import areas
from msgspec.json import encode
from rig import Rig, costs, rig

from workreg import Area, Client
from workreg_contracts.formats.decoding import decode_request
from workreg_contracts.requests import Update

CROWD = 1_000
REPEATS = 10
UPDATES = 21


@asynccontextmanager
async def measured(on: Rig, name: str, count: int) -> AsyncIterator[None]:
    """The block does `count` of something. The time runs until every event is sent."""
    await on.settled()
    before, started = on.cpu(), time.perf_counter()
    yield
    await on.settled()
    each, resident = 1e3 * (time.perf_counter() - started) / count, on.workers[0].memory_info().rss / 1e6
    print(f"{name:48} {each:7.1f} ms  {costs(on.cpu_since(before), count)}  {resident:.0f} MB", flush=True)


async def holders(on: Rig, area: Area, file: str) -> None:
    repo, host = f"crowd/{area.kind}", on.hosts[0]
    for joining in (CROWD - REPEATS, REPEATS):
        async with measured(on, f"{joining} more hold {area.value}; each", joining):
            for number in range(joining):
                await on.hosts[number % len(on.hosts)].declare(repo, declared_areas=[area])
    async with measured(on, "  a check", REPEATS):
        for _ in range(REPEATS):
            assert (await host.check(repo, [file])).total == CROWD
    [(overlaps,)] = on.db.execute(
        "SELECT count(*) / 2 FROM overlap_sides JOIN items i ON i.id = item_id WHERE repo LIKE %s",
        [f"%/{repo}"],
    )
    print(f"  {overlaps} overlaps")


async def finish_against_update(on: Rig, crowd: int = 300) -> None:
    """The items share a lock file and nothing else."""
    repo, host = "crowd/finishing", on.hosts[0]
    ids = [(await host.declare(repo, observed_areas=["yarn.lock"])).item.id for _ in range(crowd)]

    async def add_a_file(item_id: str) -> None:
        await host.update(item_id, 1, observed_areas=["yarn.lock", f"{item_id}/a.go"])

    update = 1e3 * await on.cpu_for_each(add_a_file, ids[::5], 0.05)
    finish = 1e3 * await on.cpu_for_each(host.finish, ids[::5], 0.05)
    print(f"a finish among {crowd} on a lock file: {finish:.1f} ms of CPU, or {finish / update:.1f} updates")


async def watchers(on: Rig) -> None:
    for name, repo in (("no watcher", "crowd/alone"), (f"{CROWD} watchers", "crowd/watched")):
        for number in range(CROWD if repo == "crowd/watched" else 0):
            async with Client(on.folder / f"profiles/p{number}.json") as watcher:
                await watcher.watch(repo)
        async with measured(on, f"a declare with {name}", 10 * REPEATS):
            for number in range(10 * REPEATS):
                await on.hosts[0].declare(repo, observed_areas=[f"{number}/{n}.go" for n in range(10)])


async def one_more_file(on: Rig) -> None:
    """Items of each size take turns, and each has a partner. Decoding the request is not counted."""
    seconds, sizes = dict.fromkeys((30, 3_000), 0.0), (30, 3_000)
    for turn, size in product(range(5), sizes):
        repo, files = f"large/{size}-{turn}", areas(f"pkg/{n % 100}/{n}.go" for n in range(size + UPDATES))
        await on.hosts[1].declare(repo, observed_areas=[files[0]["value"]])
        await on.ask("declare", encode({"repo": repo, "idempotencyKey": repo, "observedAreas": files[:size]}))
        first, *bodies = (
            encode({"itemId": repo, "seq": n, "observedAreas": files[: size + n]})
            for n in range(1, UPDATES + 1)
        )
        await on.ask("update", first)
        await on.settled()
        before = on.cpu()
        for body in bodies:
            await on.ask("update", body)
            await asyncio.sleep(0.04)
        seconds[size] += sum(on.cpu_since(before)) - timeit(
            partial(decode_request, body, Update), number=len(bodies)
        )
    small, large = (1e3 * seconds[size] / 5 / (UPDATES - 1) for size in sizes)
    print(f"one more file: {small:.1f} ms of CPU at 30 areas, {large:.1f} ms at 3,000: {large / small:.1f}x")


async def main() -> None:
    with tempfile.TemporaryDirectory() as scratch:
        async with rig(Path(scratch)) as made:
            await one_more_file(made)
            await finish_against_update(made)
            await watchers(made)
            await holders(made, Area("path", "package-lock.json"), "package-lock.json")
            await holders(made, Area("glob", "**"), "src/auth/login.go")


if __name__ == "__main__":
    asyncio.run(main())
