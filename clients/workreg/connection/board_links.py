"""Asking the gateway for a one-time link to the board."""

from urllib.parse import urlencode

from msgspec import Struct

from workreg.connection import gateway
from workreg.connection.profiles import ProfileError
from workreg_contracts.profile import Profile


class _Link(Struct):
    path: str


def new_link(profile: Profile, repo: str | None = None) -> str:
    """Returns a URL that opens the board once. Raises `WorkError` or `ProfileError`."""
    base = (profile.http_url or "").strip().rstrip("/")
    if not (profile.token and base.startswith(("http://", "https://"))):
        raise ProfileError(
            "the profile has no httpUrl and token; have `workreg-server issue` write a new one"
        )
    link = gateway.post(base, "/board/links", b"", _Link, seconds=10, token=profile.token.strip())
    # When this link's short session ends, the board signs in by itself, for which it needs the organisation.
    query = {"repo": repo, "org": profile.org if profile.renewal else None}
    return base + link.path + "".join(f"&{urlencode([pair])}" for pair in query.items() if pair[1])
