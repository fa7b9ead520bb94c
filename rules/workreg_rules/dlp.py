"""Scanning an intent for tokens and whatever else an organisation has patterns for."""

from collections.abc import Sequence

import re2

from workreg_contracts.lookalikes import unmask

COMMON_TOKENS = (
    r"(?:AKIA|ASIA)[0-9A-Z]{16}",  # AWS
    r"gh[pousr]_[0-9A-Za-z]{30,}|github_pat_[0-9A-Za-z_]{22,}",
    r"wrg_[0-9A-Za-z_-]{43}",  # workreg
    r"glpat-[0-9A-Za-z_-]{20,}",
    r"xox[abeoprs]-[0-9A-Za-z-]{10,}",  # Slack
    r"[rs]k_(?:live|test)_[0-9A-Za-z]{16,}",  # Stripe
    r"\bsk-(?:(?:ant|proj)-[0-9A-Za-z_-]{20,}|[0-9A-Za-z]{32,})",  # Anthropic and OpenAI
    r"AIza[0-9A-Za-z_-]{35}",  # Google
    r"npm_[0-9A-Za-z]{36}|pypi-AgE[0-9A-Za-z_-]{20,}|hvs\.[0-9A-Za-z_-]{24,}",
    r"eyJ[0-9A-Za-z_-]{8,}\.eyJ[0-9A-Za-z_-]{8,}",  # JWT
    r"-----BEGIN [A-Z ]*PRIVATE KEY",
    r"://[^\s/:@]+:[^\s/@]+@",  # This is a password in a URL.
)


class Scanner:
    """RE2 takes linear time whatever the pattern. A pattern that it refuses raises `ValueError`."""

    def __init__(self, patterns: Sequence[str]) -> None:
        options = re2.Options()
        options.log_errors = False
        try:
            self._patterns = [re2.compile(pattern, options) for pattern in patterns]
        except re2.error as error:
            raise ValueError(error.args[0].decode(errors="replace")) from None

    def finds(self, text: str) -> bool:
        readings = {text, unmask(text)}
        return any(pattern.search(reading) for pattern in self._patterns for reading in readings)
