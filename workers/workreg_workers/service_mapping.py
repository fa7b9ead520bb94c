"""Bringing live items in line with a changed `[services]` table."""

from workreg_rules.items import implied_areas
from workreg_rules.items.life import MutableFields
from workreg_rules.organisation.organisation import Organisation
from workreg_store import reconciling
from workreg_store.database import Connection
from workreg_store.items import items, life, purging
from workreg_workers.area_lists import AreaLists

_PAGE = 20


async def remap(conn: Connection, org: Organisation, area_lists: AreaLists) -> None:
    """Writes only the items whose services change. One that changes in the meantime is read again."""
    due = await reconciling.items_with_services(conn, org.id, list(org.service_paths))
    while due:
        try:
            page = await items.whole_by_id(conn, due[:_PAGE])
        except items.Expired as expired:
            await life.abandon(conn, expired.ids)
            continue
        del due[:_PAGE]
        for item in (item for item in page.values() if item.row.live):
            before = MutableFields.of(item)
            implied = await area_lists.implied(org, "", item.row.repo, before.listed_areas)
            after = implied_areas.with_unlisted(before, implied)
            if after != before and not await purging.rewrite_item(conn, item, after):
                due.append(item.row.id)
