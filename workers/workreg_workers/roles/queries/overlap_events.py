"""`overlap_events`: pages of the log of overlap events, for subscribers."""

import re

from msgspec.structs import replace

from workreg_contracts import limits
from workreg_contracts.errors import Code, WorkError
from workreg_contracts.events import OverlapEvent
from workreg_contracts.replies import OverlapEventsReply
from workreg_contracts.requests import OverlapEvents
from workreg_rules.overlaps.overlap_views import logged_event
from workreg_rules.paging import fitting
from workreg_store.events import overlap_events
from workreg_workers.services import Call

_READ_AT_ONCE = 200
# One request passes over about this many events that the caller may not see, or that are below its risk.
_MOST_READ = 5_000


async def read_overlap_events(call: Call, request: OverlapEvents) -> OverlapEventsReply:
    org, limit = call.org, request.limit or limits.PAGE_DEFAULT
    if "subscriber" not in call.caller.roles:
        raise WorkError(Code.FORBIDDEN, "reading overlap events needs the role subscriber")
    async with call.services.db.connection() as conn:
        extent = await overlap_events.place(conn, org.id)
        start = position = _position_of(request.after, extent)
        until = min(extent.placed, start + _MOST_READ)
        found: list[OverlapEvent] = []
        shown = found
        while position < until and len(shown) == len(found) <= limit:
            page = await overlap_events.between(
                conn, org.id, position, until, request.min_risk or "low", _READ_AT_ONCE
            )
            for logged in page:
                if event := logged_event(org, call.caller, logged):
                    found.append(replace(event, cursor=str(logged.position)))
            position = page[-1].position if len(page) == _READ_AT_ONCE else until
            shown = fitting(found[:limit])
        if request.after is not None and position > start:  # The sweeper may have deleted some meanwhile.
            _position_of(request.after, await overlap_events.extent(conn, org.id))
    if len(shown) < len(found):
        return OverlapEventsReply(shown, str(shown[-1].cursor), truncated=True)
    return OverlapEventsReply(shown, str(position), truncated=position < extent.placed or extent.has_unplaced)


def _position_of(cursor: str | None, extent: overlap_events.Extent) -> int:
    if cursor is None:
        return extent.forgotten
    if not re.fullmatch("[0-9]{1,18}", cursor) or int(cursor) > extent.placed:
        raise WorkError(Code.INVALID, "after: it is not a cursor that this operation gave out")
    if int(cursor) < extent.forgotten:
        raise WorkError(
            Code.CURSOR_EXPIRED,
            f"after: events are kept for {limits.OVERLAP_EVENT_DAYS} days, and some after this cursor "
            "are gone; start again without one",
        )
    return int(cursor)
