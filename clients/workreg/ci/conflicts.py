"""Finding the synced branches that git cannot merge, and telling the registry for its report."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import partial

from workreg.ci import items
from workreg.ci.branch import Branch
from workreg.ci.merges import MergeSide, MergeVerdict, TrialMerges
from workreg.connection.unanswered import with_retries
from workreg.sdk.client import Client
from workreg.sdk.work.predecessors import branch_label
from workreg_contracts import limits, operations, reports
from workreg_contracts.errors import WorkError
from workreg_contracts.views import Risk


@dataclass(frozen=True, order=True)
class Conflict:
    branches: tuple[str, ...]
    files: tuple[str, ...]


async def among(
    client: Client, repo: str, branches: Sequence[Branch], merges: TrialMerges, min_risk: Risk
) -> list[Conflict]:
    """Tries each pair of these branches that has an overlap of `min_risk` or more."""
    known = await items.own(client, repo)
    names, sides = {}, {}
    for branch in branches:
        for item in known.get(branch_label(branch.name), [])[:1]:
            names[item.id], sides[item.id] = (
                branch.name,
                MergeSide(branch.head, item.base_commit, item.target),
            )
    pairs: dict[str, tuple[str, str]] = {}
    for item_id, name in names.items():
        reply = await with_retries(partial(client.gate, repo, branch_label(name) or name, min_risk=min_risk))
        overlaps = reply.overlaps
        # The gate may hide or cut another branch. This key declared both items, so it sees them whole.
        if reply.truncated or any(overlap.restricted for overlap in overlaps):
            overlaps = await with_retries(partial(client.overlaps, item_id))
        for each in overlaps:
            if (
                each.item_id == item_id
                and each.other
                and each.other.item_id in names
                and each.reaches(min_risk)
            ):
                pairs[each.id] = item_id, each.other.item_id
    tried = await merges.of_overlaps({id_: (sides[one], sides[other]) for id_, (one, other) in pairs.items()})
    await record(client, tried)
    return sorted(
        Conflict(tuple(sorted(names[item_id] for item_id in pairs[id_])), verdict.conflicts)
        for id_, verdict in tried.items()
        if verdict.conflicts
    )


async def record(client: Client, verdicts: Mapping[str, MergeVerdict]) -> None:
    """Takes verdicts by the overlap's id. A failure is ignored, since the next run sends them again."""
    decided = [
        reports.Verdict(id_, bool(each.conflicts)) for id_, each in verdicts.items() if not each.obstacle
    ]
    with suppress(WorkError):
        for first in range(0, len(decided), limits.VERDICTS):
            batch = reports.Verdicts(decided[first : first + limits.VERDICTS])
            await client.request(operations.VERDICTS, batch)
