"""`overlaps`, `repo_overlaps` and `gate`: reading stored overlaps."""

from workreg_contracts import limits
from workreg_contracts.errors import Code, WorkError
from workreg_contracts.replies import GateReply, OverlapsReply, RepoOverlapsReply
from workreg_contracts.requests import Gate, Overlaps, RepoOverlaps
from workreg_contracts.views import Overlap
from workreg_rules import edge
from workreg_rules.model import ItemRow
from workreg_rules.overlap_views import strongest_first
from workreg_rules.paging import Id, cursor_at, fitting, read_cursor
from workreg_rules.visibility import may_see, owns
from workreg_store import items, overlaps
from workreg_store.database import Connection
from workreg_workers.engine.recompute import recompute
from workreg_workers.engine.views import views_of
from workreg_workers.roles.queries.items import sight_of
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
        return OverlapsReply(sorted(still_open, key=strongest_first), cursor, truncated)

    return await items.abandoning_expired(call.services.db, read)


async def repo_overlaps(call: Call, request: RepoOverlaps) -> RepoOverlapsReply:
    repo = edge.admit_repo(call.org, request.repo)

    async def read(conn: Connection) -> RepoOverlapsReply:
        found, total = await overlaps.riskiest_in_repo(
            conn, call.org.id, repo, sight_of(call), limits.REPO_OVERLAPS
        )
        views = [
            view for view in await views_of(conn, call, found) if view.state == "open" and not view.restricted
        ]
        return RepoOverlapsReply(fitting(sorted(views, key=strongest_first)), total)

    return await items.abandoning_expired(call.services.db, read)


async def gate(call: Call, request: Gate) -> GateReply:
    repo = edge.admit_repo(call.org, request.repo)
    is_ci = "ci" in call.caller.roles

    async def branch_items(conn: Connection) -> list[ItemRow]:
        return await items.on_branch(conn, call.org.id, repo, request.branch)

    rows = await items.abandoning_expired(call.services.db, branch_items)
    rows = [row for row in rows if is_ci or may_see(call.org, call.caller, row)]
    if not rows:
        return GateReply("unknown", [])
    if not is_ci and not any(owns(call.caller, row) for row in rows):
        raise WorkError(Code.FORBIDDEN, "gate needs the role ci, or a live item of your own on the branch")
    for row in rows:  # another item may have changed too lately for its own recomputation to have run
        await recompute(call.services, row.id, force=True)

    async def read(conn: Connection) -> list[Overlap]:
        return await views_of(conn, call, await overlaps.open_of(conn, [row.id for row in rows]))

    views = await items.abandoning_expired(call.services.db, read)
    found = [view for view in views if view.state == "open" and view.reaches(request.min_risk or "medium")]
    found.sort(key=lambda overlap: (overlap.acknowledged, strongest_first(overlap)))
    shown = fitting(found)
    clear = all(overlap.acknowledged for overlap in found)
    return GateReply("clear" if clear else "unacknowledged", shown, truncated=len(shown) < len(found))
