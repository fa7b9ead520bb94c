"""A client's copy of its open overlaps, which events keep current and a full read corrects."""

from collections.abc import Awaitable

from msgspec.structs import replace

from workreg_contracts.views import Overlap


class OpenOverlaps:
    def __init__(self) -> None:
        self._sides: dict[tuple[str, str], Overlap] = {}

    def values(self) -> list[Overlap]:
        return [overlap for overlap in self._sides.values() if overlap.state == "open"]

    def note(self, overlap: Overlap) -> bool:
        """Records an overlap and returns whether it is new. Events can repeat and arrive out of order."""
        side = overlap.id, overlap.item_id
        known = self._sides.get(side)
        if known and (known == overlap or known.state == "ended" or known.version > overlap.version):
            return False
        self._sides[side] = overlap
        return True

    async def replace(self, reading: Awaitable[list[Overlap]]) -> list[Overlap]:
        """Takes in a full read, without undoing events that came during it.

        Returns the overlaps that changed, including those whose end no event had reported.
        """
        before = dict(self._sides)
        found = await reading
        news = [overlap for overlap in found if self.note(overlap)]
        for side in before.keys() - {(overlap.id, overlap.item_id) for overlap in found}:
            if self._sides[side] is before[side] and (gone := self._sides.pop(side)).state == "open":
                news.append(replace(gone, state="ended"))
        return news
