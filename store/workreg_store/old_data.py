"""Moving what earlier releases stored into today's form, where that takes more than SQL. It is done once."""

from contextlib import suppress
from typing import Any

from msgspec.structs import replace

from workreg_contracts.errors import WorkError
from workreg_contracts.paths.repos import canonical_repo
from workreg_rules.items.area_index import Holder
from workreg_rules.model import Side
from workreg_rules.overlaps import acknowledging
from workreg_rules.overlaps.comparison import Comparison, Shared
from workreg_store import reconciling
from workreg_store.database import Connection, as_array, as_json, fetch, fetch_json
from workreg_store.items.items import StoredItem

MIGRATION = "0010_outbox.sql"
"""A database that has this migration has no old data."""

_STORED_REPOS = """
SELECT repo FROM items WHERE org = %(org)s
UNION SELECT repo FROM code_indexes WHERE org = %(org)s
UNION SELECT repo FROM ledger_entries WHERE org = %(org)s
"""

_SAVE_DEFINITION = (
    "UPDATE orgs SET definition = %(definition)s::jsonb, revision = revision + 1 WHERE id = %(org)s"
)

_WITHOUT_PLACES = """
SELECT json_build_array(
    side_json(s), whole_item_json(mine, NULL, now()), whole_item_json(theirs, NULL, now()))
FROM overlap_sides s JOIN items mine ON mine.id = item_id JOIN items theirs ON theirs.id = other_id
WHERE places = '{}' AND (end_reason IS NULL OR acked_risk IS NOT NULL)
  AND (s.id, item_id) > (%(id)s::uuid, %(item_id)s::uuid)
ORDER BY s.id, item_id LIMIT 50
"""

_SAVE_PLACES = """
UPDATE overlap_sides SET places = %(places)s::bigint[], acked_places = %(acked_places)s::bigint[]
WHERE id = %(id)s AND item_id = %(item_id)s
"""

_CARRY_OVER_PLACES = """
UPDATE acknowledgements a SET places = ARRAY(
    SELECT DISTINCT unnest(acked_places)
    FROM items mine JOIN overlap_sides ON item_id = mine.id JOIN items theirs ON theirs.id = other_id
    WHERE (mine.org, mine.owner, mine.repo, mine.branch) = (a.org, a.owner, a.repo, a.branch)
      AND (theirs.owner, theirs.repo, theirs.branch) = (other_owner, other_repo, other_branch)
    ORDER BY 1)
WHERE places = '{}'
"""


async def move(conn: Connection) -> None:
    for org, definition in await fetch(conn, "SELECT id, definition FROM orgs", {}):
        await _respell_repos(conn, org, definition)
    await _add_places(conn)


async def _respell_repos(conn: Connection, org: str, stored: dict[str, Any]) -> None:
    """Gives each repository the name that hosts now send, in the organisation's file and in its work."""
    pairs = (map(_respelled, pair) for pair in stored.get("repo_aliases", {}).items())
    aliases = {old: new for old, new in pairs if old != new}
    spaces = {
        name: space | {"repos": list(map(_respelled, space.get("repos", ())))}
        for name, space in stored.get("spaces", {}).items()
    }
    if (definition := stored | {"repo_aliases": aliases, "spaces": spaces}) != stored:
        await conn.execute(_SAVE_DEFINITION, {"org": org, "definition": as_json(definition)})
    names = {old: _respelled(old) for (old,) in await fetch(conn, _STORED_REPOS, {"org": org})}
    if moves := {old: aliases.get(new, new) for old, new in names.items() if old != new}:
        await reconciling.rename(conn, org, moves)


def _respelled(name: str) -> str:
    with suppress(WorkError):
        if name.count("/") > 1:  # A shorter one would be read as owner/name.
            return canonical_repo(name)
    return name


async def _add_places(conn: Connection) -> None:
    """An acknowledgement that names no files comes to cover those that its two items share now."""
    after = dict.fromkeys(("id", "item_id"), "00000000-0000-0000-0000-000000000000")
    while page := await fetch_json(conn, _WITHOUT_PLACES, after, tuple[Side, StoredItem, StoredItem]):
        for side, *readings in page:
            mine, theirs = (Holder(each.completed_by(None)) for each in readings)
            comparison = Comparison(mine.item.areas, dict.fromkeys(theirs.item.areas, (theirs,)))
            shared = comparison.shared_with(theirs) or Shared(side.level, "low", 0, [])
            side = replace(
                side, risk=shared.risk, places=acknowledging.places_of(shared, mine.row, theirs.row)
            )
            covered = (
                acknowledging.acknowledged(side, side.acked_risk).acked_places if side.acked_risk else None
            )
            after = {"id": side.id, "item_id": side.item_id}
            places = {"places": as_array(side.places), "acked_places": covered and as_array(covered)}
            await conn.execute(_SAVE_PLACES, after | places)
    await conn.execute(_CARRY_OVER_PLACES)
