"""An overlap as one viewer sees it: whole, or restricted to its level and count."""

import msgspec

from workreg_contracts.views import (
    LEVEL_RANK,
    RISK_RANK,
    Advisory,
    EndReason,
    Level,
    OtherSide,
    Overlap,
    Suggestion,
)
from workreg_rules.comparison import Shared
from workreg_rules.item_views import agent_of, owner_of
from workreg_rules.model import ItemBrief, Side, Sides
from workreg_rules.organisation import Organisation, Principal
from workreg_rules.visibility import may_see


def suggestions(level: Level, mine: ItemBrief | None, theirs: ItemBrief) -> list[Suggestion]:
    """`mine` is absent for a check that names no item."""
    found: list[Suggestion] = ["coordinate"]
    if LEVEL_RANK[level] >= LEVEL_RANK["path"]:
        found.append("sequence")
    if theirs.status == "paused" or (
        mine and mine.work_item_url and mine.work_item_url == theirs.work_item_url
    ):
        found.append("handoff")
    if level == "symbol" and theirs.status == "active" and (mine is None or mine.status == "active"):
        found.append("pair_session")
    return found


def is_acknowledged(side: Side) -> bool:
    """An acknowledgement holds until the risk rises past what the person saw."""
    return side.acked_risk is not None and RISK_RANK[side.risk] <= RISK_RANK[side.acked_risk]


def end_reason(*items: ItemBrief) -> EndReason | None:
    """How the first of these items to end did so."""
    ended = sorted((item.ended_at, item.status) for item in items if item.ended_at)
    return None if not ended else "finished" if ended[0][1] == "finished" else "abandoned"


def is_restricted(org: Organisation, viewer: Principal, mine: ItemBrief | None, theirs: ItemBrief) -> bool:
    return not may_see(org, viewer, theirs) or (mine is not None and not may_see(org, viewer, mine))


def advisory(
    org: Organisation,
    viewer: Principal,
    shared: Shared,
    mine: ItemBrief | None,
    theirs: ItemBrief,
    they_acknowledged: bool | None = None,
) -> Advisory:
    if is_restricted(org, viewer, mine, theirs):
        return Advisory(restricted=True, level=shared.level, shared_area_count=shared.count)
    other = OtherSide(
        item_id=theirs.id,
        owner=owner_of(org, theirs),
        agent=agent_of(theirs),
        team=org.principal(theirs.owner).team,
        repo=theirs.repo,
        branch=theirs.branch,
        intent=theirs.intent,
        status=theirs.status,
        work_item_url=theirs.work_item_url,
        acknowledged=they_acknowledged,
        kind=theirs.kind,
    )
    return Advisory(
        restricted=False,
        level=shared.level,
        shared_area_count=shared.count,
        risk=shared.risk,
        other=other,
        shared_areas=shared.areas,
        suggestions=list(suggestions(shared.level, mine, theirs)),
    )


def shared_of(side: Side) -> Shared:
    return Shared(side.level, side.risk, side.shared_count, side.shared_areas)


def stored(org: Organisation, viewer: Principal, sides: Sides, mine: ItemBrief, theirs: ItemBrief) -> Overlap:
    """It is ended as soon as either item is, though that may not yet be recorded."""
    side, other_side = sides
    reason = side.end_reason or end_reason(mine, theirs)
    found = advisory(org, viewer, shared_of(side), mine, theirs, is_acknowledged(other_side))
    return Overlap(
        **msgspec.structs.asdict(found),
        id=side.id,
        version=side.version,
        item_id=side.item_id,
        state="ended" if reason else "open",
        acknowledged=is_acknowledged(side),
        end_reason=None if found.restricted else reason,
    )


def strongest_first(overlap: Advisory) -> tuple[int, int, int]:
    """A sort key that uses only what the viewer is shown, so that the order tells no more."""
    return -RISK_RANK[overlap.assumed_risk], -LEVEL_RANK[overlap.level], -overlap.shared_area_count
