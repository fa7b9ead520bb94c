"""Finding the `[[rules]]` entries that would have silenced the most overlaps."""

import json
import re
from collections import Counter
from collections.abc import Iterator, Mapping
from itertools import combinations

from workreg_contracts.reports import SuggestedRule
from workreg_rules.organisation.organisation import Organisation
from workreg_rules.report.records import is_sensitive
from workreg_rules.report.summaries import Summary

Repos = tuple[str, str]

_SUGGESTED = 5
_CONSIDERED = 200
_LEAST_OVERLAPS = 2


def suggested_rules(org: Organisation, by_repos: Mapping[Repos, Summary]) -> list[SuggestedRule]:
    """A rule names one bot, or the few files that were all that some overlaps shared.

    Several files make a rule only if they collided together at least as often as any part of them did alone.
    Otherwise every rule could be beaten by adding one more file to it.
    """
    totals: Counter[str] = Counter()
    for summary in by_repos.values():
        totals.update(summary.get("noise"))
    rules: list[SuggestedRule] = []
    for source, count in totals.most_common(_CONSIDERED):
        if count < _LEAST_OVERLAPS or len(rules) == 2 * _SUGGESTED:
            break
        if all(totals[part] <= count for part in _parts(source)):
            rule = _rule(org, by_repos, source)
            if rule.overlaps >= _LEAST_OVERLAPS:
                rules.append(rule)
    return sorted(rules, key=lambda rule: (-rule.overlaps, rule.toml))[:_SUGGESTED]


def _parts(source: str) -> Iterator[str]:
    """Yields the source itself and each source that has only some of its files."""
    field, *values = source.split("\n")
    for size in range(1, len(values) + 1):
        yield from ("\n".join((field, *some)) for some in combinations(values, size))


def _still_noisy(org: Organisation, source: str, candidates: list[Repos]) -> Iterator[Repos]:
    """Leaves out the repositories where one of the organisation's rules has by now the same effect."""
    field, *values = source.split("\n")
    files, authors = (values, ()) if field == "paths" else ([], tuple(values))
    if any(is_sensitive(org, file) for file in files):
        return
    silencing = [cap for cap in org.caps if cap.max_risk == "low"]
    on_any_path = [cap for cap in silencing if cap.paths is None]
    for_each_file = [
        on_any_path + [cap for cap in silencing if cap.paths and cap.paths.has_file(file)] for file in files
    ]
    for repos in candidates:
        sides = (repos[0], authors), (repos[1], ())
        if not all(any(cap.holds_between(*sides) for cap in caps) for caps in for_each_file or [on_any_path]):
            yield repos


def _rule(org: Organisation, by_repos: Mapping[Repos, Summary], source: str) -> SuggestedRule:
    field, *values = source.split("\n")
    parts = list(_parts(source))
    candidates = [repos for repos, summary in by_repos.items() if summary.get("noise", {}).keys() & parts]
    found = {repos: by_repos[repos] for repos in _still_noisy(org, source, candidates)}
    overlaps, conflicts = (
        sum(summary.get(figure, {}).get(part, 0) for summary in found.values() for part in parts)
        for figure in ("noise", "noise_conflicts")
    )
    names = sorted({repo for repos in found for repo in repos})
    paths, authors = (list(map(_glob, values)), []) if field == "paths" else ([], values)
    entry = {"repos": names, field: paths or authors, "max_risk": "low"}
    lines = (f"{key} = {json.dumps(value, ensure_ascii=False)}\n" for key, value in entry.items())
    return SuggestedRule(names, paths, authors, overlaps, conflicts, "[[rules]]\n" + "".join(lines))


def _glob(file: str) -> str:
    """A glob has no way to quote a wildcard, and one without a slash would match at any depth."""
    return re.sub(r"[*{}]", "?", file if "/" in file else f"./{file}")
