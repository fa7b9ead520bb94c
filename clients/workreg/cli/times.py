"""The types of options that take a day or a time."""

import re
from datetime import UTC, date, datetime, timedelta

import click

from workreg_contracts.formats.durations import seconds_in


class Day(click.ParamType[date]):
    """A date, or the first of the last so many days in UTC."""

    name = "day"

    def convert(self, value: str, param: click.Parameter | None, ctx: click.Context | None) -> date:
        try:
            if days := re.fullmatch("([1-9][0-9]*)d", value):
                return datetime.now(UTC).date() - timedelta(int(days[1]) - 1)
            return date.fromisoformat(value)
        except (ValueError, OverflowError):
            self.fail("give a date such as 2026-03-01, or a number of days such as 7d", param, ctx)


class Time(click.ParamType[datetime]):
    """A time in ISO 8601, which is local unless it has an offset, or a duration before now."""

    name = "time"

    def convert(self, value: str, param: click.Parameter | None, ctx: click.Context | None) -> datetime:
        try:
            if seconds := seconds_in(value):
                return datetime.now(UTC) - timedelta(seconds=seconds)
            return datetime.fromisoformat(value).astimezone(UTC)
        except (ValueError, OverflowError):
            self.fail(
                "give a time such as 2026-03-01 or 2026-03-01T09:30, or an age such as 90m or 7d", param, ctx
            )
