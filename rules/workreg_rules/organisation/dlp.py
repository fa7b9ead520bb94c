"""Scanning text for tokens, and for whatever else an organisation has patterns for."""

import re
from collections.abc import Sequence
from urllib.parse import unquote

import re2

from workreg_contracts.privacy.lookalikes import unmask

COMMON_TOKENS = (
    r"(?:AKIA|ASIA)[0-9A-Z]{16}",  # AWS
    r"gh[pousr]_[0-9A-Za-z]{30,}|github_pat_[0-9A-Za-z_]{22,}",
    r"wrg_[0-9A-Za-z_-]{43}",  # workreg
    r"glpat-[0-9A-Za-z_-]{20,}",
    r"xox[abeoprs]-[0-9A-Za-z-]{10,}",  # Slack
    r"hooks\.slack\.com/services/T[0-9A-Z]+/B[0-9A-Z]+/[0-9A-Za-z]{20,}",
    r"[rs]k_(?:live|test)_[0-9A-Za-z]{16,}",  # Stripe
    r"\bsk-(?:(?:ant|proj)-[0-9A-Za-z_-]{20,}|[0-9A-Za-z]{32,})",  # Anthropic and OpenAI
    r"AIza[0-9A-Za-z_-]{35}",  # Google
    r"npm_[0-9A-Za-z]{36}|pypi-AgE[0-9A-Za-z_-]{20,}|hvs\.[0-9A-Za-z_-]{24,}",
    r"eyJ[0-9A-Za-z_-]{8,}\.eyJ[0-9A-Za-z_-]{8,}",  # JWT
    r"-----BEGIN [A-Z ]*PRIVATE KEY",
    r"://[^\s/:@]+:[^\s/@]+@",  # This is a password in a URL.
)

_CREDENTIAL_NAME = re.compile(
    r"(?:token|secret|password|passwd|signature|credential|api.?key|sess(?:ion)?.?id)[^=&/]*="
    r"|\b(?:sig|auth|jwt|pwd|pass|code|otp|access|key)=(?![A-Z]+-\d+$)",
    re.IGNORECASE,
)
# What names a piece of work is made of words, numbers and short ids, as in `issuecomment-17` or `PAY-42`.
_ORDINARY_PIECE = re.compile(
    r"[A-Za-z]{0,3}\d{1,19}|[A-Za-z]?[a-z]{1,14}(?:[A-Z][a-z]{1,14}){0,3}|[A-Z]{1,12}|[a-z0-9]{1,7}|[A-Z0-9]{1,7}"
)

_SERVICENOW_RECORD = re.compile(r"\bsys_id=[0-9a-f]{32}\b")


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


_known_tokens = Scanner(COMMON_TOKENS)


def holds_a_token(part_of_url: str) -> bool:
    text = unquote(unquote(part_of_url))
    return bool(_CREDENTIAL_NAME.search(text) or _known_tokens.finds(text))


def may_be_credential(parameter: str) -> bool:
    """A token can go under any name, so a URL's parameter is also judged by whether it looks random."""
    pieces = re.findall("[A-Za-z0-9]+", _SERVICENOW_RECORD.sub("", unquote(unquote(parameter))))
    return holds_a_token(parameter) or not all(map(_ORDINARY_PIECE.fullmatch, pieces))
