"""The resident process's settings, which come from the environment of whatever started it."""

import os
from dataclasses import dataclass, field

from workreg_contracts.formats.durations import seconds_in
from workreg_contracts.views import RISK_RANK, Risk


@dataclass
class ResidentSettings:
    """An invalid value keeps its default and is explained in `problems`, because hooks must still work."""

    problems: list[str] = field(default_factory=list)
    min_risk: Risk = "medium"
    agent_idle_seconds: float = 30 * 60
    person_idle_seconds: float = 4 * 60 * 60


def read_settings() -> ResidentSettings:
    settings = ResidentSettings()
    if (risk := os.environ.get("WORKREG_MIN_RISK", "").strip().lower()) in RISK_RANK:
        settings.min_risk = risk
    elif risk:
        settings.problems.append("WORKREG_MIN_RISK is invalid: give low, medium or high")
    if text := os.environ.get("WORKREG_IDLE", "").strip():
        if seconds := seconds_in(text):
            settings.agent_idle_seconds = settings.person_idle_seconds = seconds
        else:
            settings.problems.append("WORKREG_IDLE is invalid: give a duration such as 90s, 30m or 2h")
    return settings
