"""Areas as keyed hashes, which can be compared and indexed without their text.

A *hashed path* has eight bytes for each segment of a path, so one path is beneath another exactly when its
hashed path starts with the other's. An *index key* is the hashed path with a zero byte before the last
segment, which makes the files of one directory sort together. No segment starts with the byte 00 or ff.
The root's hashed path and index key are empty.
"""

import hmac
from typing import Literal

from msgspec import Struct

from workreg_contracts.areas import Area, AreaKind, Lines, Meaning
from workreg_contracts.globs import Segments

SEGMENT_BYTES = 8
WITHOUT_A_PATH = ("service", "crate", "secret")
AFTER_ALL_PATHS = b"\xff"
# Segments below this depth are hashed as one, so that an index key fits in a Postgres index entry.
_DEEPEST = 64


class HashedArea(Struct, frozen=True, array_like=True, cache_hash=True, gc=False):
    """`shape` is what the area means. `kind` and `value` are as they were sent, and a secret has neither.

    `lines` has each changed range of the blob `base` as `first,count`, with spaces between the ranges.
    """

    shape: AreaKind | Literal["secret"]
    kind: AreaKind | None
    value: str | None
    hash: bytes
    index_key: bytes
    base: str | None = None
    lines: str | None = None
    rolled_up: bool = False

    @property
    def ranges(self) -> Lines:
        pairs = (each.split(",") for each in (self.lines or "").split())
        return tuple((int(first), int(count)) for first, count in pairs)


class CodeUse(Struct, frozen=True):
    """One symbol's use of another, each by the hash and the index key that it has as an area."""

    user_hash: bytes
    used_hash: bytes
    user_key: bytes
    used_key: bytes


class AreaHasher:
    """Hashes areas under one key. It remembers every directory, so make a new one for each request."""

    def __init__(self, key: bytes) -> None:
        self._mac = hmac.new(key, digestmod="sha256")
        self._hashed_paths: dict[Segments, bytes] = {(): b""}

    def digest(self, purpose: str, *parts: str) -> bytes:
        mac = self._mac.copy()
        mac.update("\0".join((purpose, *parts)).encode(errors="surrogatepass"))
        return mac.digest()

    def area(self, area: Area, meaning: Meaning) -> HashedArea:
        patterns = sorted(["/".join(pattern.segments) for pattern in meaning.patterns])
        own = self.digest(meaning.kind, "/".join(meaning.place), meaning.name, *patterns)
        key = index_key_of(self._hashed_path(meaning.place))
        if meaning.kind in WITHOUT_A_PATH:
            key = own if meaning.kind == "service" else AFTER_ALL_PATHS + own
        lines = " ".join(f"{first},{count}" for first, count in area.lines)
        detail = area.base or None, lines or None, area.rolled_up
        return HashedArea(meaning.kind, area.kind, area.value, own, key, *detail)

    def _hashed_path(self, place: Segments) -> bytes:
        if place not in self._hashed_paths:
            segment = self.digest("place", "/".join(place))
            parent = self._hashed_path(place[: min(len(place), _DEEPEST) - 1])
            self._hashed_paths[place] = parent + bytes([1 + segment[0] % 254]) + segment[1:SEGMENT_BYTES]
        return self._hashed_paths[place]


def index_key_of(hashed_path: bytes) -> bytes:
    return hashed_path and hashed_path[:-SEGMENT_BYTES] + b"\0" + hashed_path[-SEGMENT_BYTES:]


def hashed_path_of(index_key: bytes) -> bytes:
    return index_key[: -SEGMENT_BYTES - 1] + index_key[-SEGMENT_BYTES:]
