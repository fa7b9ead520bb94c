"""What crowds and very large items cost.

python benchmarks/crowds.py
"""

import asyncio
import tempfile
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from pathlib import Path

from rig import Rig, costs, rig

from workreg import Area, Client

CROWD = 1_000
REPEATS = 10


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


async def watchers(on: Rig) -> None:
    for name, repo in (("no watcher", "crowd/alone"), (f"{CROWD} watchers", "crowd/watched")):
        for number in range(CROWD if repo == "crowd/watched" else 0):
            async with Client(on.folder / f"profiles/p{number}.json") as watcher:
                await watcher.watch(repo)
        async with measured(on, f"a declare with {name}", 10 * REPEATS):
            for number in range(10 * REPEATS):
                await on.hosts[0].declare(repo, observed_areas=[f"{number}/{n}.go" for n in range(10)])


async def one_more_file(on: Rig, size: int) -> None:
    host, files = on.hosts[0], [f"pkg/{n % 100}/{n}.go" for n in range(size + REPEATS)]
    item = (await host.declare(f"large/{size}", observed_areas=files[:size])).item
    async with measured(on, f"one more file in an item of {size} areas", REPEATS):
        for seq in range(1, REPEATS + 1):
            await host.update(item.id, seq, observed_areas=files[: size + seq])
            await on.settled()
    async with measured(on, "  an update that changes nothing", REPEATS):
        for seq in range(REPEATS + 1, 2 * REPEATS + 1):
            await host.update(item.id, seq, observed_areas=files)


async def main() -> None:
    with tempfile.TemporaryDirectory() as scratch:
        async with rig(Path(scratch)) as made:
            for size in (30, 3_000):
                await one_more_file(made, size)
            await watchers(made)
            await holders(made, Area("path", "package-lock.json"), "package-lock.json")
            await holders(made, Area("glob", "**"), "src/auth/login.go")


if __name__ == "__main__":
    asyncio.run(main())
