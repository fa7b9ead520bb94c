"""Playing pairs of concurrent changes through a running registry, and scoring its warnings."""

import asyncio
import uuid
from collections import Counter
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import NamedTuple

from workreg import Area, Client, Code, WorkError
from workreg_contracts.views import Item
from workreg_workers.dev.throwaway import Throwaway
from workreg_workers.failure import Failure

ORGANISATION = Path(__file__).with_name("org.toml")
PAIRS_IN_FLIGHT = 6


class Contest(NamedTuple):
    conflicts: bool
    sides: Sequence[list[Area]]


class Outcome(NamedTuple):
    """`shared` is whether the registry kept an area that both sides have."""

    conflicts: bool
    warned: bool
    shared: bool
    dropped: int


async def _play(hosts: Sequence[Client], contest: Contest) -> Outcome:
    """Each side declares its changes, and is warned if its merge gate holds it."""
    repo = f"replay/{uuid.uuid4().hex}"
    items: list[Item] = []
    for host, branch, areas in zip(hosts, "ab", contest.sides, strict=True):
        items.append((await host.declare(repo, branch=branch, observed_areas=areas)).item)
    gates = [await host.gate(repo, branch) for host, branch in zip(hosts, "ab", strict=True)]
    if gates[0].state != gates[1].state:
        raise Failure("only one side of a pair was warned")
    for host, item in zip(hosts, items, strict=True):
        await host.finish(item.id)
    left, right = ({area.value.casefold() for area in item.observed_areas} for item in items)
    return Outcome(
        conflicts=contest.conflicts,
        warned=gates[0].state == "unacknowledged",
        shared=bool(left & right),
        dropped=sum(item.sensitive_areas_dropped for item in items),
    )


def played(registry: Throwaway, contests: Iterable[Contest]) -> list[Outcome | None]:
    """Nothing stands for a pair with a side past the registry's limits."""

    async def play_all() -> list[Outcome | None]:
        room = asyncio.Semaphore(PAIRS_IN_FLIGHT)
        async with (
            Client(registry.profile("left"), timeout=60) as left,
            Client(registry.profile("right"), timeout=60) as right,
        ):

            async def one(contest: Contest) -> Outcome | None:
                async with room:
                    try:
                        return await _play((left, right), contest)
                    except WorkError as error:
                        if error.code != Code.TOO_LARGE:
                            raise
                        return None

            return await asyncio.gather(*map(one, contests))

    return asyncio.run(play_all())


def _percent(part: int, whole: int) -> str:
    return f"{100 * part / whole:.1f}%" if whole else "-"


def score(title: str, outcomes: list[Outcome | None]) -> str:
    counts = Counter((outcome.warned, outcome.conflicts) for outcome in outcomes if outcome)
    caught, warned = counts[True, True], counts[True, True] + counts[True, False]
    too_large = outcomes.count(None)
    return (
        f"{title:8} precision {_percent(caught, warned):>6}"
        f"  recall {_percent(caught, caught + counts[False, True]):>6}"
        f"  pairs warned {_percent(warned, counts.total()):>6} ({warned}, of which {caught} conflict)"
    ) + (f"  ({too_large} too large)" if too_large else "")
