"""A client's copy of open overlaps, kept by events and corrected by reading."""

from collections.abc import Awaitable

from msgspec.structs import replace

from workreg_contracts.views import Overlap


class OpenOverlaps:
    def __init__(self) -> None:
        self._sides: dict[tuple[str, str], Overlap] = {}

    def values(self) -> list[Overlap]:
        return [overlap for overlap in self._sides.values() if overlap.state == "open"]

    def note(self, overlap: Overlap) -> bool:
        """Returns whether it is news. Events repeat, and overtake each other."""
        side = overlap.id, overlap.item_id
        known = self._sides.get(side)
        if known and (known == overlap or known.state == "ended" or known.version > overlap.version):
            return False
        self._sides[side] = overlap
        return True

    async def replace(self, reading: Awaitable[list[Overlap]]) -> list[Overlap]:
        """Keeps what events brought during the read. Returns the news, with what ended unheard."""
        before = dict(self._sides)
        found = await reading
        news = [overlap for overlap in found if self.note(overlap)]
        for side in before.keys() - {(overlap.id, overlap.item_id) for overlap in found}:
            if self._sides[side] is before[side] and (gone := self._sides.pop(side)).state == "open":
                news.append(replace(gone, state="ended"))
        return news
