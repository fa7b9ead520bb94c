"""Deciding which overlaps hold a branch under `--conflicts-only`."""

from collections.abc import Iterable

from workreg.checkout.git.file_areas import spelled
from workreg.ci.merges import DIFFERENT_TARGETS, OUT_OF_DATE, MergeVerdict
from workreg_contracts import reasons
from workreg_contracts.paths.branches import is_pushed_as
from workreg_contracts.views import RISK_RANK, Overlap, Risk, SharedArea, known_risk

NOT_PUSHED = MergeVerdict(obstacle="the other side may have changes that are not pushed")


def matters(overlap: Overlap, verdict: MergeVerdict, min_risk: Risk, *, reaches: bool) -> bool:
    """Returns whether the overlap holds the branch until it is acknowledged.

    `reaches` is whether its true risk is at least `min_risk`, which a restricted view does not show.
    """
    if verdict == DIFFERENT_TARGETS:
        return False
    if verdict.obstacle and verdict != OUT_OF_DATE and reaches:
        return True
    areas = overlap.shared_areas or ()

    def is_waived(area: SharedArea) -> bool:
        return bool(area.capped_by) and RISK_RANK[known_risk(area.risk)] < RISK_RANK[min_risk]

    if any(area.reason in reasons.BREAKS_AFTER_MERGE and not is_waived(area) for area in areas):
        return True
    is_listed_whole = len(areas) >= overlap.shared_area_count
    if overlap.capped_by and not reaches and (all(map(is_waived, areas)) or not is_listed_whole):
        return False
    waived = {side.file for area in areas if is_waived(area) for side in (area.mine, area.theirs)}
    return not waived.issuperset(map(spelled, verdict.conflicts))


def pushed_twin(overlap: Overlap, among: Iterable[Overlap]) -> Overlap | None:
    """For an overlap with a paused session, returns the one with its pushed branch if that shows as much.

    Git's verdict on the branch then stands for the session too. An active session may be ahead at any time.
    """
    session, areas = overlap.other, set(overlap.shared_areas or ())
    if not (session and session.status == "paused" and session.branch):
        return None
    for twin in among:
        if (
            twin.other
            and twin.item_id == overlap.item_id
            and (twin.other.kind, twin.other.repo) == ("branch", session.repo)
            and is_pushed_as(session.branch, twin.other.branch, same_owner=twin.other.owner == session.owner)
            and twin.shared_area_count >= overlap.shared_area_count
            and areas.issubset(twin.shared_areas or ())
        ):
            return twin
    return None
