"""The large items that a worker has lately read or written, so that it reads only their newer areas."""

from collections import OrderedDict

from workreg_rules.model import WholeItem

_LARGE = 100
_MOST_AREAS = 30_000


class LargeItems:
    def __init__(self) -> None:
        self.by_id: OrderedDict[str, WholeItem] = OrderedDict()
        self._areas = 0

    def named(self, org: str, principal: str, ref: str) -> WholeItem | None:
        """Returns an earlier reading of the item that this id or key is likely to name."""
        key = org, principal, ref
        by_key = (
            i for i in self.by_id.values() if (i.row.org, i.row.declared_by, i.row.idempotency_key) == key
        )
        return self.by_id.get(ref) or next(by_key, None)

    def remember(self, item: WholeItem) -> None:
        if earlier := self.by_id.pop(item.row.id, None):
            self._areas -= earlier.area_count
        if item.row.live and item.area_count >= _LARGE:
            self.by_id[item.row.id] = item
            self._areas += item.area_count
        while self._areas > _MOST_AREAS:
            self._areas -= self.by_id.popitem(last=False)[1].area_count
