"""How smooth the board is with 10,000 live items in one repository, while they change.

PYTHONPATH=. python benchmarks/board.py
"""

import asyncio
import statistics
import tempfile
import time
from pathlib import Path

from playwright.async_api import async_playwright
from rig import rig

from tests.support.browser import launch_options
from workreg.connection.gateway import board_link

ITEMS = 10_000
REPO = "bench/board"

_FRAME_GAPS = """async () => {
    const times = [performance.now()];
    while (times.at(-1) - times[0] < 10000) times.push(await new Promise(requestAnimationFrame));
    return times.slice(2).map((time, n) => time - times[n + 1]);
}"""


def files(number: int) -> list[str]:
    """Each item shares one with its neighbour."""
    return [f"team{number // 100}/part{number // 2}/{name}.go" for name in ("shared", number, -number)]


async def main() -> None:
    with tempfile.TemporaryDirectory() as scratch:
        async with rig(Path(scratch)) as made, async_playwright() as playwright:
            hosts = [made.hosts[number % len(made.hosts)] for number in range(ITEMS)]
            items = []
            for first in range(0, ITEMS, 20):
                declares = (hosts[n].declare(REPO, observed_areas=files(n)) for n in range(first, first + 20))
                items += [reply.item for reply in await asyncio.gather(*declares)]
            await made.settled()
            page = await (await playwright.chromium.launch(**launch_options())).new_page()
            started = time.perf_counter()
            await page.goto(board_link(hosts[0].profile, REPO))
            await page.locator("#summary", has_text="000 live items").wait_for()
            print(f"shown after {time.perf_counter() - started:.1f} s")

            frames, changes = asyncio.create_task(page.evaluate(_FRAME_GAPS)), 0
            while not frames.done():
                await hosts[changes].update(items[changes].id, 1, intent="changed")
                await asyncio.sleep(0.1)
                changes += 1
            gaps = frames.result()
            cuts = statistics.quantiles(gaps, n=100)
            print(f"with {changes} changes in 10 s, between frames:", end=" ")
            print(f"p50 {cuts[49]:.0f} ms, p99 {cuts[98]:.0f} ms, the longest {max(gaps):.0f} ms")


if __name__ == "__main__":
    asyncio.run(main())
