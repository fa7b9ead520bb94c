"""Plays real pairs of concurrent changes through a running registry, and scores its warnings.

    python benchmarks/replay.py FILE...

A file has one JSON object a line, and may be gzipped: `conflicts` lists the paths on which git's
merge failed, and the sides `a` and `b` each have `paths` and, optionally, `symbols` by path.
It exits with 1 unless the warnings on paths alone equal a plain set intersection.
"""

import argparse
import asyncio
import gzip
import sys
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from itertools import islice
from pathlib import Path

import msgspec

from workreg import Area, Client, Code, WorkError
from workreg_contracts.views import Item
from workreg_workers.dev.throwaway import Throwaway, throwaway
from workreg_workers.failure import Failure

ORGANISATION = Path(__file__).with_name("org.toml")
PAIRS_IN_FLIGHT = 6


class Side(msgspec.Struct):
    paths: list[str]
    symbols: dict[str, list[str]] = {}


class Pair(msgspec.Struct):
    conflicts: list[str]
    a: Side
    b: Side


class Outcome(msgspec.Struct):
    """`shared` is the set intersection of the paths that the registry kept."""

    conflicts: bool
    warned: bool
    shared: bool
    dropped: int


def by_path(side: Side) -> list[Area]:
    return [Area("path", path) for path in side.paths]


def by_symbol(side: Side) -> list[Area]:
    return [
        area
        for path in side.paths
        for area in [Area("symbol", f"{path}#{name}") for name in side.symbols.get(path, ())]
        or [Area("path", path)]
    ]


def read(file: Path) -> Iterator[Pair]:
    try:
        with gzip.open(file) if file.suffix == ".gz" else file.open("rb") as lines:
            for number, line in enumerate(lines, 1):
                try:
                    if line := line.decode("utf-8-sig").strip():
                        yield msgspec.json.decode(line, type=Pair)
                except ValueError as error:
                    raise Failure(f"{file}, line {number}: {error}") from None
    except (OSError, EOFError) as error:
        raise Failure(f"{file} cannot be read: {error}") from None


async def play(
    hosts: Sequence[Client], repo: str, pair: Pair, areas: Callable[[Side], list[Area]]
) -> Outcome:
    """Each side declares its changes, and is warned if its merge gate holds it."""
    items: list[Item] = []
    for host, branch, side in zip(hosts, "ab", (pair.a, pair.b), strict=True):
        items.append((await host.declare(repo, branch=branch, observed_areas=areas(side))).item)
    gates = [await host.gate(repo, branch) for host, branch in zip(hosts, "ab", strict=True)]
    if gates[0].state != gates[1].state:
        raise Failure(f"only one side was warned in {repo}")
    for host, item in zip(hosts, items, strict=True):
        await host.finish(item.id)
    left, right = ({area.value.casefold() for area in item.observed_areas} for item in items)
    return Outcome(
        conflicts=bool(pair.conflicts),
        warned=gates[0].state == "unacknowledged",
        shared=bool(left & right),
        dropped=sum(item.sensitive_areas_dropped for item in items),
    )


async def replay(
    registry: Throwaway, name: str, pairs: list[Pair], areas: Callable[[Side], list[Area]]
) -> list[Outcome | None]:
    """Nothing stands for a pair with a side past the registry's limits."""
    room = asyncio.Semaphore(PAIRS_IN_FLIGHT)
    async with (
        Client(registry.profile("left"), timeout=60) as left,
        Client(registry.profile("right"), timeout=60) as right,
    ):

        async def one(number: int, pair: Pair) -> Outcome | None:
            async with room:
                try:
                    return await play((left, right), f"replay/{name}-{number}", pair, areas)
                except WorkError as error:
                    if error.code != Code.TOO_LARGE:
                        raise
                    return None

        return await asyncio.gather(*(one(number, pair) for number, pair in enumerate(pairs)))


def percent(part: int, whole: int) -> str:
    return f"{100 * part / whole:.1f}%" if whole else "-"


def score(title: str, outcomes: list[Outcome]) -> str:
    counts = Counter((outcome.warned, outcome.conflicts) for outcome in outcomes)
    caught, warned = counts[True, True], counts[True, True] + counts[True, False]
    return (
        f"{title:8} precision {percent(caught, warned):>6}"
        f"  recall {percent(caught, caught + counts[False, True]):>6}"
        f"  pairs warned {percent(warned, len(outcomes)):>6}"
    )


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("files", nargs="+", type=Path, metavar="FILE")
    parser.add_argument("--limit", type=int, help="pairs from each file")
    arguments = parser.parse_args()
    pairs = [pair for file in arguments.files for pair in islice(read(file), arguments.limit)]
    print(f"{len(pairs)} pairs, of which {sum(bool(pair.conflicts) for pair in pairs)} conflict")
    scored = {}
    with throwaway(ORGANISATION, WORKREG_RATE_LIMIT="0") as registry:
        for name, areas in (("paths", by_path), ("symbols", by_symbol)):
            outcomes = asyncio.run(replay(registry, name, pairs, areas))
            scored[name] = [outcome for outcome in outcomes if outcome]
            too_large = outcomes.count(None)
            print(score(name, scored[name]) + (f"  ({too_large} too large)" if too_large else ""), flush=True)
    differing = sum(outcome.warned != outcome.shared for outcome in scored["paths"])
    print(f"{sum(outcome.dropped for outcome in scored['paths'])} sensitive paths were dropped")
    print(f"{differing} pairs differ from a set intersection of the other paths")
    return 1 if differing else 0


if __name__ == "__main__":
    try:
        sys.exit(main())
    except (Failure, WorkError) as error:
        sys.exit(f"replay: {error}")
