"""Remembering the warnings that one listener has had, so that one repeats only for more risk or new areas."""

import time
from collections.abc import Iterable
from dataclasses import dataclass, field

from workreg.advice import wording
from workreg.advice.area_names import LocalNames, no_names
from workreg.advice.groups import OverlapGroup, OwnerBranch, grouped
from workreg_contracts import reasons
from workreg_contracts.views import RISK_RANK, Advisory, Risk

# All that a restricted overlap shows is its level and the number of shared areas.
_Shape = tuple[str, int]
# An overlap that is stored later than this after a check is taken for another, since a repeat does less harm.
_STORING_SECONDS = 2


@dataclass
class _Reported:
    risk: int = 0
    areas: set[str] = field(default_factory=set)
    unnamed: int = 0

    def add(self, group: OverlapGroup) -> bool:
        """Records the group, and returns whether it has more risk or more areas than were reported."""
        before = self.risk, len(self.areas), self.unnamed
        self.risk = max(self.risk, RISK_RANK[group.strongest.assumed_risk])
        self.areas |= {area.mine.value.casefold() for area in group.areas}
        # A broken name is news even in a place that was reported for another reason.
        self.areas |= {
            f"{area.reason}: {area.mine.value} {area.theirs.value}"
            for area in group.areas
            if area.reason in reasons.BREAKS_AFTER_MERGE
        }
        self.unnamed = max(self.unnamed, group.unnamed)
        return before != (self.risk, len(self.areas), self.unnamed)


class Adviser:
    def __init__(self, min_risk: Risk = "medium") -> None:
        self._min_risk = min_risk
        self._reported: dict[OwnerBranch | str, _Reported] = {}
        self._awaited: list[tuple[_Shape, float]] = []

    def news(self, advisories: Iterable[Advisory], local_names: LocalNames = no_names) -> str | None:
        """Returns the new warnings. Pass stored overlaps as often as you like, but a check's result once."""
        groups = self.fresh(advisories)
        return wording.warnings(groups, local_names) if groups else None

    def fresh(self, advisories: Iterable[Advisory]) -> list[OverlapGroup]:
        """Returns the groups that are new, and records them as reported."""
        groups = grouped(advisory for advisory in advisories if advisory.reaches(self._min_risk))
        stored = [_shape(group) for group in groups if group.owner_branch is None and group.stored]
        return [group for group in groups if self._is_news(group, stored)]

    def forget(self, other: OwnerBranch) -> None:
        self._reported.pop(other, None)

    def _is_news(self, group: OverlapGroup, stored: list[_Shape]) -> bool:
        """A check's restricted result has no id. It stands for a stored overlap that looks the same."""
        if group.owner_branch:
            return self._reported.setdefault(group.owner_branch, _Reported()).add(group)
        shape, now = _shape(group), time.monotonic()
        if not group.stored:
            if shape in stored:
                stored.remove(shape)
                return False
            self._awaited.append((shape, now + _STORING_SECONDS))
            return True
        is_first = group.stored[0].id not in self._reported
        if not self._reported.setdefault(group.stored[0].id, _Reported()).add(group):
            return False
        self._awaited = [(each, until) for each, until in self._awaited if until > now]
        for awaited in self._awaited:
            if is_first and awaited[0] == shape:
                self._awaited.remove(awaited)
                return False
        return True


def _shape(group: OverlapGroup) -> _Shape:
    return group.strongest.level, group.strongest.shared_area_count
