"""Choosing the items of a recomputation, so that a small change seldom waits for a large one."""

from collections.abc import Mapping
from datetime import timedelta

from workreg_rules.items.area_index import Holder
from workreg_store.overlaps.recomputes import Lease, Request

# A change is small if it has no more than this many areas and overlaps to go through.
_SMALL = 10
_LONGEST_DELAY = timedelta(milliseconds=250)


def next_items(lease: Lease, holders: Mapping[str, Holder]) -> dict[str, list[Request]]:
    """Returns requests by item. Large changes are left for the next batch, unless one has waited too long."""
    requests: dict[str, list[Request]] = {}
    for request in lease.requests:
        requests.setdefault(request.item_id, []).append(request)
    small = {
        item_id: own
        for item_id, own in requests.items()
        if not all(each.background for each in own) and _size(lease, own, holders.get(item_id)) <= _SMALL
    }
    overdue = max(each.at for each in lease.requests) - _LONGEST_DELAY
    has_waited = any(each.at < overdue for each in lease.requests if each.item_id not in small)
    return small if small and not has_waited else requests


def _size(lease: Lease, requests: list[Request], holder: Holder | None) -> int:
    if holder and all(each.added_slots is not None for each in requests):
        return sum(len(slots) for each in requests for slots in (each.added_slots or {}).values())
    return len(lease.partners.get(requests[0].item_id, ())) + (holder.item.area_count if holder else 0)
