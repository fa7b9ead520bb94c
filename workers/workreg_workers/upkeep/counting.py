"""Bringing the report's records and summaries up to date with what writes have noted."""

import asyncio
from collections.abc import Collection, Sequence
from datetime import datetime

from msgspec.structs import replace

from workreg_rules.model import ItemRow, Side
from workreg_rules.organisation.organisation import Organisation
from workreg_rules.report import records, summaries
from workreg_rules.report.records import OverlapRecord, UncountedChange
from workreg_rules.report.summaries import Summary, SummaryKey
from workreg_store.access import orgs
from workreg_store.database import Connection, lock, transaction
from workreg_store.report import report_records, report_summaries

BATCH = 5_000
# Decoding more than either of these at once would hold up the event loop, and leave the worker larger.
_PAGE, _TAIL_BYTES_AT_ONCE = 250, 500_000

Differences = dict[SummaryKey, Summary]


async def count_batch(conn: Connection, org: Organisation, most: int = BATCH) -> bool:
    """Counts the oldest changes, and moves overlaps to their owners' new teams. Returns whether more wait.

    Each summary is rewritten once for the whole batch.
    """
    async with transaction(conn):
        await lock(conn, [f"report {org.id}"])
        # Counting under an older revision would undo what another worker has done under the newer one.
        if await orgs.revision(conn, org.id) != org.revision and (row := await orgs.load(conn, org.id)):
            org = Organisation(row)
        differences: Differences = {}
        for _ in range(0, most, _PAGE):
            changes = await report_records.take_changes(conn, org.id, _PAGE)
            ids = {change.overlap_id for change in changes} - await _count_ends(conn, changes, differences)
            await _recount(conn, org, ids, changes, differences)
            if len(changes) < _PAGE:
                break
        counted = await report_records.counted_owners(conn, org.id)
        moved = [(owner, team) for owner, team in counted if records.team_of(org, owner) != team]
        misplaced = await report_records.counted_under(conn, org.id, moved, most) if moved else []
        for start in range(0, len(misplaced), _PAGE):
            await _recount(conn, org, misplaced[start : start + _PAGE], (), differences)
        if len(misplaced) < most:
            await report_records.settle_teams(conn, org.id, org.revision, moved)
        await _add_to_summaries(conn, org.id, differences)
    return len(changes) == _PAGE or len(misplaced) == most


async def purge_sensitive_files(conn: Connection, org: Organisation) -> None:
    """Changes that wait can name a file too, so this counts them before it looks at the records."""
    await _count_all_so_far(conn, org)
    if sensitive := [
        file for file in await report_records.files(conn, org.id) if records.is_sensitive(org, file)
    ]:
        await report_records.recount_with_files(conn, org.id, sensitive)
        await _count_all_so_far(conn, org)


async def _count_all_so_far(conn: Connection, org: Organisation) -> None:
    last = await report_records.last_change(conn, org.id)
    while await report_records.has_changes_up_to(conn, org.id, last):
        await count_batch(conn, org)


async def _count_ends(conn: Connection, changes: Sequence[UncountedChange], total: Differences) -> set[str]:
    """Counts the overlaps that have done nothing but end, without reading them, and returns their ids."""
    with_more = {each.overlap_id for each in changes if not each.ending}
    alike: dict[tuple[str, datetime | None], list[str]] = {}
    for each in changes:
        if each.ending and each.overlap_id not in with_more:
            alike.setdefault((each.ending, each.merged_at), []).append(each.overlap_id)
    old, new = list[OverlapRecord](), list[OverlapRecord]()
    for (ending, merged_at), ids in alike.items():
        old += (found := await report_records.end(conn, ids, ending, merged_at))
        new += [replace(each, ending=ending, merged_at=merged_at) for each in found]
    if old:
        await _add_differences(total, old, new)
    return {each.id for each in old}


async def _recount(
    conn: Connection,
    org: Organisation,
    ids: Collection[str],
    changes: Sequence[UncountedChange],
    total: Differences,
) -> None:
    """Saves the records of these overlaps, and adds to `total` what that changes in the summaries."""
    if not ids:
        return
    stored, sides, items = await report_records.with_overlaps(conn, ids)
    before = {record.id: record for record in stored}
    after = await asyncio.to_thread(_updated, org, before, changes, sides, items)
    old = [record for record in stored if record != after.get(record.id)]
    new = [record for record in after.values() if record != before.get(record.id)]
    await report_records.save(conn, org.id, new, before.keys() - after.keys())
    await _add_differences(total, old, new)


async def _add_differences(total: Differences, old: list[OverlapRecord], new: list[OverlapRecord]) -> None:
    for key, difference in (await asyncio.to_thread(summaries.differences, old, new)).items():
        summaries.add(total.setdefault(key, {}), difference)


async def _add_to_summaries(conn: Connection, org_id: str, differences: Differences) -> None:
    sizes = await report_summaries.tail_sizes(conn, org_id, differences) if differences else {}
    while differences:
        group, size = {}, 0
        while differences and size < _TAIL_BYTES_AT_ONCE:
            key, difference = differences.popitem()
            group[key] = difference
            size += sizes.get(key, 0)
        found = await report_summaries.whole(conn, org_id, group)
        await report_summaries.save(conn, org_id, await asyncio.to_thread(_added, group, found))


def _updated(
    org: Organisation,
    before: dict[str, OverlapRecord],
    changes: Sequence[UncountedChange],
    sides: Sequence[Side],
    items: Sequence[ItemRow],
) -> dict[str, OverlapRecord]:
    """An overlap that retention has deleted is not among `sides`, and so loses its record."""
    changes_of: dict[str, list[UncountedChange]] = {}
    for change in changes:
        changes_of.setdefault(change.overlap_id, []).append(change)
    rows, after = {item.id: item for item in items}, {}
    for side in sides:
        if side.item_id in rows and side.other_id in rows:
            pair = rows[side.item_id], rows[side.other_id]
            if record := records.updated(org, before.get(side.id), changes_of.get(side.id, ()), side, pair):
                after[side.id] = record
    return after


def _added(
    differences: Differences, stored: Sequence[tuple[SummaryKey, Summary, Summary | None]]
) -> dict[SummaryKey, tuple[Summary, Summary]]:
    for key, head, tail in stored:
        summaries.add(head, tail or {})
        summaries.add(head, differences[key])
        differences[key] = head
    return {key: summaries.split(summary) for key, summary in differences.items()}
