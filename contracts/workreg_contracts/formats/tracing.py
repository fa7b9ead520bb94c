"""W3C trace context, which travels from a command to the events that it causes."""

import re
from contextvars import ContextVar

HEADER = "traceparent"

traceparent: ContextVar[str | None] = ContextVar(HEADER, default=None)
"""What the SDK sends with requests that are made in this context."""

_VALID = r"00-(?!0{32})[0-9a-f]{32}-(?!0{16})[0-9a-f]{16}-[0-9a-f]{2}"
_IN_HEADERS = re.compile(rf"\n(?i:{HEADER}):[ \t]*({_VALID})[ \t]*\r".encode())


def headers_for(value: str | None) -> dict[str, str] | None:
    """Anything but a valid value is dropped, so that the header can carry no other text."""
    return {HEADER: value} if value and re.fullmatch(_VALID, value) else None


def found_in(raw_headers: bytes | None) -> str | None:
    found = _IN_HEADERS.search(raw_headers) if raw_headers else None
    return found[1].decode() if found else None
