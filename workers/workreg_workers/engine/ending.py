"""Ending the overlaps of items that have finished or been abandoned.

A lease hands such an item over, and no later recomputation compares it. So its overlaps, which may
be hundreds, are ended while the repository's recomputations go on, and no warning waits for them.
"""

from collections.abc import Sequence
from contextlib import suppress

from workreg_contracts.matching.hashing import HashedArea
from workreg_rules.items.area_index import AreaIndex, Holder
from workreg_rules.overlaps import crowds
from workreg_rules.overlaps.overlap_changes import OverlapChanges
from workreg_store.database import is_outage
from workreg_store.items import items
from workreg_store.overlaps import overlaps
from workreg_store.overlaps.recomputes import EndedItem, cause_of
from workreg_workers.engine.saving import Overtaken, record_failure, save
from workreg_workers.services import Services

_ENDS_AT_ONCE = 300
# Reading all partners of all partners would double the cost of a finish. A few nearly always tell.
_FIRST_PARTNERS = 8


async def end_overlaps(services: Services, repo: str, ended: Sequence[EndedItem]) -> bool:
    """Returns whether the repository has more requests."""
    try:
        while True:
            with suppress(Overtaken):
                is_done, has_more = await _end_some(services, repo, ended)
                if is_done:
                    return has_more
    except Exception as error:
        if is_outage(error):
            raise
        if len(ended) == 1:
            await record_failure(services, ended[0].row.id, error)
        else:  # An item that always fails must hold up none of the others.
            for each in ended:
                await end_overlaps(services, repo, [each])
        return True


async def _end_some(services: Services, repo: str, ended: Sequence[EndedItem]) -> tuple[bool, bool]:
    """Returns whether those were the last of their overlaps, and whether the repository has more requests."""
    org = await services.organisations.recent(ended[0].row.org)
    index = (await services.live_items.current(org.id, repo)).index
    rows = {each.row.id: each.row for each in ended}
    causes = {each.row.id: cause_of(each.requests) for each in ended}
    async with services.db.connection() as conn:
        found = await overlaps.open_of(conn, rows, _ENDS_AT_ONCE)
    partner_ids = {side.other_id for side, _ in found} - rows.keys()
    rows |= {holder.row.id: holder.row for holder in map(index.holders.get, partner_ids) if holder}
    if others := partner_ids - rows.keys():
        rows |= await items.abandoning_expired(services.db, lambda conn: items.by_id(conn, others))

    changes = OverlapChanges(org, rows)
    for sides in {sides[0].id: sides for sides in found}.values():
        changes.cause = causes[sides[0].item_id]
        changes.end(sides)
    await _ask_for_successors(services, index, changes)
    is_done = len(found) < _ENDS_AT_ONCE
    done = [request for each in ended for request in each.requests] if is_done else []
    with crowds.thinned(index) as changes.thinned:
        return is_done, await save(services, repo, index, changes, done, {})


async def _ask_for_successors(services: Services, index: AreaIndex, changes: OverlapChanges) -> None:
    """An ended item may have stood for a crowd. A partner with no other there compares that area again."""
    at_stake: dict[Holder, set[HashedArea]] = {}
    for side in changes.weakened:
        if not (holder := index.holders.get(side.item_id)):
            changes.revisit.add(side.item_id)  # It shares a service from another repository.
        elif areas := crowds.stood_for(holder, side, changes.items[side.other_id]):
            at_stake.setdefault(holder, set()).update(areas)
    for most in (_FIRST_PARTNERS, None):
        if at_stake:
            async with services.db.connection() as conn:
                partners = await overlaps.partners_of(conn, [holder.row.id for holder in at_stake], most)
            at_stake = {
                holder: left
                for holder, areas in at_stake.items()
                if (left := crowds.held_by_none(index, areas, partners.get(holder.row.id, ())))
            }
    changes.revisit_slots = {holder.row.id: holder.item.slots_of(areas) for holder, areas in at_stake.items()}
