"""Which summaries one report may read. `may_see` is applied to teams and repositories when it is read."""

from collections.abc import Iterable
from datetime import date, timedelta
from itertools import combinations_with_replacement

from workreg_contracts import limits
from workreg_contracts.errors import Code, WorkError
from workreg_contracts.reports import Report
from workreg_rules.items import validation
from workreg_rules.organisation.organisation import Organisation, Principal
from workreg_rules.report.summaries import ALL_TEAMS, DaySpan, SummaryKey, spans_covering
from workreg_rules.visibility import Viewer, may_read_repo, may_see_work_of

_EARLIEST, _LATEST = date(2000, 1, 1), date(9000, 1, 1)


class Period:
    """Whole days in UTC, cut into intervals of a length that keeps a chart readable."""

    def __init__(self, request: Report, today: date) -> None:
        for field, day in (("since", request.since), ("until", request.until)):
            if day and not _EARLIEST <= day < _LATEST:
                raise WorkError(Code.INVALID, f"{field}: the year must be from 2000 to 8999")
        self.until = request.until or today
        self.since = request.since or self.until - timedelta(limits.REPORT_DAYS - 1)
        days = (self.until - self.since).days + 1
        if days < 1:
            raise WorkError(Code.INVALID, f"since: it is after the period's last day, {self.until}")
        if days > limits.REPORT_DAYS_LARGEST:
            raise WorkError(Code.INVALID, f"since: a period may have up to {limits.REPORT_DAYS_LARGEST} days")
        self.interval_days = 1 if days <= 35 else 7 if days <= 26 * 7 else 28
        self.spans = list(spans_covering(self.since, self.until, self.interval_days))

    def interval_of(self, day: date) -> tuple[date, date]:
        """Returns the first and the last day. The intervals at the period's ends can be short."""
        first = DaySpan.around(day, self.interval_days).first_day
        return max(first, self.since), min(first + timedelta(self.interval_days - 1), self.until)


class ReportAudience:
    """A team's summaries are shown only if the viewer may see the work of everyone who is counted in them."""

    def __init__(
        self, org: Organisation, viewer: Principal, request: Report, counted: Iterable[tuple[str, str]]
    ) -> None:
        """`counted` has each owner with the team under which they are counted."""
        self.org, self.viewer, self.team = org, viewer, request.team
        self.repo = None if request.repo is None else validation.clean_repo(org, request.repo)
        teams, hidden = set(), set()
        for owner, team in counted:
            teams.add(team)
            if not may_see_work_of(org, viewer, org.principal(owner)):
                hidden.add(team)
        self.teams, self.sees_every_team = sorted(teams - hidden), not hidden
        self.tables = Viewer.of(org, viewer)
        self._readable: dict[str, bool] = {}
        if self.team and self.team not in {
            *org.definition.teams,
            *(each.team for each in org.principals.values()),
        }:
            raise WorkError(Code.NOT_FOUND, "team: there is no such team")

    @property
    def sees_everything(self) -> bool:
        """This follows from the policy alone, so it does not tell the viewer whether anything is hidden."""
        tables = self.tables
        return tables.sees_other_owners and tables.reads_other_repos and all(tables.reads_repo.values())

    @property
    def repo_names(self) -> list[str] | None:
        """The chosen repository can be stored under a former name until its overlaps are counted again."""
        return self.org.spellings_of(self.repo) if self.repo else None

    @property
    def team_pairs(self) -> list[tuple[str, str]]:
        if self.sees_every_team and not self.team:
            return [(ALL_TEAMS, ALL_TEAMS)]
        if self.team:
            others = self.teams if self.team in self.teams else []
            return [(min(self.team, other), max(self.team, other)) for other in others]
        return list(combinations_with_replacement(self.teams, 2))

    def may_read(self, key: SummaryKey) -> bool:
        """Whether the viewer may read both repositories of a summary."""
        for repo in (key.repo, key.other_repo):
            if repo not in self._readable:
                self._readable[repo] = may_read_repo(self.org, self.viewer, repo)
        return self._readable[key.repo] and self._readable[key.other_repo]
