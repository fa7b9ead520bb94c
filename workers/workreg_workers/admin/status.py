"""The `status` command shows the workers and how far behind they are."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import combinations, islice

import nats.errors
from msgspec import Struct

from workreg_contracts.errors import WorkError
from workreg_contracts.paths.repos import seem_the_same
from workreg_store import database
from workreg_store.events import backlog
from workreg_store.events.backlog import Backlog
from workreg_store.items import items
from workreg_store.schema import SchemaError
from workreg_workers.admin import access
from workreg_workers.bus import survey
from workreg_workers.bus.connection import connect_once
from workreg_workers.bus.survey import Instance
from workreg_workers.failure import Failure
from workreg_workers.runtime.settings import Settings

_MOST_NOTES = 20


class RegistryStatus(Struct, rename="camel"):
    workers: list[Instance]
    backlog: Backlog | None = None
    consumer_lag: dict[str, int] = {}
    problems: list[str] = []
    notes: list[str] = []

    def lines(self) -> list[str]:
        found = [
            "  ".join([facts["process"], each.version, facts["roles"], facts["problems"] or "ok"])
            for each in self.workers
            if (facts := each.metadata)
        ]
        if waiting := self.backlog:
            found += [
                f"outbox: {waiting.outbox_rows} events, the oldest {waiting.outbox_seconds:.1f} s",
                f"stale overlaps: {waiting.stale_items} items, the oldest {waiting.stale_seconds:.1f} s",
                f"parked: {waiting.parked}",
            ]
        found += [f"consumer {name}: {count} batches" for name, count in self.consumer_lag.items()]
        return found + self.notes


def _split_repositories(names: list[tuple[str, str]]) -> Iterator[str]:
    by_last_part = defaultdict[tuple[str, str], list[str]](list)
    for org, repo in names:
        by_last_part[org, repo.rpartition("/")[2]].append(repo)
    for (org, _), repos in by_last_part.items():
        for one, other in combinations(repos, 2):
            if seem_the_same(one, other):
                yield f"{org}: if {one} and {other} are one repository, join them in repo_aliases"


async def read(settings: Settings) -> RegistryStatus:
    """Reads as much as it can. A server that cannot be read is named in `problems`."""
    async with await connect_once(settings) as bus:
        status = RegistryStatus(await survey.workers(bus))
        try:
            await bus.jetstream(timeout=3).account_info()
        except nats.errors.Error as error:
            status.problems.append(f"JetStream is unavailable: {error}")
    try:
        async with access.connection(settings) as conn:
            status.backlog = await backlog.read(conn)
            status.consumer_lag = await backlog.batches_by_queue(conn)
            status.notes += islice(_split_repositories(await items.repos_in_use(conn)), _MOST_NOTES)
            await database.require_space(conn)
    except (Failure, SchemaError, WorkError) as error:
        status.problems.append(str(error))

    if missing := survey.unserved(status.workers):
        status.problems.append(f"no healthy worker has the role {', '.join(missing)}")
    elif any(each.metadata["problems"] for each in status.workers):
        status.problems.append("some workers are unhealthy")
    return status
