"""Finding the live items whose areas meet some of mine. `check` and recomputation share it."""

import asyncio
from collections.abc import Callable, Sequence

from msgspec.structs import replace

from workreg_store import areas, code_index, items
from workreg_store.database import Session
from workreg_store.rows import HashedArea, ItemRow
from workreg_workers.rules.comparison import Comparison
from workreg_workers.rules.hashing import ranges_near
from workreg_workers.rules.matching import blunted
from workreg_workers.rules.organisation import Organisation
from workreg_workers.rules.visibility import globs_count

# Above this many pairs, matching leaves the event loop free to answer heartbeats.
_PAIRS_INLINE = 50_000


async def search(
    session: Session,
    org: Organisation,
    repo: str,
    mine: Sequence[HashedArea],
    eligible: Callable[[ItemRow], bool],
) -> tuple[Comparison, dict[str, ItemRow]]:
    """The comparison, and the items in it. Raises `items.Expired`."""
    if not org.policy.keeps_lines:  # stored ones are on their way out
        mine = [replace(area, base=None, lines=None) if area.base else area for area in mine]
    uses = await code_index.around(
        session, org.id, repo, {area.hash for area in mine if area.shape == "symbol"}
    )
    held = await areas.holders(session, org.id, ranges_near(mine, repo, uses))
    found = await items.by_id(session, {item_id for ids in held.values() for item_id in ids})
    others = {item_id: item for item_id, item in found.items() if item.live and eligible(item)}

    holders: dict[HashedArea, list[str]] = {}
    for area, ids in held.items():
        if area.shape == "glob":
            for item_id in filter(others.__contains__, ids):
                counted = area if globs_count(org, others[item_id]) else blunted(area)
                holders.setdefault(counted, []).append(item_id)
        else:
            holders.setdefault(area, []).extend(filter(others.__contains__, ids))

    globs = sum(area.shape == "glob" for area in (*mine, *holders))
    if (len(mine) + 100 * globs) * (len(holders) + 100 * globs) > _PAIRS_INLINE:
        return await asyncio.to_thread(Comparison, mine, holders, uses), others
    return Comparison(mine, holders, uses), others
