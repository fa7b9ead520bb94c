"""Bringing the report's records and summaries up to date with what writes have noted."""

import asyncio
from collections.abc import Mapping, Sequence

from workreg_rules.model import ItemRow, Sides
from workreg_rules.organisation import Organisation
from workreg_rules.report import records, summaries
from workreg_rules.report.records import Change, OverlapRecord
from workreg_rules.report.summaries import Summary, SummaryKey
from workreg_store import orgs, report_records, report_summaries
from workreg_store.database import Connection, lock, transaction

BATCH = 2_000
# Decoding more overlaps than this at once would hold up the event loop, and leave the worker larger.
_READ_AT_ONCE = 200


async def count_batch(conn: Connection, org: Organisation) -> bool:
    """Counts the oldest changes, and moves overlaps to their owners' new teams. Returns whether more wait."""
    async with transaction(conn):
        await lock(conn, [f"report {org.id}"])
        # Counting under an older revision would undo what another worker has done under the newer one.
        if await orgs.revision(conn, org.id) != org.revision and (row := await orgs.load(conn, org.id)):
            org = Organisation(row)
        changes = await report_records.take_changes(conn, org.id, BATCH)
        counted = await report_records.counted_owners(conn, org.id)
        moved = [(owner, team) for owner, team in counted if records.team_of(org, owner) != team]
        misplaced = await report_records.counted_under(conn, org.id, moved, BATCH) if moved else []
        if ids := [*dict.fromkeys([*(change.overlap_id for change in changes), *misplaced])]:
            await _recount(conn, org, ids, changes)
        if len(misplaced) < BATCH:
            await report_records.settle_teams(conn, org.id, org.revision, moved)
    return BATCH in (len(changes), len(misplaced))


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


async def _recount(conn: Connection, org: Organisation, ids: list[str], changes: Sequence[Change]) -> None:
    """The work is done in threads, so that the worker's other roles go on answering."""
    changes_of: dict[str, list[Change]] = {}
    for change in changes:
        changes_of.setdefault(change.overlap_id, []).append(change)
    old: list[OverlapRecord] = []
    new: list[OverlapRecord] = []
    for start in range(0, len(ids), _READ_AT_ONCE):
        stored, overlaps, items = await report_records.with_overlaps(
            conn, org.id, ids[start:][:_READ_AT_ONCE]
        )
        before = {record.id: record for record in stored}
        after = await asyncio.to_thread(_updated, org, before, changes_of, overlaps, items)
        old += [record for record in stored if record != after.get(record.id)]
        changed = [record for record in after.values() if record != before.get(record.id)]
        await report_records.save(conn, org.id, changed, before.keys() - after.keys())
        new += changed
    if differences := await asyncio.to_thread(summaries.differences, old, new):
        found = await report_summaries.whole(conn, org.id, differences)
        await report_summaries.save(conn, org.id, await asyncio.to_thread(_added, differences, found))


def _updated(
    org: Organisation,
    before: dict[str, OverlapRecord],
    changes_of: Mapping[str, Sequence[Change]],
    overlaps: Sequence[Sides],
    items: Sequence[ItemRow],
) -> dict[str, OverlapRecord]:
    """An overlap that retention has deleted is not among `overlaps`, and so loses its record."""
    rows, after = {item.id: item for item in items}, {}
    for sides in overlaps:
        side = min(sides, key=lambda side: side.item_id)
        if side.item_id in rows and side.other_id in rows:
            pair = rows[side.item_id], rows[side.other_id]
            if record := records.updated(org, before.get(side.id), changes_of.get(side.id, ()), side, pair):
                after[side.id] = record
    return after


def _added(
    differences: dict[SummaryKey, Summary], stored: Sequence[tuple[SummaryKey, Summary, Summary | None]]
) -> dict[SummaryKey, tuple[Summary, Summary]]:
    for key, head, tail in stored:
        summaries.add(head, tail or {})
        summaries.add(head, differences[key])
        differences[key] = head
    return {key: summaries.split(summary) for key, summary in differences.items()}
