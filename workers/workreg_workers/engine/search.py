"""Finding the live items whose areas meet some of mine. `check` and recomputation share it."""

import asyncio
from collections.abc import Sequence

from msgspec.structs import replace

from workreg_contracts.matching.hashing import HashedArea
from workreg_contracts.matching.matcher import glob_as_directory
from workreg_rules.comparison import Comparison, may_overlap
from workreg_rules.hashing import ranges_near
from workreg_rules.model import ItemBrief
from workreg_rules.organisation import Organisation
from workreg_rules.visibility import globs_count
from workreg_store import areas, code_index
from workreg_store.database import Connection

# Above this many pairs, matching leaves the event loop free to answer heartbeats.
_PAIRS_INLINE = 50_000


async def search(
    conn: Connection,
    org: Organisation,
    repo: str,
    mine: Sequence[HashedArea],
    own: ItemBrief | None,
) -> tuple[Comparison, dict[str, ItemBrief]]:
    """The comparison, and the items in it. `own` is the item whose areas they are. Raises `items.Expired`."""
    if not org.policy.keeps_lines:  # stored ones are on their way out
        mine = [replace(area, base=None, lines=None) if area.base else area for area in mine]
    uses = await code_index.around(conn, org.id, repo, {area.hash for area in mine if area.shape == "symbol"})
    held, found = await areas.holders(conn, org.id, ranges_near(mine, repo, uses), own.id if own else None)
    others = {
        item_id: item for item_id, item in found.items() if (may_overlap(own, item) if own else item.live)
    }

    holders: dict[HashedArea, list[str]] = {}
    for area, ids in held.items():
        if area.shape == "glob":
            for item_id in filter(others.__contains__, ids):
                counted = area if globs_count(org, others[item_id]) else glob_as_directory(area)
                holders.setdefault(counted, []).append(item_id)
        else:
            holders.setdefault(area, []).extend(filter(others.__contains__, ids))

    globs = [area.shape for area in (*mine, *holders)].count("glob")
    if (len(mine) + 100 * globs) * (len(holders) + 100 * globs) > _PAIRS_INLINE:
        return await asyncio.to_thread(Comparison, mine, holders, uses), others
    return Comparison(mine, holders, uses), others
