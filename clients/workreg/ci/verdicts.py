"""Telling the registry what git found, so that its report can count the real conflicts."""

from collections.abc import Mapping
from contextlib import suppress

from workreg.ci.merges import Verdict
from workreg.sdk.client import Client
from workreg_contracts import limits, operations, reports
from workreg_contracts.errors import WorkError


async def record(client: Client, verdicts: Mapping[str, Verdict]) -> None:
    """Takes verdicts by the overlap's id. A failure is ignored, since the next run sends them again."""
    decided = [
        reports.Verdict(id_, bool(each.conflicts)) for id_, each in verdicts.items() if not each.obstacle
    ]
    with suppress(WorkError):
        for first in range(0, len(decided), limits.VERDICTS):
            batch = reports.Verdicts(decided[first : first + limits.VERDICTS])
            await client.request(operations.VERDICTS, batch)
