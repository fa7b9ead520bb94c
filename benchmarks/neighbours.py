"""How long other people wait while one principal does its worst, and how much memory a worker takes.

python benchmarks/neighbours.py
"""

import asyncio
import multiprocessing
import random
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from contextlib import suppress
from itertools import count
from multiprocessing.synchronize import Event
from pathlib import Path

import psycopg
from rig import Rig, rig

from workreg import Area, Client, WorkError
from workreg_contracts import limits

SECONDS, IN_FLIGHT = 9, 150
REPO = "bench/flooded"


def letters(length: int) -> str:
    return "".join(random.choices("abcdefgh", k=length))


def long_globs() -> list[Area]:
    return [Area("glob", f"{letters(8)}/{'{a,b}' * 6}/{'x?' * 450}") for _ in range(limits.GLOBS_PER_LIST)]


def awkward_globs() -> list[Area]:
    """As many patterns as a list may have, none of which a test of its ends or its length rules out."""
    return [
        Area("glob", f"**/*?*/**/*?{{a,b,c,d,e}}*?*{letters(1)}*?*{letters(1)}*/**/*") for _ in range(200)
    ]


def new_paths() -> list[Area]:
    return [Area("path", f"{letters(2)}/{letters(4)}/{letters(30)}") for _ in range(limits.AREAS_PER_LIST)]


LOADS: dict[str, tuple[str, Callable[[], list[Area]]]] = {
    "checks of long globs, which are refused": ("check", long_globs),
    "checks of awkward globs": ("check", awkward_globs),
    "checks of 5,000 new paths": ("check", new_paths),
    "checks of the root": ("check", lambda: [Area("directory", ".")]),
    "updates to awkward globs": ("update", awkward_globs),
    "updates to 5,000 new paths": ("update", new_paths),
}


def flood(profile: Path, name: str, begins: Event) -> None:
    op, make = LOADS[name]
    lists = [make() for _ in range(20)]

    async def lane(host: Client, item_id: str) -> None:
        for seq in count(1):
            with suppress(WorkError):
                areas = random.choice(lists)
                await (
                    host.check(REPO, areas)
                    if op == "check"
                    else host.update(item_id, seq, declared_areas=areas)
                )

    async def run() -> None:
        async with Client(profile, timeout=60) as host:
            items = [(await host.declare(REPO, intent="flood")).item for _ in range(IN_FLIGHT)]
            begins.set()
            await asyncio.gather(*(lane(host, item.id) for item in items))

    asyncio.run(run())


class Bystanders:
    """Two people of another organisation, who heartbeat, check, and warn each other."""

    def __init__(self, hosts: list[Client]) -> None:
        self._hosts, self._heard, self._seqs = hosts, asyncio.Queue[object](), count(1)

    async def start(self) -> None:
        self._items = [
            (await host.declare("other/app", observed_areas=files)).item
            for host, files in zip(self._hosts, (["a.py"], []), strict=True)
        ]
        for host in self._hosts:
            host.transport.listeners.append(
                lambda event: "overlap" in event.type and self._heard.put_nowait(event)
            )
            await host.transport.listen()

    async def _warn(self) -> None:
        seq = next(self._seqs)
        await self._hosts[1].update(self._items[1].id, seq, observed_areas=["a.py"] * (seq % 2))
        await self._heard.get(), await self._heard.get()

    async def times(self, seconds: float) -> dict[str, list[float]]:
        acts = {
            "heartbeat": lambda: self._hosts[0].heartbeat(self._items[0].id),
            "check": lambda: self._hosts[1].check("other/app", ["a.py"]),
            "warning": self._warn,
        }
        found: dict[str, list[float]] = {name: [] for name in acts}
        deadline = time.perf_counter() + seconds
        while time.perf_counter() < deadline:
            for name, act in acts.items():
                await asyncio.sleep(0.02)
                started = time.perf_counter()
                await act()
                found[name].append(time.perf_counter() - started)
        return {name: sorted(times) for name, times in found.items()}


async def other_organisation(on: Rig, scratch: Path) -> list[Client]:
    (scratch / "other.toml").write_text('id = "other"\n[people]\na = {}\nb = {}\n')
    for arguments in (
        ["org", "apply", scratch / "other.toml"],
        ["issue", "other", "--all", "--out", scratch],
    ):
        command = [sys.executable, "-m", "workreg_workers", *arguments, "--dir", on.folder]
        subprocess.run(command, check=True, stdout=subprocess.DEVNULL)
    return [Client(scratch / f"{name}.json", timeout=60) for name in "ab"]


async def colleague(on: Rig) -> float:
    """Returns the median time of a check of 20 paths in the flooded repository."""
    files = [f"pkg/cmd/number{n}/abcdefgh.go" for n in range(20)]
    return (await on.drive(lambda: on.hosts[2].check(REPO, files), 1, 2)).percentile(50)


async def floods(on: Rig, scratch: Path) -> None:
    hosts = await other_organisation(on, scratch)
    bystanders = Bystanders(hosts)
    await bystanders.start()
    idle = {name: times[len(times) // 2] for name, times in (await bystanders.times(SECONDS)).items()}
    print("idle medians:", ", ".join(f"{name} {1e3 * median:.1f} ms" for name, median in idle.items()))

    async def report(name: str) -> None:
        worst = {what: times[-1] / idle[what] for what, times in (await bystanders.times(SECONDS)).items()}
        shown = ", ".join(f"{what} {ratio:.0f}x" for what, ratio in worst.items())
        print(f"{name:42} the slowest {shown}; {on.workers[0].memory_info().rss / 1e6:.0f} MB", flush=True)

    before = await colleague(on)
    await on.hosts[1].declare(REPO, declared_areas=awkward_globs())
    print(f"a colleague's check: {1e3 * before:.1f} ms, and {1e3 * await colleague(on):.1f} ms beside globs")
    for _ in range(5):
        await on.hosts[1].declare(REPO, observed_areas=new_paths())
    for name in LOADS:
        spawning = multiprocessing.get_context("spawn")
        begins = spawning.Event()
        process = spawning.Process(target=flood, args=(on.folder / "profiles/p0.json", name, begins))
        process.start()
        await asyncio.to_thread(begins.wait)
        await report(name)
        process.kill()
        await asyncio.sleep(3)
        await on.abandon("%")
        await on.hosts[1].declare(REPO, declared_areas=awkward_globs())
        for _ in range(5):
            await on.hosts[1].declare(REPO, observed_areas=new_paths())

    item = (await on.hosts[0].declare(REPO)).item
    with psycopg.connect(on.database_url) as locker:
        locker.execute("SELECT FROM items WHERE id = %s FOR UPDATE", [item.id])
        blocked = [on.hosts[0].heartbeat(item.id), *(host.update(item.id, 1) for host in on.hosts[:1] * 8)]
        waiting = asyncio.gather(*blocked, return_exceptions=True)
        await report("a locked row")
    await waiting
    for host in hosts:
        await host.close()


async def many_repositories(on: Rig) -> None:
    for number in range(600):
        files = [f"{letters(3)}/{letters(12)}.go" for _ in range(500)]
        await on.hosts[number % len(on.hosts)].declare(f"many/r{number}", observed_areas=files)
        if number % 200 == 199:
            await on.settled()
            print(f"{number + 1} repositories of 500 areas: {on.workers[0].memory_info().rss / 1e6:.0f} MB")


async def main() -> None:
    with tempfile.TemporaryDirectory() as scratch:
        async with rig(Path(scratch)) as made:
            await floods(made, Path(scratch))
    with tempfile.TemporaryDirectory() as scratch:
        async with rig(Path(scratch)) as made:
            print(f"a new worker: {made.workers[0].memory_info().rss / 1e6:.0f} MB")
            await many_repositories(made)


if __name__ == "__main__":
    asyncio.run(main())
