"""Remembering the warnings that one listener has had, so that one repeats only for more risk or new areas."""

from collections.abc import Iterable
from dataclasses import dataclass, field

from workreg.advice import wording
from workreg.advice.area_names import LocalNames, no_names
from workreg.advice.groups import Group, OwnerBranch, grouped
from workreg_contracts.views import RISK_RANK, Advisory, Risk


@dataclass
class _Reported:
    risk: int = 0
    areas: set[str] = field(default_factory=set)
    unnamed: int = 0

    def add(self, group: Group) -> bool:
        """Records the group, and returns whether it has more risk or more areas than were reported."""
        before = self.risk, len(self.areas), self.unnamed
        self.risk = max(self.risk, RISK_RANK[group.strongest.assumed_risk])
        self.areas |= {area.mine.value.casefold() for area in group.areas}
        self.unnamed = max(self.unnamed, group.unnamed)
        return before != (self.risk, len(self.areas), self.unnamed)


class Adviser:
    def __init__(self, min_risk: Risk = "medium") -> None:
        self._min_risk = min_risk
        self._reported: dict[OwnerBranch | str, _Reported] = {}
        self._restricted_checks = 0

    def news(self, advisories: Iterable[Advisory], local_names: LocalNames = no_names) -> str | None:
        """Returns the new warnings. Pass stored overlaps as often as you like, but a check's result once."""
        groups = grouped(advisory for advisory in advisories if advisory.reaches(self._min_risk))
        fresh = [group for group in sorted(groups, key=_is_stored_and_restricted) if self._is_news(group)]
        return wording.warnings(fresh, local_names) if fresh else None

    def _is_news(self, group: Group) -> bool:
        if group.owner_branch:
            return self._reported.setdefault(group.owner_branch, _Reported()).add(group)
        # A restricted result of a check has no id, so it counts as the report of the next stored one.
        if not group.stored:
            self._restricted_checks += 1
            return True
        if not self._reported.setdefault(group.stored[0].id, _Reported()).add(group):
            return False
        if self._restricted_checks:
            self._restricted_checks -= 1
            return False
        return True


def _is_stored_and_restricted(group: Group) -> bool:
    return group.owner_branch is None and bool(group.stored)
