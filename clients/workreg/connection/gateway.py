"""Requests to a registry's gateway, over HTTP. They block."""

from contextlib import suppress
from typing import TypeVar
from urllib.parse import urlencode

import msgspec
from msgspec import Struct

from workreg.connection.profiles import ProfileError
from workreg.connection.unanswered import Unanswered
from workreg_adapters import http_client
from workreg_contracts.errors import WorkError
from workreg_contracts.operations import Operation, ReplyT, RequestT
from workreg_contracts.profile import Profile

T = TypeVar("T")


class _Link(Struct):
    path: str


def post(base: str, path: str, body: bytes, reply: type[T], *, seconds: float, token: str | None = None) -> T:
    """Raises `WorkError` if the gateway refuses, and `Unanswered` if something else or nothing answers."""
    try:
        response = http_client.request("POST", base + path, body, seconds=seconds, token=token)
    except http_client.RequestFailed as error:
        raise Unanswered(f"the gateway at {base} cannot be reached: {error}") from None
    with suppress(ValueError):
        if response.is_success:
            return msgspec.json.decode(response.content, type=reply)
        raise WorkError.from_reply(response.content)
    cause = f"the answer is not workreg's (HTTP {response.status_code})"
    raise Unanswered(f"the gateway at {base} cannot be reached: {cause}")


def sign_in(base: str, step: Operation[RequestT, ReplyT], request: RequestT, seconds: float = 30) -> ReplyT:
    return post(base, f"/sign-in/{step.name}", msgspec.json.encode(request), step.reply, seconds=seconds)


def board_link(profile: Profile, repo: str | None = None) -> str:
    """Returns a URL that opens the board once. Raises `WorkError` or `ProfileError`."""
    base = (profile.http_url or "").strip().rstrip("/")
    if not (profile.token and base.startswith(("http://", "https://"))):
        raise ProfileError(
            "the profile has no httpUrl and token; have `workreg-server issue` write a new one"
        )
    link = post(base, "/board/links", b"", _Link, seconds=10, token=profile.token.strip())
    # When this link's short session ends, the board signs in by itself, for which it needs the organisation.
    query = {"repo": repo, "org": profile.org if profile.renewal else None}
    return base + link.path + "".join(f"&{urlencode([pair])}" for pair in query.items() if pair[1])
