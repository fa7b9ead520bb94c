"""What one listener has been told, so that a warning repeats only for more risk or new areas."""

from collections.abc import Iterable
from dataclasses import dataclass, field

from workreg.advice import wording
from workreg.advice.area_names import LocalNames, no_names
from workreg.advice.groups import Group, Party, grouped
from workreg_contracts.views import RISK_RANK, Advisory, Risk


@dataclass
class _Told:
    risk: int = 0
    areas: set[str] = field(default_factory=set)
    unnamed: int = 0

    def learn(self, group: Group) -> bool:
        """Returns whether there was anything to learn."""
        before = self.risk, len(self.areas), self.unnamed
        self.risk = max(self.risk, RISK_RANK[group.strongest.assumed_risk])
        self.areas |= {area.mine.value.casefold() for area in group.areas}
        self.unnamed = max(self.unnamed, group.unnamed)
        return before != (self.risk, len(self.areas), self.unnamed)


class Adviser:
    def __init__(self, min_risk: Risk = "medium") -> None:
        self._min_risk = min_risk
        self._told: dict[Party | str, _Told] = {}
        self._hidden_checks = 0

    def news(self, advisories: Iterable[Advisory], local_names: LocalNames = no_names) -> str | None:
        """Give it the stored overlaps as often as you like, but each result of a check once."""
        groups = grouped(advisory for advisory in advisories if advisory.reaches(self._min_risk))
        fresh = [group for group in sorted(groups, key=_is_stored_and_hidden) if self._is_news(group)]
        return wording.warnings(fresh, local_names) if fresh else None

    def _is_news(self, group: Group) -> bool:
        if group.party:
            return self._told.setdefault(group.party, _Told()).learn(group)
        # A check has no id to tell it by, so each that was told stands for the next stored change.
        if not group.stored:
            self._hidden_checks += 1
            return True
        if not self._told.setdefault(group.stored[0].id, _Told()).learn(group):
            return False
        self._hidden_checks -= (announced := self._hidden_checks > 0)
        return not announced


def _is_stored_and_hidden(group: Group) -> bool:
    return group.party is None and bool(group.stored)
