"""The resident process's settings, from the environment of whatever started it."""

import os
from dataclasses import dataclass
from typing import get_args

from workreg_contracts.durations import seconds_in
from workreg_contracts.views import Risk


@dataclass
class Tuning:
    """An invalid value leaves its default, and its cause in `problems`: a hook must work regardless."""

    problems: list[str]
    min_risk: Risk = "medium"
    idle_seconds: float = 30 * 60
    person_idle_seconds: float = 4 * 60 * 60


def from_environment() -> Tuning:
    tuning = Tuning([])
    if text := os.environ.get("WORKREG_MIN_RISK", "").strip().lower():
        for risk in get_args(Risk):
            tuning.min_risk = risk if risk == text else tuning.min_risk
        if tuning.min_risk != text:
            tuning.problems.append("WORKREG_MIN_RISK is invalid: give low, medium or high")
    if text := os.environ.get("WORKREG_IDLE", "").strip():
        if seconds := seconds_in(text):
            tuning.idle_seconds = tuning.person_idle_seconds = seconds
        else:
            tuning.problems.append("WORKREG_IDLE is invalid: give a duration such as 90s, 30m or 2h")
    return tuning
