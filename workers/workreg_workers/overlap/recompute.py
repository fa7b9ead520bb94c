"""Bringing one item's stored overlaps up to date."""

from functools import partial

from workreg_store import acknowledgements, areas, audit, items, outbox, overlaps, recomputes
from workreg_store.acknowledgements import Party
from workreg_store.database import Session
from workreg_store.rows import Cause, WholeItem
from workreg_workers.overlap.search import search
from workreg_workers.rules import crowds
from workreg_workers.rules.comparison import may_overlap
from workreg_workers.rules.matching import blunted
from workreg_workers.rules.organisation import Organisation
from workreg_workers.rules.revisions import Revisions
from workreg_workers.rules.visibility import globs_count
from workreg_workers.services import Services


async def recompute(services: Services, item_id: str, *, regardless: bool = False) -> None:
    """Does nothing, unless `regardless`, if a recomputation has seen the item's last change."""

    async def attempt(session: Session) -> bool:
        if not regardless and not await recomputes.waiting(session, item_id):
            return True
        async with session.transaction():
            if unlocked := (await items.by_id(session, [item_id])).get(item_id):
                await overlaps.lock(session, unlocked)
            # Requests are read before the item, so that none is cleared whose change we missed.
            waiting = await recomputes.waiting(session, item_id)
            item = (await items.whole_by_id(session, [item_id])).get(item_id)
            if item and unlocked and (waiting or regardless):
                if overlaps.locks_of(item.row) != overlaps.locks_of(unlocked):
                    return False
                org = await services.directory.current(session, item.row.org)
                await _recompute(session, org, item, [each.cause for each in waiting if not each.top_up])
            await recomputes.clear(session, [each.id for each in waiting])
        services.nudge_relay()
        return True

    while not await items.settled(services.db, attempt):
        pass


async def _recompute(session: Session, org: Organisation, item: WholeItem, changes: list[Cause]) -> None:
    """With no `changes` of the item's own, it is a top-up."""
    row, top_up = item.row, not changes
    mine = [*item.declared.slots.values(), *item.observed.slots.values()] if row.live else []
    if not globs_count(org, row):
        mine = [blunted(area) for area in mine]
    stored = {sides[0].other_id: sides for sides in await overlaps.open_of(session, [row.id])}
    comparison, others = await search(session, org, row.repo, mine, partial(may_overlap, row))
    chosen, crowded_areas = crowds.choose(comparison, others, counting=stored.keys() if top_up else set())
    others |= await items.by_id(session, stored.keys() - others.keys())

    revisions = Revisions(org, others | {row.id: row})
    room_made_for = []
    for other_id, sides in stored.items():
        shared = comparison.shared_with(other_id) if other_id in comparison.strongest else None
        if shared:
            revisions.update(sides, shared)
        else:
            revisions.end(sides)
        if others[other_id].crowded_areas and (not shared or shared.areas != sides[0].shared_areas):
            room_made_for.append(other_id)
    if new := sorted(chosen - stored.keys()):
        carried = await acknowledgements.involving(session, row)
        for other_id in new:
            us, them = Party.of(row), Party.of(others[other_id])
            acknowledged = carried.get((us, them)), carried.get((them, us))
            revisions.open(row.id, other_id, comparison.shared_with(other_id), acknowledged)

    await write(session, revisions, Cause(changes[-1].trace, changes[0].at) if changes else Cause())
    await recomputes.request_top_up(session, org.id, room_made_for)
    if not row.live:
        await areas.release(session, row.id)
    elif crowded_areas != row.crowded_areas:
        await overlaps.set_crowded_areas(session, row.id, crowded_areas)


async def write(session: Session, revisions: Revisions, cause: Cause) -> None:
    await overlaps.save(session, revisions.sides)
    await outbox.announce_sides(session, revisions.org.id, revisions.events, cause)
    await audit.record(session, revisions.org.id, revisions.audit)
