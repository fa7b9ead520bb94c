"""Finding the pairs of synced branches that git cannot merge."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial

from workreg.ci import items, verdicts
from workreg.ci.branch import Branch
from workreg.ci.merges import Side, TrialMerges
from workreg.connection.retrying import with_retries
from workreg.sdk.client import Client
from workreg.sdk.work.predecessors import branch_label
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
            names[item.id], sides[item.id] = branch.name, Side(branch.head, item.base_commit, item.target)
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
    await verdicts.record(client, tried)
    return sorted(
        Conflict(tuple(sorted(names[item_id] for item_id in pairs[id_])), verdict.conflicts)
        for id_, verdict in tried.items()
        if verdict.conflicts
    )
