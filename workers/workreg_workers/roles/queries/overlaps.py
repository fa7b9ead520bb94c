"""`overlaps` and `repo_overlaps`: reading stored overlaps."""

from workreg_contracts import limits
from workreg_contracts.replies import OverlapsReply, RepoOverlapsReply
from workreg_contracts.requests import Overlaps, RepoOverlaps
from workreg_rules import edge
from workreg_rules.overlap_views import strongest_first
from workreg_rules.paging import Id, cursor_at, fitting, read_cursor
from workreg_rules.visibility import Viewer
from workreg_store import items, overlaps
from workreg_store.database import Connection
from workreg_workers.engine.reading import views_of
from workreg_workers.services import Call

_PAGE = 500


async def list_overlaps(call: Call, request: Overlaps) -> OverlapsReply:
    org, caller = call.org, call.caller
    after = read_cursor(request.cursor, tuple[Id, Id])

    async def read(conn: Connection) -> OverlapsReply:
        item_id = None
        if request.item_id:
            item_id = call.own(await items.find(conn, org.id, caller.id, request.item_id)).id
        found = await overlaps.page(
            conn,
            org=org.id,
            principal=caller.id,
            owner=caller.owner,
            item_id=item_id,
            after=after,
            limit=_PAGE + 1,
        )
        page = await views_of(conn, call, found[:_PAGE])
        shown = fitting(page)
        truncated = len(shown) < len(page)
        cursor = cursor_at(shown[-1].item_id, shown[-1].id) if truncated or len(found) > _PAGE else None
        still_open = [overlap for overlap in shown if overlap.state == "open"]
        return OverlapsReply(strongest_first(still_open), cursor, truncated)

    return await items.abandoning_expired(call.services.db, read)


async def repo_overlaps(call: Call, request: RepoOverlaps) -> RepoOverlapsReply:
    repo = edge.admit_repo(call.org, request.repo)

    async def read(conn: Connection) -> RepoOverlapsReply:
        found, total = await overlaps.riskiest_in_repo(
            conn, call.org.id, repo, Viewer.of(call.org, call.caller), limits.REPO_OVERLAPS
        )
        views = [
            view for view in await views_of(conn, call, found) if view.state == "open" and not view.restricted
        ]
        return RepoOverlapsReply(fitting(strongest_first(views)), total)

    return await items.abandoning_expired(call.services.db, read)
