"""Which of a lease's items go into the next batch."""

from datetime import UTC, datetime, timedelta
from types import SimpleNamespace

import pytest

from workreg_store.overlaps.recomputes import Lease, RecomputeRequest
from workreg_workers.engine.recompute import next_items

NOW = datetime(2026, 1, 1, tzinfo=UTC)
AREAS = {"adds": 3_000, "new": 30, "tiny": 2, "revisited": 2, "much overlapped": 2}
PARTNERS = {"adds": 200, "much overlapped": 200, "gone": 1}


def chosen(waited):
    """`waited` has the items in the order of the lease, each with the age of its request in seconds."""
    requests = [
        RecomputeRequest(
            id=number,
            item_id=item,
            background=item == "revisited",
            added_slots={"observed": [7]} if item == "adds" else None,
            trace=None,
            at=NOW - timedelta(seconds=seconds),
        )
        for number, (item, seconds) in enumerate(waited.items())
    ]
    partners = {item: dict.fromkeys(map(str, range(count))) for item, count in PARTNERS.items()}
    holders = {item: SimpleNamespace(item=SimpleNamespace(area_count=n)) for item, n in AREAS.items()}
    return list(next_items(Lease(0, 0, 0, requests, partners, [], []), holders))


@pytest.mark.parametrize("small", ["adds", "tiny", "gone"])
@pytest.mark.parametrize("large", ["new", "much overlapped", "revisited"])
def test_a_small_change_goes_ahead_of_a_large_one_until_that_has_waited_too_long(small, large):
    assert chosen({large: 0.1, small: 0}) == [small]
    assert chosen({large: 1, small: 0}) == [large, small]


def test_large_changes_wait_for_nothing_when_there_is_no_small_one():
    assert chosen({"much overlapped": 0, "new": 0}) == ["much overlapped", "new"]
