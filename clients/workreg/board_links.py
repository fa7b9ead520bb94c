"""Asking the gateway for a one-time link to the board."""

import ipaddress
import json
import urllib.error
import urllib.request
from contextlib import suppress
from http.client import HTTPException
from urllib.parse import urlencode, urlsplit

from workreg.profiles import ProfileError
from workreg.transport import Unanswered
from workreg_contracts.errors import WorkError
from workreg_contracts.profile import Profile


def new_link(profile: Profile, repo: str | None = None) -> str:
    """Returns a URL that opens the board once. Raises `WorkError` or `ProfileError`."""
    base = (profile.http_url or "").strip().rstrip("/")
    if not (profile.token and base.startswith(("http://", "https://"))):
        raise ProfileError(
            "the profile has no httpUrl and token; have `workreg-server issue` write a new one"
        )
    request = urllib.request.Request(f"{base}/board/links", b"", method="POST")
    request.add_unredirected_header("Authorization", f"Bearer {profile.token.strip()}")
    opener = urllib.request.build_opener(urllib.request.ProxyHandler({} if _is_local(base) else None))
    try:
        with opener.open(request, timeout=10) as response:
            return f"{base}{json.load(response)['path']}" + (f"&{urlencode({'repo': repo})}" if repo else "")
    except (OSError, HTTPException, ValueError, KeyError) as error:
        with suppress(ValueError):
            if isinstance(error, urllib.error.HTTPError):
                raise WorkError.from_reply(error.read()) from None
        raise Unanswered(
            f"the gateway at {base} cannot be reached: {getattr(error, 'reason', type(error).__name__)}"
        ) from None


def _is_local(url: str) -> bool:
    with suppress(ValueError):
        return (
            urlsplit(url).hostname == "localhost"
            or ipaddress.ip_address(urlsplit(url).hostname or "").is_loopback
        )
    return False
