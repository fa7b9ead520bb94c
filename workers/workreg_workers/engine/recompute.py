"""Bringing one item's stored overlaps up to date."""

from workreg_contracts.matching.matcher import glob_as_directory
from workreg_rules import crowds
from workreg_rules.comparison import Shared
from workreg_rules.model import Cause
from workreg_rules.organisation import Organisation
from workreg_rules.revisions import Revisions
from workreg_rules.visibility import globs_count
from workreg_store import acknowledgements, areas, audit, items, outbox, overlaps, recomputes
from workreg_store.acknowledgements import Party
from workreg_store.database import Connection, Write, write_together
from workreg_store.overlap_locks import lock_item
from workreg_store.recomputes import Stale
from workreg_workers.engine.search import search
from workreg_workers.services import Services


async def recompute(services: Services, item_id: str, *, force: bool = False) -> None:
    """Does nothing, unless `force`, if a recomputation has seen the item's last change."""

    async def attempt(conn: Connection) -> bool:
        async with conn.transaction():
            locked = await lock_item(conn, item_id, if_stale=not force)
            stale = await recomputes.read(conn, item_id) if locked else None
            if not (stale and (stale.requests or force)):
                return True
            if (stale.item.row.repo, stale.item.row.service_locks) != locked:
                return False
            org = await services.organisations.current(conn, stale.item.row.org, stale.org_revision)
            await _recompute(conn, org, stale)
        services.nudge_relay()
        return True

    while not await items.abandoning_expired(services.db, attempt):
        pass


async def _recompute(conn: Connection, org: Organisation, stale: Stale) -> None:
    """With no changes of the item's own, it is a top-up."""
    item, row = stale.item, stale.item.row
    changes = [each for each in stale.requests if not each.top_up]
    mine = [*item.declared.slots.values(), *item.observed.slots.values()] if row.live else []
    if not globs_count(org, row):
        mine = [glob_as_directory(area) for area in mine]
    still_open = await overlaps.open_of(conn, [row.id]) if stale.has_overlaps else []
    stored = {sides[0].other_id: sides for sides in still_open}
    comparison, others = await search(conn, org, row.repo, mine, row)
    chosen, crowded_areas = crowds.choose(comparison, others, counting=set() if changes else stored.keys())
    others |= await items.briefs(conn, stored.keys() - others.keys())

    def shared_with(other_id: str) -> Shared:
        return comparison.shared_with(other_id, goes_first=row.id < other_id)

    revisions = Revisions(org, others | {row.id: row})
    room_made_for = []
    for other_id, sides in stored.items():
        shared = shared_with(other_id) if other_id in comparison.strongest else None
        if shared:
            revisions.update(sides, shared)
        else:
            revisions.end(sides)
        # A top-up that ends nothing asks for no other, so that two items cannot keep each other busy.
        if others[other_id].crowded_areas and (
            not shared or (changes and shared.areas != sides[0].shared_areas)
        ):
            room_made_for.append(other_id)
    if new := sorted(chosen - stored.keys()):
        carried = await acknowledgements.involving(conn, row)
        for other_id in new:
            us, them = Party.of(row), Party.of(others[other_id])
            acknowledged = carried.get((us, them)), carried.get((them, us))
            revisions.open(row.id, other_id, shared_with(other_id), acknowledged)

    cause = Cause(changes[-1].trace, changes[0].at) if changes else Cause()
    upkeep = recomputes.clearing(stale.requests), recomputes.topping_up(org.id, room_made_for)
    await write_together(conn, [*writes_of(revisions, cause), *upkeep])
    if not row.live:
        await areas.release(conn, row.id)
    elif crowded_areas != row.crowded_areas:
        await overlaps.set_crowded_areas(conn, row.id, crowded_areas)


def writes_of(revisions: Revisions, cause: Cause) -> list[Write]:
    org = revisions.org.id
    if not revisions.sides:
        return []
    return [
        overlaps.saving(revisions.sides),
        outbox.announcing(org, revisions.events, cause),
        audit.recording([(org, entry) for entry in revisions.audit]),
    ]
