"""The summaries from which reports are made."""

from collections.abc import Collection, Mapping

from workreg_rules.report.audience import Period, ReportAudience
from workreg_rules.report.summaries import Summary, SummaryKey
from workreg_store.database import Connection, as_json, fetch_json

# OFFSET 0 makes each key a lookup in the index, whatever the planner expects of the table.
_BY_KEY = """
SELECT json_build_array(key, {columns}) FROM json_array_elements(%(keys)s::json) AS key, LATERAL (
    SELECT {columns} FROM overlap_summaries
    WHERE (org, team, other_team, days, first_day, repo, other_repo) = (
        %(org)s, key ->> 0, key ->> 1, (key ->> 2)::smallint, (key ->> 3)::date, key ->> 4, key ->> 5)
    OFFSET 0) found
"""

_WHOLE, _TAIL_SIZES = _BY_KEY.format(columns="head, tail"), _BY_KEY.format(columns="tail_bytes")

_HEADS = """
SELECT json_build_array(
    json_build_array(team, other_team, days, first_day, repo, other_repo), head, tail_bytes)
FROM json_array_elements(%(teams)s::json) AS teams,
     unnest(%(days)s::smallint[], %(first_days)s::date[]) AS span(length, start), LATERAL (
    SELECT * FROM overlap_summaries
    WHERE (org, team, other_team, days, first_day) = (%(org)s, teams ->> 0, teams ->> 1, length, start)
      AND (%(repos)s::text[] IS NULL OR repo = ANY(%(repos)s) OR other_repo = ANY(%(repos)s))
    OFFSET 0) found
"""

# The tails can be large, so they come apart from the rows and are parsed only once.
_SAVE = """
WITH given AS MATERIALIZED (
    SELECT * FROM json_populate_recordset(NULL::overlap_summaries, %(rows)s::json) WITH ORDINALITY
), emptied AS (
    DELETE FROM overlap_summaries WHERE ctid = ANY(ARRAY(
        SELECT (SELECT ctid FROM overlap_summaries s
                WHERE (s.org, s.team, s.other_team, s.days, s.first_day, s.repo, s.other_repo)
                    = (g.org, g.team, g.other_team, g.days, g.first_day, g.repo, g.other_repo))
        FROM given g WHERE head IS NULL))
)
INSERT INTO overlap_summaries
SELECT org, team, other_team, days, first_day, repo, other_repo, tail_bytes, head, tails.tail::json
FROM given JOIN unnest(%(tails)b::text[]) WITH ORDINALITY AS tails(tail, ordinality) USING (ordinality)
WHERE head IS NOT NULL
ON CONFLICT (org, team, other_team, days, first_day, repo, other_repo) DO UPDATE SET
    head = excluded.head, tail = excluded.tail, tail_bytes = excluded.tail_bytes
"""


async def whole(
    conn: Connection, org: str, keys: Collection[SummaryKey]
) -> list[tuple[SummaryKey, Summary, Summary | None]]:
    """Returns the head and the tail of each of these summaries that exists."""
    parameters = {"org": org, "keys": as_json(list(keys))}
    return await fetch_json(conn, _WHOLE, parameters, tuple[SummaryKey, Summary, Summary | None])


async def tail_sizes(conn: Connection, org: str, keys: Collection[SummaryKey]) -> dict[SummaryKey, int]:
    parameters = {"org": org, "keys": as_json(list(keys))}
    return dict(await fetch_json(conn, _TAIL_SIZES, parameters, tuple[SummaryKey, int]))


async def heads(
    conn: Connection, audience: ReportAudience, period: Period
) -> list[tuple[SummaryKey, Summary, int]]:
    """Returns the summaries of the audience's teams, each with the size of its tail in bytes."""
    parameters = {
        "org": audience.org.id,
        "teams": as_json(audience.team_pairs),
        "days": [span.days for span in period.spans],
        "first_days": [span.first_day for span in period.spans],
        "repos": audience.repo_names,
    }
    return await fetch_json(conn, _HEADS, parameters, tuple[SummaryKey, Summary, int])


async def save(conn: Connection, org: str, summaries: Mapping[SummaryKey, tuple[Summary, Summary]]) -> None:
    """Takes each summary's head and tail, and deletes those that have become empty."""
    tails = [as_json(tail) if tail else None for _, tail in summaries.values()]
    rows = [
        {"org": org, **key._asdict(), "head": head or None, "tail_bytes": len((tail or "").encode())}
        for (key, (head, _)), tail in zip(summaries.items(), tails, strict=True)
    ]
    await conn.execute(_SAVE, {"rows": as_json(rows), "tails": tails})
