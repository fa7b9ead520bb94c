"""`report`: what became of the overlaps of a period, as far as the caller may see them."""

import asyncio
from datetime import UTC, datetime

from workreg_contracts import limits
from workreg_contracts.reports import Report, ReportReply
from workreg_rules.report import figures
from workreg_rules.report.audience import Period, ReportAudience
from workreg_rules.report.summaries import TRIMMED, by_day
from workreg_store.database import snapshot
from workreg_store.report import report_records, report_summaries
from workreg_workers.services import Call
from workreg_workers.upkeep import counting

_TAIL_BYTES = 1_500_000


async def report(call: Call, request: Report) -> ReportReply:
    """First counts what the sweeper has not, so that an overlap of a moment ago is included."""
    period = Period(request, datetime.now(UTC).date())
    async with call.services.db.connection() as conn:
        org = await call.services.organisations.current(conn, call.org.id)
        complete = True
        if await report_records.orgs_behind(conn, org.id):
            complete = not await counting.count_batch(conn, org)
        async with snapshot(conn):
            counted = await report_records.counted_owners(conn, org.id)
            audience = ReportAudience(org, org.principal(call.caller.id), request, counted)
            heads = [
                each
                for each in await report_summaries.heads(conn, audience, period)
                if audience.may_read(each[0])
            ]
            found = [(key, head) for key, head, _ in heads]
            tail_bytes = {key: size for key, _, size in heads if size}
            approximate = sum(tail_bytes.values()) > _TAIL_BYTES
            if tail_bytes and not approximate:
                found += [
                    (key, tail)
                    for key, _, tail in await report_summaries.whole(conn, org.id, tail_bytes)
                    if tail
                ]
            approximate |= any(TRIMMED in head for _, head, _ in heads)
            own = []
            if not audience.sees_everything:
                own = await report_records.seen_only_as_own(
                    conn, audience, period, limits.REPORT_OWN_OVERLAPS
                )

    def add_up() -> ReportReply:
        summaries = [*found, *by_day((record, 1) for record in own).items()]
        is_whole = complete and len(own) < limits.REPORT_OWN_OVERLAPS
        return figures.report(audience, period, summaries, complete=is_whole, approximate=approximate)

    return await asyncio.to_thread(add_up)
