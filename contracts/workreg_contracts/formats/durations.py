"""Durations as settings write them: `90s`, `15m`, `1h30m`."""

import re

_PART = re.compile(r"(\d+(?:\.\d+)?)(ms|s|m|h|d)")
_UNIT_SECONDS = {"ms": 0.001, "s": 1, "m": 60, "h": 3600, "d": 86_400}


def seconds_in(text: str) -> float:
    """Zero if the text is not a duration."""
    if _PART.sub("", text).strip():
        return 0
    return sum(float(number) * _UNIT_SECONDS[unit] for number, unit in _PART.findall(text))
