"""`check`: what these areas would overlap. It creates nothing but an audit entry."""

import asyncio
from collections import Counter
from datetime import UTC, datetime

from workreg_contracts import limits
from workreg_contracts.matching.matcher import Grade, glob_as_directory
from workreg_contracts.replies import CheckReply
from workreg_contracts.requests import Check
from workreg_contracts.views import RISK_RANK, Risk, assumed_risk
from workreg_rules import edge, overlap_views
from workreg_rules.comparison import Comparison
from workreg_rules.model import ItemBrief, ItemRow, NewAuditEntry
from workreg_rules.paging import fitting
from workreg_rules.visibility import may_read_repo, may_see
from workreg_store import items
from workreg_store.database import Connection
from workreg_workers.engine.search import search
from workreg_workers.services import Call

_LONG_AGO = datetime.min.replace(tzinfo=UTC)


async def check(call: Call, request: Check) -> CheckReply:
    org, caller = call.org, call.caller
    repo = edge.admit_repo(org, request.repo)
    areas = await call.hashed(edge.admit_areas(org, request.areas, "areas"))
    if not may_read_repo(org, caller, repo):
        areas = [glob_as_directory(area) for area in areas]

    async def read(conn: Connection) -> tuple[ItemRow | None, Comparison, dict[str, ItemBrief]]:
        mine = None
        if request.item_id:
            mine = call.own(await items.find(conn, org.id, caller.id, request.item_id))
        return mine, *await search(conn, org, repo, areas, mine)

    mine, comparison, others = await items.abandoning_expired(call.services.db, read)
    ranked = _strongest_first(call, comparison, others, request.min_risk or "low")
    chosen, total = ranked[: limits.CHECK_OVERLAPS], len(ranked)
    audited = None
    if chosen and call.answered:
        detail = {
            "itemIds": [item.id for item in chosen],
            "levels": Counter([comparison.strongest[item.id].level for item in chosen]),
            "restrictedCount": sum([overlap_views.is_restricted(org, caller, mine, item) for item in chosen]),
            "total": total,
            "areaCount": len(areas),
        }
        entry = NewAuditEntry(
            action="check.advised",
            actor=caller.id,
            repo=repo,
            item_id=mine.id if mine else None,
            detail=detail,
        )
        audited = call.services.audit.add((org.id, entry))
        await asyncio.sleep(0)  # so that Postgres commits it while we put the reply together
    found = [
        overlap_views.advisory(org, caller, comparison.shared_with(other.id), mine, other) for other in chosen
    ]
    shown = fitting(sorted(found, key=overlap_views.strongest_first))
    if audited:
        await audited
    return CheckReply(shown, total, truncated=len(shown) < len(found))


def _strongest_first(
    call: Call, comparison: Comparison, others: dict[str, ItemBrief], min_risk: Risk
) -> list[ItemBrief]:
    """Puts the newest first among equals. A hidden item is ranked only by what the caller is shown of it."""
    ranks = {}
    for item_id, grade in sorted(comparison.strongest.items()):
        created_at = others[item_id].created_at
        if not may_see(call.org, call.caller, others[item_id]):
            grade, created_at = Grade.of(grade.level, assumed_risk(grade.level)), _LONG_AGO
        if RISK_RANK[grade.risk] >= RISK_RANK[min_risk]:
            ranks[item_id] = grade.strength, created_at
    return [others[item_id] for item_id in sorted(ranks, key=ranks.__getitem__, reverse=True)]
