"""Leaving out of an overlap whatever is only the user's work meeting itself."""

import asyncio
from collections.abc import Iterable

from msgspec.structs import replace

from workreg.agents.resident.items import SessionItems
from workreg.agents.resident.participant import Participant
from workreg.checkout.git.checkout import Snapshot
from workreg.checkout.git.file_areas import spelled
from workreg.checkout.git.forks import Fork
from workreg.sdk.work.local_work import Divergence, LocalWork
from workreg.sdk.work.predecessors import branch_label
from workreg_contracts.paths.branches import name_in_fork
from workreg_contracts.views import (
    RISK_RANK,
    Advisory,
    HostPolicy,
    ItemHead,
    OtherSide,
    Risk,
    SharedArea,
    known_risk,
)


async def of_others(
    advisories: Iterable[Advisory],
    participant: Participant,
    items: SessionItems,
    min_risk: Risk,
    *,
    reading: bool = False,
) -> list[Advisory]:
    """With `reading`, the advisories are about files that the session has read and may be about to change."""
    kept = [
        await _without_own_work(each, participant, items, reading)
        for each in advisories
        if each.reaches(min_risk)
    ]
    return [each for each in kept if each and each.reaches(min_risk)]


async def _without_own_work(
    advisory: Advisory, participant: Participant, items: SessionItems, reading: bool
) -> Advisory | None:
    other, snapshot = advisory.other, participant.watcher.snapshot
    if other is None or snapshot is None:
        return advisory
    if is_own(other, participant, items):
        return None
    holder = items.holder_of(other.item_id)
    if reading and holder and holder.session is participant.session:
        return None
    if holder and holder.watcher is participant.watcher:
        # The first session in a checkout also holds files that it never touched.
        edited = holder.own_files() if reading else holder.own_files() & participant.edits.keys()
        both = set(map(spelled, edited))
        return _keeping(advisory, [area for area in advisory.shared_areas or () if area.mine.file in both])
    if holder and not reading and _has_unread_commits(holder, participant):
        holder.watcher.request_read(at_once=True)
        return None  # The stored overlap is looked at again with the next hook.
    theirs = items.local_work(other.item_id) or _pushed_work(other, participant, snapshot)
    mine = participant.local_work()
    if not (mine and theirs and (mine.has_commits or theirs.has_commits)):
        return advisory
    policy = participant.session.client.policy.last
    return await asyncio.to_thread(_since_they_diverged, advisory, mine, theirs, policy, reading)


def _has_unread_commits(holder: Participant, participant: Participant) -> bool:
    """Returns whether the participant's later read of git shows that the holder's branch has moved."""
    theirs, mine = holder.watcher, participant.watcher
    if not (theirs.snapshot and mine.snapshot and theirs.checkout and mine.checkout) or theirs.problem:
        return False
    ref = f"refs/heads/{theirs.snapshot.branch}"
    has_moved = theirs.snapshot.repository.refs.get(ref) != mine.snapshot.repository.refs.get(ref)
    is_same_clone = theirs.checkout.common_dir == mine.checkout.common_dir
    return has_moved and is_same_clone and theirs.read_all_at < mine.read_all_at


def _since_they_diverged(
    advisory: Advisory, mine: LocalWork, theirs: LocalWork, policy: HostPolicy | None, reading: bool
) -> Advisory | None:
    divergence, shown = Divergence(mine, theirs), advisory.shared_areas or ()

    def is_real(own: str, other: str, *, is_use: bool = False) -> bool:
        if divergence.is_only_inherited(theirs, other):
            return False
        is_apart = own == other and not (reading or is_use) and divergence.are_apart(own, policy)
        return reading or not (is_apart or divergence.is_only_inherited(mine, own))

    kept = [
        area for area in shown if is_real(area.mine.file, area.theirs.file, is_use=area.level == "dependency")
    ]
    is_cut = advisory.shared_area_count > len(shown)  # A real one may be among those that are not listed.
    if not kept and is_cut and any(is_real(file, file) for file in map(spelled, mine.files & theirs.files)):
        return advisory
    return _keeping(advisory, kept)


def is_own(other: OtherSide | ItemHead, participant: Participant, items: SessionItems) -> bool:
    """Returns whether the other item is this very work, or work that this branch is built on."""
    snapshot, mine = participant.watcher.snapshot, participant.work and participant.work.item
    assert snapshot is not None
    item_id = other.item_id if isinstance(other, OtherSide) else other.id
    holder, local = items.holder_of(item_id), items.local_work(item_id)
    if holder and holder.watcher is participant.watcher:
        return holder.session.root is participant.session.root
    if mine and other.repo != mine.repo:
        return False
    is_mine = other.owner == participant.session.client.policy.owner
    branch = name_in_fork(other.branch) if is_mine else other.branch
    on_this_branch = branch == branch_label(snapshot.branch)
    if on_this_branch and (other.kind == "branch" or (local and local.root == participant.watcher.root)):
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


def _pushed_work(other: OtherSide, participant: Participant, snapshot: Snapshot) -> LocalWork | None:
    """Returns the user's own pull request, if this clone has its commits."""
    tips = list(snapshot.repository.refs_of(name_in_fork(other.branch), local=False).values())
    if other.kind == "branch" and other.owner == participant.session.client.policy.owner and tips:
        files = frozenset(participant.session.inbox.about(participant.watcher.root).read) | snapshot.files
        return LocalWork(participant.watcher.root, Fork(None, "", tips[0]), files, checked_out=False)
    return None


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
