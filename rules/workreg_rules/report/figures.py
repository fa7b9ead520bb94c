"""Turning the summaries that a viewer may read into the reply of `report`."""

from collections import Counter
from collections.abc import Iterable, Iterator
from datetime import date
from itertools import islice

from msgspec.structs import replace

from workreg_contracts import reports
from workreg_rules.report.audience import Period, ReportAudience
from workreg_rules.report.noise import Repos, suggested_rules
from workreg_rules.report.records import is_sensitive
from workreg_rules.report.summaries import DURATIONS, LONG_FIGURES, Summary, SummaryKey, add, add_counts

_LISTED = 10
_ENDINGS = {
    "merged": "one side was merged",
    "dropped": "one side was dropped",
    "cleared": "cleared by a change",
    "capped": "silenced by a rule",
    "finished": "finished, outcome unknown",
    "abandoned": "abandoned",
    "open": "still open",
}


def report(
    audience: ReportAudience,
    period: Period,
    summaries: Iterable[tuple[SummaryKey, Summary]],
    *,
    complete: bool,
    approximate: bool,
) -> reports.ReportReply:
    org = audience.org
    intervals: dict[tuple[date, date], Summary] = {
        period.interval_of(span.first_day): {} for span in period.spans
    }
    by_repos: dict[Repos, Summary] = {}
    total: Summary = {}
    for key, summary in summaries:
        interval = intervals[period.interval_of(key.first_day)]
        in_repos = by_repos.setdefault((org.renamed(key.repo), org.renamed(key.other_repo)), {})
        places = {"high": interval, "medium": interval, **dict.fromkeys(LONG_FIGURES, in_repos)}
        for figure, counts in summary.items():
            add_counts(places.get(figure, total).setdefault(figure, {}), counts)
    for interval in intervals.values():
        add(total, interval)

    high, medium = _count(total, "high"), _count(total, "medium")
    acknowledged, git = _count(total, "acknowledged"), total.get("git", {})
    reply = reports.ReportReply(
        since=period.since,
        until=period.until,
        repo=audience.repo,
        team=audience.team,
        overlaps=high + medium,
        high=high,
        medium=medium,
        reasons=_reasons(total),
        over_time=[
            reports.Interval(*days, _count(each, "high"), _count(each, "medium"), _reasons(each))
            for days, each in intervals.items()
        ],
        before_merge=_histogram(total, "before_merge"),
        acknowledged=reports.Acknowledgements(
            overlaps=acknowledged,
            by_both_sides=total.get("acknowledged", {}).get("both", 0),
            carried_over=acknowledged - _count(total, "waits"),
            waits=_histogram(total, "waits"),
        ),
        endings=[
            reports.EndingCount(ending, label, total.get("endings", {}).get(ending, 0))
            for ending, label in _ENDINGS.items()
        ],
        git=reports.VerdictCounts(
            git.get("conflicts", 0), git.get("clean", 0), high + medium - _count(total, "git")
        ),
        files=list(islice(_files(audience, by_repos), _LISTED)),
        team_pairs=[
            reports.TeamPairCount([team or None for team in pair.split("\n")], count)
            for pair, count in sorted(total.get("teams", {}).items(), key=_most_first)[:_LISTED]
        ],
        rules=suggested_rules(org, by_repos),
        complete=complete,
        approximate=approximate,
        notes=[],
    )
    return replace(reply, notes=list(_notes(audience, reply)))


def _count(summary: Summary, figure: str) -> int:
    return sum(summary.get(figure, {}).values())


def _most_first(counted: tuple[str, int]) -> tuple[int, str]:
    return -counted[1], counted[0]


def _reasons(summary: Summary) -> list[reports.ReasonCount]:
    high, medium = Counter(summary.get("high")), Counter(summary.get("medium"))
    ranked = sorted((high + medium).items(), key=_most_first)
    return [reports.ReasonCount(reason, high[reason], medium[reason]) for reason, _ in ranked]


def _histogram(summary: Summary, figure: str) -> list[reports.DurationCount]:
    counts = summary.get(figure, {})
    return [
        reports.DurationCount(label, seconds, counts.get(str(position), 0))
        for position, (label, seconds) in enumerate(DURATIONS.items())
    ]


def _files(audience: ReportAudience, by_repos: dict[Repos, Summary]) -> Iterator[reports.FileCount]:
    """A file that has become sensitive is left out at once, though its purge may still be under way."""
    ranked = sorted(
        (-count, repo, file)
        for (repo, _), summary in by_repos.items()
        for file, count in summary.get("files", {}).items()
    )
    for count, repo, file in ranked:
        if not is_sensitive(audience.org, file):
            yield reports.FileCount(repo, file, -count)


def _notes(audience: ReportAudience, reply: reports.ReportReply) -> Iterator[str]:
    unknown_outcomes = sum(
        each.overlaps for each in reply.endings if each.ending in ("finished", "abandoned")
    )
    if not reply.complete:
        yield "Not every overlap is counted yet, so these figures will change."
    if not audience.sees_everything:
        yield "Only overlaps of which you may see both sides are counted."
    if reply.approximate:
        yield (
            "The counts of files and rules are lower bounds, as rarer files were not read. "
            "A shorter period or a single repository gives closer ones."
        )
    if unknown_outcomes:
        yield f"For {unknown_outcomes:,} of the overlaps, nobody has said whether the work was merged."
    if reply.git.not_tried:
        yield (
            f"Git's verdict is unknown for {reply.git.not_tried:,} of the overlaps. "
            "Only workreg sync and workreg gate ask git, and only about pushed branches."
        )
    if reply.overlaps:
        yield "These figures say what happened after each warning, not what would have happened without it."
