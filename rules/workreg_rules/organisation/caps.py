"""The organisation's `[[rules]]`, each of which caps the risk of some matches."""

from collections.abc import Callable, Iterable
from fnmatch import fnmatchcase

from msgspec.structs import replace

from workreg_contracts.matching.grades import Grade, Match
from workreg_contracts.views import RISK_RANK
from workreg_rules.organisation.definition import Rule
from workreg_rules.organisation.path_sets import PathSet

Authorship = tuple[str, tuple[str, ...]]
"""The repository of some work, and the names that its author goes by."""


class Cap:
    def __init__(self, rule: Rule, position: int, renamed: Callable[[str], str]) -> None:
        self.name = rule.name or f"rules[{position}]"
        self.max_risk = rule.max_risk
        self._repos = set(map(renamed, rule.repos))
        self.paths = PathSet(rule.paths) if rule.paths else None
        # Only the star is a wildcard, since the names of bots end in brackets.
        self._authors = [name.casefold().replace("[", "[[]").replace("?", "[?]") for name in rule.authors]
        self._enough_sides = all if rule.both_sides else any

    def holds_between(self, *sides: Authorship) -> bool:
        if self._repos and not all(repo in self._repos for repo, _ in sides):
            return False
        return not self._authors or self._enough_sides(self._is_author(names) for _, names in sides)

    def covers(self, match: Match) -> bool:
        """Every file of the match has to be in the rule's paths. Of two directories, one is enough."""
        if self.paths is None:
            return True
        areas = match.mine, match.theirs
        if files := [area for area in areas if area.shape not in ("directory", "glob")]:
            return all(map(self.paths.covers, files))
        return any(map(self.paths.covers, areas))

    def _is_author(self, names: Iterable[str]) -> bool:
        return any(fnmatchcase(name.casefold(), author) for name in names for author in self._authors)


Caps = tuple[Cap, ...]


def capped(match: Match, caps: Caps) -> Match:
    """The lowest cap counts, and among equal ones the first in the file."""
    for cap in caps:
        grade = match.grade
        if RISK_RANK[cap.max_risk] < RISK_RANK[grade.risk] and cap.covers(match):
            match = replace(match, grade=Grade.of(grade.level, cap.max_risk, grade.reason, cap.name))
    return match
