"""What has been worked out for an area. Hosts send the same ones again and again."""

from collections.abc import Hashable
from typing import Generic, TypeVar

from workreg_contracts.areas import Area

T = TypeVar("T")

_MOST = 10_000
_LONGEST_VALUE = 200


class AreaMemo(Generic[T]):
    """It keeps only small areas and no glob, and forgets all of them when it is full."""

    def __init__(self) -> None:
        self._known: dict[tuple[Hashable, Area], T] = {}
        self.get = self._known.get

    def keep(self, key: tuple[Hashable, Area], meant: str, result: T) -> T:
        area = key[1]
        if meant != "glob" and len(area.value) <= _LONGEST_VALUE and not area.lines:
            if len(self._known) >= _MOST:
                self._known.clear()
            self._known[key] = result
        return result
