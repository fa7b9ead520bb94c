"""Who is calling: the holder of a bearer token, or of the board's cookie."""

import time
from collections import OrderedDict
from typing import Any, NamedTuple

from litestar import Request

from workreg_contracts.errors import Code, WorkError
from workreg_rules.organisation import Principal
from workreg_store import tokens
from workreg_workers.services import Services

Http = Request[Any, Any, Any]

CSRF_HEADER = "X-Workreg-Board"

_TOKENS_REMEMBERED = 50_000


class Caller(NamedTuple):
    org: str
    principal: Principal
    token: str
    kind: tokens.Kind


class _Known(NamedTuple):
    holder: tokens.Holder
    revision: int
    until: float


class Callers:
    def __init__(self, services: Services) -> None:
        self._services = services
        self._known: OrderedDict[tuple[bytes, tokens.Kind], _Known] = OrderedDict()
        # A browser sends a host's cookies to all of its ports.
        self.cookie = "workreg-" + tokens.digest(services.settings.http_url).hex()[:8]

    async def of(self, request: Http) -> Caller:
        scheme, _, token = request.headers.get("Authorization", "").partition(" ")
        if scheme.lower() == "bearer":
            return await self.holding(token.strip(), "bearer")
        if scheme or self.cookie not in request.cookies:
            raise WorkError(Code.UNAUTHENTICATED, "send a profile's token as `Authorization: Bearer TOKEN`")
        # Another site can have a browser send the cookie, but cannot add a header without our leave.
        from_elsewhere = request.headers.get("Sec-Fetch-Site") not in (None, "same-origin", "none")
        if from_elsewhere or (request.method != "GET" and CSRF_HEADER not in request.headers):
            raise WorkError(Code.FORBIDDEN, "the board's cookie serves only the board's own requests")
        return await self.holding(request.cookies[self.cookie], "cookie")

    async def holding(self, token: str, kind: tokens.Kind) -> Caller:
        """A token is remembered until its organisation changes, as revoking makes it do."""
        if cause := self._services.outage:
            raise WorkError(Code.UNAVAILABLE, cause)
        key, directory = (tokens.digest(token), kind), self._services.organisations
        if known := self._known.get(key):
            org = await directory.recent(known.holder.org)
            if org.revision == known.revision and time.monotonic() < known.until:
                return Caller(org.id, org.principal(known.holder.principal), token, kind)
        self._known.pop(key, None)
        async with self._services.db.connection() as conn:
            if holder := await tokens.holder(conn, token, kind):
                org = await directory.current(conn, holder.org)
                holder = await tokens.holder(conn, token, kind)  # a revocation may have come between
        if holder is None or not org.principal(holder.principal).active:
            raise WorkError(Code.UNAUTHENTICATED, "the token is unknown, expired or revoked")
        seconds = float("inf") if holder.seconds_left is None else holder.seconds_left
        self._known[key] = _Known(holder, org.revision, time.monotonic() + seconds)
        if len(self._known) > _TOKENS_REMEMBERED:
            self._known.popitem(last=False)
        return Caller(org.id, org.principal(holder.principal), token, kind)
