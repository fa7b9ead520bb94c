"""Gathers what a session hears at a hook, which is the live work and the overlaps that are new to it."""

from collections.abc import Collection, Iterator
from contextlib import suppress
from dataclasses import replace

from workreg.advice import wording
from workreg.advice.status_line import NOT_CHECKED, status_line
from workreg.advice.text import quoted
from workreg.git.file_areas import spelled
from workreg.resident.items import SessionItems
from workreg.resident.participant import Participant
from workreg.resident.session import Session
from workreg.resident.shared_checkout import SharedCheckout
from workreg.work.rollup import fit
from workreg_contracts import operations, requests
from workreg_contracts.areas import file_of
from workreg_contracts.errors import WorkError
from workreg_contracts.views import Advisory, ListedItem, Risk

_SYNC_SECONDS = 5
_NOT_CHECKED = "workreg: overlaps with other people's work are not being checked, as the registry {}."


async def check_edits(shared: SharedCheckout, participant: Participant, files: Collection[str]) -> None:
    """Checks edited files at once, since the stored overlap would arrive only in time for the next hook.

    A file that has been checked before is checked again only if someone else is known to share a file.
    """
    paths = set(map(spelled, files))
    is_near = participant.work and any(
        overlap.level != "directory" for overlap in participant.work.overlaps or ()
    )
    if not paths or not (is_near or paths - participant.checked_files):
        return
    await shared.updated()
    if (
        participant.work
        and (participant.item_id or await participant.work.synced(_SYNC_SECONDS))
        and not participant.work.problem
    ):
        assert shared.watcher.snapshot is not None
        held = {
            area
            for area in participant.work.content.observed_areas
            if file_of(area.kind, area.value) in paths
        }
        areas, _ = fit(sorted(held - participant.checked), observed=False)
        is_first = not paths <= participant.checked_files
        participant.checked_files |= paths
        participant.checked = (participant.checked & set(participant.work.content.observed_areas)) | held
        with suppress(WorkError):
            if areas:
                reply = await participant.session.client.check(
                    shared.watcher.snapshot.repo, areas, item_id=participant.item_id
                )
                # A restricted result cannot be told apart from one that was reported before.
                participant.found += [found for found in reply.overlaps if is_first or not found.restricted]


async def brief(session: Session, checkouts: list[SharedCheckout]) -> None:
    """Prepares the briefing. It also waits for the session's first overlaps, so that one hook brings both."""
    others: dict[str, ListedItem] = {}
    for shared in checkouts:
        await shared.updated()
        participant = shared.participant_of(session)
        if not (
            participant
            and participant.work
            and shared.watcher.snapshot
            and await participant.work.synced(_SYNC_SECONDS)
        ):
            continue
        mine = participant.work.item
        assert mine is not None
        with suppress(WorkError):
            page = await session.client.request(
                operations.LIST, requests.List(shared.watcher.snapshot.repo, limit=200)
            )
            others |= {
                item.id: item
                for item in page.items
                if item.id != mine.id
                and item.parent_id != mine.id
                and not (item.branch == mine.branch and item.kind == "branch" and item.owner == mine.owner)
            }
            if planned := fit(participant.work.content.declared_areas, observed=False)[0]:
                participant.found += (
                    await session.client.check(shared.watcher.snapshot.repo, planned, item_id=mine.id)
                ).overlaps
        await check_edits(shared, participant, shared.watcher.snapshot.files)
    session.pending = [text] if (text := wording.briefing(list(others.values()))) else []


def advice(session: Session, checkouts: list[SharedCheckout], items: SessionItems) -> str | None:
    """Returns what is new, and marks it as told. Call it only when the answer will be delivered."""
    participants = [
        (shared, participant) for shared in checkouts if (participant := shared.participant_of(session))
    ]
    news = session.adviser.news(
        (found for shared, participant in participants for found in _concerning(shared, participant, items)),
        lambda value: next(
            filter(None, (shared.watcher.reader.local_name(value) for shared in checkouts)), None
        ),
    )
    problems = [
        participant.work.problem
        for _, participant in participants
        if participant.work and participant.work.problem
    ]
    outage = _not_checked(problems[0]) if problems and not session.told_of_outage else None
    parts, session.pending, session.told_of_outage = [*session.pending, news, outage], [], bool(problems)
    return "\n\n".join(filter(None, parts)) or None


def line(shared: SharedCheckout, items: SessionItems, min_risk: Risk) -> str | None:
    """Returns the status line for all sessions in a checkout, or `None` if there is none."""
    if not shared.participants:
        return None
    overlaps: list[Advisory] = []
    for participant in shared.participants:
        if not participant.work or participant.work.problem or participant.work.overlaps is None:
            return NOT_CHECKED
        overlaps += _concerning(shared, replace(participant, found=[]), items)
    return status_line(overlaps, min_risk)


def _not_checked(problem: Exception) -> str:
    if isinstance(problem, WorkError) and not problem.retryable:
        return _NOT_CHECKED.format(f"refuses it: {quoted(problem.message)}")
    return _NOT_CHECKED.format("is unavailable")


def _concerning(shared: SharedCheckout, participant: Participant, items: SessionItems) -> Iterator[Advisory]:
    """Yields the participant's overlaps, without those in which someone only collides with themselves."""
    found, participant.found = participant.found, []
    mine = participant.work and participant.work.item
    if not (mine and participant.work and shared.watcher.snapshot):
        return
    target = shared.watcher.snapshot.fork and shared.watcher.snapshot.fork.target
    for advisory in (*found, *(participant.work.overlaps or ())):
        other = advisory.other
        holder = other and items.holder_of(other.item_id)
        if holder and holder.session.root is participant.session.root:
            continue
        if holder in shared.participants and holder:
            both = set(map(spelled, shared.own_files(holder) & participant.edits.keys()))
            if not any(
                file_of(area.mine.kind, area.mine.value) in both for area in advisory.shared_areas or ()
            ):
                continue
        elif other and other.owner == mine.owner and other.repo == mine.repo:
            stacked_on = other.branch == target and target not in (
                None,
                shared.watcher.snapshot.default_branch,
            )
            if stacked_on or (other.item_id in items and not holder):
                continue
        yield advisory
