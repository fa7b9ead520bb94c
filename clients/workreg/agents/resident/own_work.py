"""Leaving out of an overlap whatever is only the user's work meeting itself."""

from collections.abc import Iterable

from msgspec.structs import replace

from workreg.agents.resident.items import SessionItems
from workreg.agents.resident.participant import Participant
from workreg.checkout.git.checkout import Snapshot
from workreg.checkout.git.file_areas import spelled
from workreg.sdk.work.predecessors import branch_label
from workreg_contracts.paths.branches import name_in_fork
from workreg_contracts.views import (
    RISK_RANK,
    Advisory,
    ItemHead,
    OtherSide,
    SharedArea,
    known_risk,
)


def of_others(
    advisories: Iterable[Advisory], participant: Participant, items: SessionItems, *, reading: bool = False
) -> list[Advisory]:
    """With `reading`, the advisories are about files that the session has read and may be about to change."""
    return list(filter(None, (_without_own_work(each, participant, items, reading) for each in advisories)))


def _without_own_work(
    advisory: Advisory, participant: Participant, items: SessionItems, reading: bool
) -> Advisory | None:
    other = advisory.other
    if other is None or participant.watcher.snapshot is None:
        return advisory
    holder = items.holder_of(other.item_id)
    if items.has_finished(other.item_id):
        return None
    if is_own(other, participant, items) or (reading and holder and holder.session is participant.session):
        return None
    if holder and holder.watcher is participant.watcher:
        # The first session in a checkout also holds files that it never touched.
        edited = holder.own_files() if reading else holder.own_files() & participant.edits.keys()
        both = set(map(spelled, edited))
        return _keeping(advisory, [area for area in advisory.shared_areas or () if area.mine.file in both])
    return advisory


def is_own(other: OtherSide | ItemHead, participant: Participant, items: SessionItems) -> bool:
    """Returns whether the other item is this very work, or work that this branch is built on."""
    snapshot, mine = participant.watcher.snapshot, participant.work and participant.work.item
    assert snapshot is not None
    item_id = other.item_id if isinstance(other, OtherSide) else other.id
    holder = items.holder_of(item_id)
    if holder and holder.watcher is participant.watcher:
        return holder.session.root is participant.session.root
    if mine and other.repo != mine.repo:
        return False
    is_mine = other.owner == participant.session.client.policy.owner
    branch = name_in_fork(other.branch) if is_mine else other.branch
    on_this_branch = branch == branch_label(snapshot.branch)
    place = items.places().get(item_id) if on_this_branch else None
    if on_this_branch and (other.kind == "branch" or (place and place.folder == participant.watcher.root)):
        return True
    if not is_mine:
        return False
    if other.kind == "claim":
        return on_this_branch or (snapshot.branch is None and _is_at_head(other.branch, snapshot))
    target = snapshot.fork and snapshot.fork.target
    stacked_on = branch == target and target not in (None, snapshot.default_branch)
    # A session here may go on changing the branch beneath this one, and git can tell what is new there.
    return not holder and (stacked_on or item_id in items)


def _is_at_head(branch: str | None, snapshot: Snapshot) -> bool:
    """Jujutsu keeps HEAD detached, at the commit of the bookmark that the user has in mind."""
    tip = snapshot.fork and snapshot.fork.tip
    return tip is not None and snapshot.repository.refs.get(f"refs/heads/{branch}") == tip


def _keeping(advisory: Advisory, areas: list[SharedArea]) -> Advisory | None:
    left_out = len(advisory.shared_areas or ()) - len(areas)
    if not left_out:
        return advisory
    if not areas:
        return None
    strongest = max(areas, key=lambda area: RISK_RANK[known_risk(area.risk)])
    count = advisory.shared_area_count - left_out
    return replace(
        advisory,
        shared_areas=areas,
        shared_area_count=count,
        risk=strongest.risk,
        level=strongest.level,
        reason=strongest.reason,
    )
