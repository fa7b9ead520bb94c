"""`check`: what these areas would overlap. It creates nothing but an audit entry."""

import heapq
from collections import Counter

from workreg_contracts import limits
from workreg_contracts.replies import CheckReply
from workreg_contracts.requests import Check
from workreg_contracts.views import LEVEL_RANK, RISK_RANK, Advisory, assumed_risk
from workreg_store import audit, items
from workreg_store.database import Session
from workreg_store.rows import ItemRow, NewAuditEntry
from workreg_workers.overlap.search import search
from workreg_workers.queries.paging import fitting
from workreg_workers.rules import edge, overlap_views
from workreg_workers.rules.comparison import Comparison, may_overlap
from workreg_workers.rules.matching import blunted
from workreg_workers.rules.visibility import may_read_repo, may_see
from workreg_workers.services import Call


async def check(call: Call, request: Check) -> CheckReply:
    org, caller = call.org, call.caller
    repo = edge.admit_repo(org, request.repo)
    areas = await call.hashed(edge.admit_areas(org, request.areas, "areas"))
    if not may_read_repo(org, caller, repo):
        areas = [blunted(area) for area in areas]

    async def read(session: Session) -> CheckReply:
        mine = None
        if request.item_id:
            mine = call.own(await items.find(session, org.id, caller.id, request.item_id))
        comparison, others = await search(
            session, org, repo, areas, lambda other: mine is None or may_overlap(mine, other)
        )
        chosen = _strongest(call, comparison, others)
        found = [
            overlap_views.advisory(org, caller, comparison.shared_with(other.id), mine, other)
            for other in chosen
        ]
        shown = fitting(sorted(found, key=overlap_views.strongest_first))
        total = len(comparison.strongest)
        if shown and call.answered:
            detail = _audit_detail(found, chosen) | {"total": total, "areaCount": len(areas)}
            entry = NewAuditEntry(
                action="check.advised",
                actor=caller.id,
                repo=repo,
                item_id=mine.id if mine else None,
                detail=detail,
            )
            await audit.record(session, org.id, [entry])
        return CheckReply(shown, total, truncated=len(shown) < len(found))

    return await items.settled(call.services.db, read)


def _strongest(call: Call, comparison: Comparison, others: dict[str, ItemRow]) -> list[ItemRow]:
    """The newest among equals. A hidden item is ranked only by what the caller is shown of it."""

    def rank(item: ItemRow) -> tuple[int, int, float]:
        match = comparison.strongest[item.id]
        if may_see(call.org, call.caller, item):
            return *match.strength, item.created_at.timestamp()
        return RISK_RANK[assumed_risk(match.level)], LEVEL_RANK[match.level], 0

    return heapq.nlargest(
        limits.CHECK_OVERLAPS, map(others.__getitem__, sorted(comparison.strongest)), key=rank
    )


def _audit_detail(found: list[Advisory], chosen: list[ItemRow]) -> dict[str, object]:
    return {
        "itemIds": [item.id for item in chosen],
        "levels": Counter(advisory.level for advisory in found),
        "restrictedCount": sum(advisory.restricted for advisory in found),
    }
