"""Admitting and hashing a request's list of areas. Hosts send the same areas again and again."""

from collections.abc import Hashable, Sequence
from functools import partial
from itertools import chain, filterfalse, starmap
from typing import NamedTuple

from workreg_contracts.areas import Area
from workreg_contracts.matching.hashing import HashedArea
from workreg_contracts.names import NameChange
from workreg_rules.items import implied_areas, validation
from workreg_rules.organisation.organisation import Organisation
from workreg_workers.keys.keyring import Keyring
from workreg_workers.runtime.threads import in_thread

_MOST_BYTES = 16 * 2**20
_ENTRY_BYTES = 500
# More characters than this of new areas are validated and hashed in a thread. A glob counts many times over.
_CHARS_INLINE = 5_000
_GLOB_FACTOR = 20
_NAMES_INLINE = 100


class HashedList(NamedTuple):
    """`named` has the areas that were kept, once each. `hashed` has their hashes, and then any of secrets."""

    named: list[Area]
    hashed: list[HashedArea]
    sensitive_count: int


class AreaLists:
    """Remembers the hash of every ordinary area, and forgets them all when it is full."""

    def __init__(self, keyring: Keyring) -> None:
        self._keyring = keyring
        self._known: dict[Hashable, dict[Area, HashedArea]] = {}
        self._implied: dict[Hashable, dict[HashedArea, tuple[HashedArea, ...]]] = {}
        self._bytes = 0

    async def admit(self, org: Organisation, principal: str, areas: Sequence[Area], field: str) -> HashedList:
        """Raises `WorkError` for a list that is not valid. The KMS is needed only if something is kept."""
        areas = validation.within_limits(org, areas, field)
        context = org.id, org.revision, field == "observedAreas"
        found = dict(zip(areas, map(self._known.get(context, {}).get, areas), strict=True))
        secrets: list[HashedArea] = []
        sensitive_count = 0
        if all(found.values()):
            if found:
                await self._keyring.key(org)  # A key that has been withdrawn must stop this request too.
        else:
            new = {area for area, hashed in found.items() if hashed is None}
            numbered = [(n, area) for n, area in enumerate(areas) if area in new]
            is_long = sum(map(_weight, new)) > _CHARS_INLINE
            admitting = partial(validation.admit_each, org, numbered, field)
            admitted = await in_thread(org.id, principal, admitting, only_if=is_long)
            hashed = []
            if admitted.needs_key or len(new) < len(found):
                hashing = partial((await self._keyring.hasher(org)).areas, admitted)
                hashed = await in_thread(org.id, principal, hashing, only_if=is_long)
            fresh = dict(zip(admitted.named, hashed, strict=False))
            self._remember(context, fresh)
            found |= fresh
            for sensitive in new - fresh.keys():
                del found[sensitive]
            secrets, sensitive_count = hashed[len(fresh) :], admitted.sensitive_count
        return HashedList(list(found), [*found.values(), *secrets], sensitive_count)  # type: ignore[list-item]

    async def admit_names(
        self, org: Organisation, principal: str, names: Sequence[NameChange]
    ) -> list[HashedArea]:
        hasher = await self._keyring.hasher(org)

        def admitting() -> list[HashedArea]:
            return list(dict.fromkeys(starmap(hasher.name, validation.admit_names(org, names).items())))

        return await in_thread(org.id, principal, admitting, only_if=len(names) > _NAMES_INLINE)

    async def implied(
        self, org: Organisation, principal: str, repo: str, areas: Sequence[HashedArea]
    ) -> list[HashedArea]:
        """Returns the numbered files and the services that these areas stand for."""
        known = self._implied.setdefault(
            (org.id, org.revision, repo if repo in org.service_paths else ""), {}
        )
        if new := list(filterfalse(known.__contains__, areas)):
            hasher = await self._keyring.hasher(org) if repo in org.service_paths else None
            is_long = len(new) > _NAMES_INLINE or (hasher and any(area.shape == "glob" for area in new))
            implying = partial(implied_areas.of_each, org, hasher, repo, new)
            known |= await in_thread(org.id, principal, implying, only_if=bool(is_long))
            self._count(sum(_ENTRY_BYTES + len(area.value or "") for area in new))
        return list(dict.fromkeys(chain.from_iterable(filter(None, map(known.__getitem__, areas)))))

    def _count(self, size: int) -> None:
        self._bytes += size
        if self._bytes > _MOST_BYTES:
            self._known, self._implied, self._bytes = {}, {}, 0

    def _remember(self, context: Hashable, areas: dict[Area, HashedArea]) -> None:
        """Globs are never remembered, so that every list's globs are counted against the limits."""
        ordinary = {area: hashed for area, hashed in areas.items() if hashed.shape != "glob"}
        size = sum(
            _ENTRY_BYTES + 4 * len(area.value) + 280 * len(area.lines) + 2 * sum(map(len, area.anchors))
            for area in ordinary
        )
        if ordinary:
            self._known.setdefault(context, {}).update(ordinary)
            self._count(size)


def _weight(area: Area) -> int:
    ranges = len(area.lines) + len(area.digests) + sum(map(len, area.anchors)) // 4
    return (10 + len(area.value) + ranges) * (_GLOB_FACTOR if "{" in area.value else 1)
