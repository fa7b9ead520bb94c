"""The large items that a worker has lately read or written, so that it reads only their newer areas."""

from cachetools import LRUCache

from workreg_rules.model import WholeItem

_LARGE = 100
_MOST_AREAS = 30_000


class LargeItems:
    def __init__(self) -> None:
        self.by_id = LRUCache[str, WholeItem](_MOST_AREAS, getsizeof=lambda item: item.area_count)
        self._ids_by_key = LRUCache[tuple[str, str, str], str](_MOST_AREAS // _LARGE)

    def named(self, org: str, principal: str, ref: str) -> WholeItem | None:
        """Returns an earlier reading of the item that this id or key is likely to name."""
        return self.by_id.get(self._ids_by_key.get((org, principal, ref), ref))

    def remember(self, item: WholeItem) -> None:
        row = item.row
        self.by_id.pop(row.id, None)
        if row.live and _LARGE <= item.area_count <= _MOST_AREAS:
            self.by_id[row.id] = item
            self._ids_by_key[row.org, row.declared_by, row.idempotency_key] = row.id
