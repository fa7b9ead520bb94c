"""What a session hears at a hook: the work that is live, and overlaps that it has not been told of."""

from collections.abc import Collection, Iterator
from contextlib import suppress

from workreg.advice import wording
from workreg.advice.text import quoted
from workreg.git.file_areas import spelled
from workreg.resident.desk import Desk
from workreg.resident.items import Items
from workreg.resident.seat import Seat
from workreg.resident.session import Session
from workreg.work.rollup import fit
from workreg_contracts import operations, requests
from workreg_contracts.areas import file_of
from workreg_contracts.errors import WorkError
from workreg_contracts.views import Advisory, ListedItem

_SYNC_SECONDS = 5
_NOT_CHECKED = "workreg: overlaps with other people's work are not being checked, as the registry {}."


async def check_edits(desk: Desk, seat: Seat, files: Collection[str]) -> None:
    """Asks at once, since the stored overlap would come only with the next hook.

    A file that has been checked before is checked again only if someone else is known to be near.
    """
    paths = set(map(spelled, files))
    is_near = seat.work and any(overlap.level != "directory" for overlap in seat.work.overlaps or ())
    if not paths or not (is_near or paths - seat.checked_files):
        return
    await desk.settled()
    if seat.work and (seat.item_id or await seat.work.synced(_SYNC_SECONDS)) and not seat.work.problem:
        assert desk.snapshot is not None
        held = {area for area in seat.work.content.observed_areas if file_of(area.kind, area.value) in paths}
        areas, _ = fit(sorted(held - seat.checked), observed=False)
        is_first = not paths <= seat.checked_files
        seat.checked_files |= paths
        seat.checked = (seat.checked & set(seat.work.content.observed_areas)) | held
        with suppress(WorkError):
            if areas:
                reply = await seat.session.client.check(desk.snapshot.repo, areas, item_id=seat.item_id)
                # Nothing tells a restricted result from one that has been told already.
                seat.found += [found for found in reply.overlaps if is_first or not found.restricted]


async def brief(session: Session, desks: list[Desk]) -> None:
    """It also waits for the session's first overlaps, so that one hook brings both."""
    others: dict[str, ListedItem] = {}
    for desk in desks:
        await desk.settled()
        seat = desk.seat_of(session)
        if not (seat and seat.work and desk.snapshot and await seat.work.synced(_SYNC_SECONDS)):
            continue
        mine = seat.work.item
        assert mine is not None
        with suppress(WorkError):
            page = await session.client.request(operations.LIST, requests.List(desk.snapshot.repo, limit=200))
            others |= {
                item.id: item
                for item in page.items
                if item.id != mine.id
                and item.parent_id != mine.id
                and not (item.branch == mine.branch and item.kind == "branch" and item.owner == mine.owner)
            }
            if planned := fit(seat.work.content.declared_areas, observed=False)[0]:
                seat.found += (
                    await session.client.check(desk.snapshot.repo, planned, item_id=mine.id)
                ).overlaps
        await check_edits(desk, seat, desk.snapshot.files)
    session.untold = [text] if (text := wording.briefing(list(others.values()))) else []


def advice(session: Session, desks: list[Desk], items: Items) -> str | None:
    """Call it only when the answer will be delivered: nothing is said twice."""
    seats = [(desk, seat) for desk in desks if (seat := desk.seat_of(session))]
    news = session.adviser.news(
        (found for desk, seat in seats for found in _concerning(desk, seat, items)),
        lambda value: next(filter(None, (desk.reader.local_name(value) for desk in desks)), None),
    )
    problems = [seat.work.problem for _, seat in seats if seat.work and seat.work.problem]
    outage = _not_checked(problems[0]) if problems and not session.told_of_outage else None
    parts, session.untold, session.told_of_outage = [*session.untold, news, outage], [], bool(problems)
    return "\n\n".join(filter(None, parts)) or None


def _not_checked(problem: Exception) -> str:
    if isinstance(problem, WorkError) and not problem.retryable:
        return _NOT_CHECKED.format(f"refuses it: {quoted(problem.message)}")
    return _NOT_CHECKED.format("is unavailable")


def _concerning(desk: Desk, seat: Seat, items: Items) -> Iterator[Advisory]:
    """Leaves out the ways in which someone can seem to collide with themselves."""
    found, seat.found = seat.found, []
    mine = seat.work and seat.work.item
    if not (mine and seat.work and desk.snapshot):
        return
    target = desk.snapshot.fork and desk.snapshot.fork.target
    for advisory in (*found, *(seat.work.overlaps or ())):
        other = advisory.other
        holder = other and items.seat_holding(other.item_id)
        if holder and holder.session.root is seat.session.root:
            continue
        if holder in desk.seats and holder:
            both = set(map(spelled, desk.own_files(holder) & seat.edits.keys()))
            if not any(
                file_of(area.mine.kind, area.mine.value) in both for area in advisory.shared_areas or ()
            ):
                continue
        elif other and other.owner == mine.owner and other.repo == mine.repo:
            stacked_on = other.branch == target and target not in (None, desk.snapshot.default_branch)
            if stacked_on or (other.item_id in items and not holder):
                continue
        yield advisory
