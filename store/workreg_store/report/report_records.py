"""The changes that the report has yet to count, and its record of each overlap."""

from collections.abc import Collection, Sequence
from datetime import datetime

from msgspec.structs import replace

from workreg_contracts.reports import Verdict
from workreg_rules.model import ItemRow, Side
from workreg_rules.report.audience import Period, ReportAudience
from workreg_rules.report.records import OverlapRecord, UncountedChange
from workreg_store.database import Connection, as_array, as_json, fetch, fetch_json

_ORGS_BEHIND = """
SELECT id FROM orgs o
WHERE (%(org)s::text IS NULL OR id = %(org)s) AND (
    (SELECT number FROM uncounted_changes WHERE org = o.id ORDER BY number LIMIT 1) IS NOT NULL
    OR revision <> (SELECT revision FROM counted_revisions WHERE org = o.id))
ORDER BY random()
"""

_TAKE_CHANGES = """
WITH taken AS (
    DELETE FROM uncounted_changes WHERE org = %(org)s AND number = ANY(ARRAY(
        SELECT number FROM uncounted_changes WHERE org = %(org)s ORDER BY number LIMIT %(limit)s))
    RETURNING *
)
SELECT COALESCE(json_agg(json_build_array(
    overlap_id, at, item_id, risk, level, reason, is_capped, is_acknowledged, has_ended, before, conflicts,
    ending, merged_at
) ORDER BY number), '[]') FROM taken
"""

_NOTE_VERDICTS = """
INSERT INTO uncounted_changes (org, overlap_id, conflicts)
SELECT %(org)s, * FROM json_to_recordset(%(verdicts)s::json) AS v("overlapId" uuid, conflicts boolean)
"""

_FILES = "SELECT DISTINCT unnest(files) FROM overlap_records WHERE org = %(org)s"

_RECOUNT_WITH_FILES = """
INSERT INTO uncounted_changes (org, overlap_id)
SELECT org, id FROM overlap_records
WHERE org = %(org)s AND EXISTS (SELECT FROM unnest(files) AS file WHERE file = ANY(%(files)s::text[]))
"""

_LAST_CHANGE = "SELECT COALESCE(max(number), 0) FROM uncounted_changes WHERE org = %(org)s"

_HAS_CHANGES_UP_TO = "SELECT FROM uncounted_changes WHERE org = %(org)s AND number <= %(number)s LIMIT 1"

_WITH_OVERLAPS = "SELECT overlaps_to_count(%(ids)s::uuid[])"

_END = "SELECT end_records(%(ids)s::uuid[], %(ending)s, %(merged_at)s)"

_SAVE = """
WITH deleted AS (
    DELETE FROM overlap_records WHERE id = ANY(%(gone)s::uuid[])
), owners AS (
    INSERT INTO counted_owners (org, owner, team)
    SELECT %(org)s, each ->> 0, each ->> 1 FROM json_array_elements(%(owners)s::json) AS each
    ON CONFLICT DO NOTHING
)
INSERT INTO overlap_records SELECT * FROM json_populate_recordset(NULL::overlap_records, %(records)s::json)
ON CONFLICT (id) DO UPDATE SET
    risk = excluded.risk, reason = excluded.reason, ending = excluded.ending, merged_at = excluded.merged_at,
    acknowledged_at = excluded.acknowledged_at, acknowledged_by = excluded.acknowledged_by,
    conflicts = excluded.conflicts, files = excluded.files, has_only_files = excluded.has_only_files,
    repos = excluded.repos, teams = excluded.teams
"""

_COUNTED_OWNERS = """
SELECT array_to_json(ARRAY(SELECT ARRAY[owner, team] FROM counted_owners WHERE org = %(org)s))
"""

_COUNTED_UNDER = """
SELECT id FROM overlap_records
WHERE owners || declared_by && %(owners)s::text[] AND org = %(org)s
  AND (owners[1] || ' ' || teams[1] = ANY(%(pairs)s::text[])
       OR owners[2] || ' ' || teams[2] = ANY(%(pairs)s::text[]))
LIMIT %(limit)s
"""

_SETTLE_TEAMS = """
WITH forgotten AS (
    DELETE FROM counted_owners WHERE org = %(org)s AND owner || ' ' || team = ANY(%(pairs)s::text[])
)
INSERT INTO counted_revisions (org, revision) VALUES (%(org)s, %(revision)s)
ON CONFLICT (org) DO UPDATE SET revision = excluded.revision
WHERE counted_revisions.revision <> excluded.revision
"""

# `onlooker` is the viewer without any items of their own, and with no limit by team.
_SEEN_ONLY_AS_OWN = """
SELECT to_json(r) FROM overlap_records r
WHERE owners || declared_by && %(names)s::text[] AND org = %(org)s
  AND raised_at >= %(since)s::date AND raised_at < %(until)s::date + 1
  AND (%(repos)s::text[] IS NULL OR repos && %(repos)s::text[])
  AND (%(team)s::text IS NULL OR %(team)s = ANY(teams))
  AND NOT (teams <@ %(teams)s::text[]
           AND is_visible('', '', repos[1], %(onlooker)s::jsonb)
           AND is_visible('', '', repos[2], %(onlooker)s::jsonb))
  AND is_visible(owners[1], declared_by[1], repos[1], %(viewer)s::jsonb)
  AND is_visible(owners[2], declared_by[2], repos[2], %(viewer)s::jsonb)
ORDER BY raised_at DESC LIMIT %(limit)s
"""

CountedOwner = tuple[str, str]
"""An owner, and a team under which some of their overlaps are counted."""


async def orgs_behind(conn: Connection, only: str | None = None) -> list[str]:
    """Returns the organisations that have changes to count, or whose people may have moved between teams."""
    return [org for (org,) in await fetch(conn, _ORGS_BEHIND, {"org": only})]


async def take_changes(conn: Connection, org: str, limit: int) -> list[UncountedChange]:
    """Removes and returns the oldest changes. Count them in the same transaction."""
    [changes] = await fetch_json(conn, _TAKE_CHANGES, {"org": org, "limit": limit}, list[UncountedChange])
    return changes


async def note_verdicts(conn: Connection, org: str, verdicts: Sequence[Verdict]) -> None:
    await conn.execute(_NOTE_VERDICTS, {"org": org, "verdicts": as_json(verdicts)})


async def files(conn: Connection, org: str) -> list[str]:
    return [file for (file,) in await fetch(conn, _FILES, {"org": org})]


async def recount_with_files(conn: Connection, org: str, named: list[str]) -> None:
    await conn.execute(_RECOUNT_WITH_FILES, {"org": org, "files": named})


async def last_change(conn: Connection, org: str) -> int:
    [(number,)] = await fetch(conn, _LAST_CHANGE, {"org": org})
    return int(number)


async def has_changes_up_to(conn: Connection, org: str, number: int) -> bool:
    return bool(await fetch(conn, _HAS_CHANGES_UP_TO, {"org": org, "number": number}))


async def with_overlaps(
    conn: Connection, ids: Collection[str]
) -> tuple[list[OverlapRecord], list[Side], list[ItemRow]]:
    """Returns the records that these overlaps have so far, and one side of each and its items as of now."""
    kind = tuple[list[OverlapRecord], list[Side], list[ItemRow]]
    [(records, sides, items)] = await fetch_json(conn, _WITH_OVERLAPS, {"ids": as_array(ids)}, kind)
    return records, sides, items


async def end(
    conn: Connection, ids: Collection[str], ending: str, merged_at: datetime | None
) -> list[OverlapRecord]:
    """Gives an ending to those of the records that are open, and returns them as they were.

    They lack their files and all else that makes no difference to where and how an ending is counted.
    """
    parameters = {"ids": as_array(ids), "ending": ending, "merged_at": merged_at}
    [records] = await fetch_json(conn, _END, parameters, list[OverlapRecord])
    return records


async def save(conn: Connection, org: str, records: Sequence[OverlapRecord], gone: Collection[str]) -> None:
    owners = {pair for record in records for pair in zip(record.owners, record.teams, strict=True)}
    await conn.execute(
        _SAVE, {"org": org, "records": as_json(records), "gone": as_array(gone), "owners": as_json(owners)}
    )


async def counted_owners(conn: Connection, org: str) -> list[CountedOwner]:
    [found] = await fetch_json(conn, _COUNTED_OWNERS, {"org": org}, list[CountedOwner])
    return found


async def counted_under(conn: Connection, org: str, moved: Sequence[CountedOwner], limit: int) -> list[str]:
    """Returns the ids of some overlaps that still count one of these owners under that team."""
    parameters = {"org": org, "owners": [owner for owner, _ in moved], "pairs": list(map(" ".join, moved))}
    return [id_ for (id_,) in await fetch(conn, _COUNTED_UNDER, parameters | {"limit": limit})]


async def settle_teams(conn: Connection, org: str, revision: int, moved: Sequence[CountedOwner]) -> None:
    """Records that every overlap is counted under the teams of this revision."""
    await conn.execute(_SETTLE_TEAMS, {"org": org, "revision": revision, "pairs": list(map(" ".join, moved))})


async def seen_only_as_own(
    conn: Connection, audience: ReportAudience, period: Period, limit: int
) -> list[OverlapRecord]:
    """Returns the newest overlaps that are in no summary for this viewer, who sees them by owning a side."""
    viewer = audience.tables
    onlooker = replace(viewer, principal="*", owner="*", sees_owner={}, sees_other_owners=True)
    parameters = {
        "org": audience.org.id,
        "names": [viewer.principal, viewer.owner],
        "since": period.since,
        "until": period.until,
        "repos": audience.repo_names,
        "team": audience.team,
        "teams": audience.teams,
        "viewer": as_json(viewer),
        "onlooker": as_json(onlooker),
        "limit": limit,
    }
    return await fetch_json(conn, _SEEN_ONLY_AS_OWN, parameters, OverlapRecord)
