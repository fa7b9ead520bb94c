"""Adding records up, by pair of teams and pair of repositories, over a day, a week and four weeks."""

from bisect import bisect_right
from collections.abc import Iterable, Iterator
from datetime import date, datetime, timedelta
from operator import itemgetter
from typing import NamedTuple

from workreg_rules.report.records import OverlapRecord

Summary = dict[str, dict[str, int]]
"""For each figure, such as `endings`, the number of overlaps that have each of its values."""

ALL_TEAMS = "*"
SPAN_DAYS = (1, 7, 28)
DURATIONS = {
    "under 10 minutes": 600,
    "10 minutes to 1 hour": 3_600,
    "1 to 4 hours": 4 * 3_600,
    "4 to 24 hours": 86_400,
    "1 to 3 days": 3 * 86_400,
    "3 to 7 days": 7 * 86_400,
    "a week or more": None,
}
"""The bars of a histogram, each with the seconds at which it ends. Summaries store their positions."""

_FILES_IN_A_RULE = 3
_BOUNDS = [seconds for seconds in DURATIONS.values() if seconds]
LONG_FIGURES = ("files", "noise", "noise_conflicts")
_IN_THE_HEAD, _IN_THE_TAIL = 15, 3_000
TRIMMED = "trimmed"
"""The figure that marks a summary which has lost its rarest values, so that its counts are lower bounds."""


class DaySpan(NamedTuple):
    days: int
    first_day: date

    @classmethod
    def around(cls, day: date, days: int) -> "DaySpan":
        """Weeks begin on Monday, and every span lies within one of each greater length."""
        return cls(days, day - timedelta((day.toordinal() - 1) % days))


class SummaryKey(NamedTuple):
    """Who may see an overlap does not depend on which team has which repository, so each pair is sorted."""

    team: str
    other_team: str
    days: int
    first_day: date
    repo: str
    other_repo: str


def spans_covering(since: date, until: date, longest: int) -> Iterator[DaySpan]:
    """Yields the fewest spans of up to `longest` days that make up exactly this period."""
    while since <= until:
        fitting = (days for days in SPAN_DAYS if days <= min(longest, (until - since).days + 1))
        days = max(days for days in fitting if DaySpan.around(since, days).first_day == since)
        yield DaySpan(days, since)
        since += timedelta(days)


def day_key(record: OverlapRecord) -> SummaryKey:
    (team, other_team), (repo, other_repo) = sorted(record.teams), sorted(record.repos)
    return SummaryKey(team, other_team, 1, record.raised_at.date(), repo, other_repo)


def by_day(counted: Iterable[tuple[OverlapRecord, int]]) -> dict[SummaryKey, Summary]:
    """Adds up records that each come with 1, or with -1 to take them out again."""
    summaries: dict[SummaryKey, Summary] = {}
    for record, count in counted:
        summary = summaries.setdefault(day_key(record), {})
        for figure, value in _values_of(record):
            counts = summary.setdefault(figure, {})
            counts[value] = counts.get(value, 0) + count
    return summaries


def differences(before: Iterable[OverlapRecord], after: Iterable[OverlapRecord]) -> dict[SummaryKey, Summary]:
    """Returns what has to be added to each stored summary when these records replace those."""
    found: dict[SummaryKey, Summary] = {}
    for key, summary in by_day([*((each, -1) for each in before), *((each, 1) for each in after)]).items():
        if difference := _without_zeros(summary):
            for days in SPAN_DAYS:
                of_teams = key._replace(days=days, first_day=DaySpan.around(key.first_day, days).first_day)
                for each in (of_teams, of_teams._replace(team=ALL_TEAMS, other_team=ALL_TEAMS)):
                    add(found.setdefault(each, {}), difference)
    return found


def add(total: Summary, summary: Summary) -> None:
    for figure, counts in summary.items():
        add_counts(total.setdefault(figure, {}), counts)


def add_counts(total: dict[str, int], counts: dict[str, int]) -> None:
    for value, count in counts.items():
        total[value] = total.get(value, 0) + count


def split(summary: Summary) -> tuple[Summary, Summary]:
    """Returns the head, which lacks only the rarer values of the figures that name files, and the tail.

    The tail is bounded, since it is rewritten at every count.
    """
    head, tail = _without_zeros(summary), {}
    for figure in LONG_FIGURES:
        # A count is negative where an overlap is taken out of a value that was trimmed before.
        kept = [each for each in head.pop(figure, {}).items() if each[1] > 0]
        ranked = sorted(kept, key=itemgetter(1), reverse=True)
        if ranked:
            head[figure] = dict(ranked[:_IN_THE_HEAD])
        if rest := ranked[_IN_THE_HEAD:]:
            tail[figure] = dict(rest[:_IN_THE_TAIL])
        if len(rest) > _IN_THE_TAIL:
            head[TRIMMED] = {"": 1}
    return ({}, {}) if head.keys() == {TRIMMED} else (head, tail)


def _without_zeros(summary: Summary) -> Summary:
    kept = {figure: {value: n for value, n in counts.items() if n} for figure, counts in summary.items()}
    return {figure: counts for figure, counts in kept.items() if counts}


def _values_of(record: OverlapRecord) -> Iterator[tuple[str, str]]:
    """A value that has several parts has one on each line, since no name or path holds a line break."""
    yield record.risk, record.reason
    yield "endings", record.ending
    yield "teams", "\n".join(sorted(record.teams))
    if record.merged_at:
        yield "before_merge", _bar(record, record.merged_at)
    if record.acknowledged_at and record.acknowledged_at > record.raised_at:
        yield "waits", _bar(record, record.acknowledged_at)
    if record.acknowledged_by:
        yield "acknowledged", "both" if len(record.acknowledged_by) > 1 else "one"
    if record.conflicts is not None:
        yield "git", "conflicts" if record.conflicts else "clean"
    for file in record.files:
        yield "files", file
    sources = [f"authors\n{bot}" for bot in record.bots]
    if record.has_only_files and len(record.files) <= _FILES_IN_A_RULE:
        sources.append("\n".join(("paths", *record.files)))
    for source in sources:
        yield "noise", source
        if record.conflicts:
            yield "noise_conflicts", source


def _bar(record: OverlapRecord, moment: datetime) -> str:
    return str(bisect_right(_BOUNDS, (moment - record.raised_at).total_seconds()))
