"""Sends the HTTP requests of clients and workers alike. They block.

httpx2 is imported on first use, since that takes longer than the whole of a quick command.
"""

import re
import ssl
from collections.abc import Mapping
from functools import cache
from typing import TYPE_CHECKING, Any

from workreg_adapters.urls import is_local

if TYPE_CHECKING:
    import httpx2


class RequestFailed(Exception):
    """No answer came. The text gives the cause, and may quote a part of the URL but never the token."""


def options(url: str, seconds: float) -> dict[str, Any]:
    """Returns the arguments of a client for this URL. Only another machine is reached through a proxy."""
    return {"timeout": seconds, "verify": _trusted_authorities(), "trust_env": not is_local(url)}


def request(
    method: str,
    url: str,
    body: bytes | None = None,
    *,
    seconds: float,
    token: str | None = None,
    headers: Mapping[str, str] | None = None,
    read: bool = True,
) -> "httpx2.Response":
    """Returns the answer whatever its status, with its body if `read`. A redirect is not followed."""
    import httpx2

    sent = {"Content-Type": "application/json", **(headers or {})}
    if token:
        if not re.fullmatch("[!-~]+", token):  # The library's own refusal would quote it.
            raise RequestFailed("the token is malformed")
        sent["Authorization"] = f"Bearer {token}"
    try:
        with (
            httpx2.Client(**options(url, seconds)) as client,
            client.stream(method, url, content=body, headers=sent) as response,
        ):
            if read:
                response.read()
            return response
    except (httpx2.HTTPError, httpx2.InvalidURL, ValueError) as error:
        raise RequestFailed(str(error) or type(error).__name__) from error


@cache
def _trusted_authorities() -> ssl.SSLContext:
    """They are those in SSL_CERT_FILE or SSL_CERT_DIR, or else the system's."""
    import httpx2

    try:
        return httpx2.create_ssl_context()
    except OSError as error:
        raise RequestFailed(f"SSL_CERT_FILE cannot be read: {error.strerror}") from error
