"""Estimates of the memory that items take in a worker. The constants were measured with `tracemalloc`."""

from collections.abc import Iterable

from workreg_contracts.matching.hashing import HashedArea

ITEM_BYTES, SLOT_BYTES, _AREA_BYTES = 1_900, 70, 550


def bytes_of(area: HashedArea) -> int:
    """An area takes this much once, and `SLOT_BYTES` more for each item that holds it."""
    texts = area.value, area.lines, area.digests, area.anchors, area.result
    return _AREA_BYTES + 3 * len(area.index_key) + bytes_of_texts(texts)


def bytes_of_texts(texts: Iterable[str | None]) -> int:
    """One character beyond ASCII can make Python give four bytes to each in its string."""
    return sum(len(text) if text.isascii() else 4 * len(text) for text in texts if text)
