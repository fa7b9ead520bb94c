"""Passes the steps of signing in on to the signer, and signs the board in and out."""

import html
import re
from functools import partial
from typing import Any
from urllib.parse import parse_qs, quote, unquote, urlencode

from starlette.requests import Request
from starlette.responses import HTMLResponse, RedirectResponse, Response
from starlette.routing import Route

from workreg_contracts import sign_in
from workreg_contracts.errors import Code, WorkError
from workreg_contracts.formats.decoding import decode_request
from workreg_contracts.operations import Operation
from workreg_store.access import members, sign_ins
from workreg_workers.bus import signing
from workreg_workers.roles.gateway.authentication import Authenticator
from workreg_workers.roles.gateway.bodies import body_of, json_response
from workreg_workers.services import Services

# This is the longest that browsers keep a cookie. The signer decides how long it is good for.
_COOKIE_SECONDS = 400 * 86_400
_LONGEST_ADDRESS = 2_500
_STATE = re.compile(r"([\w-]{12})[\w-]+(?:\.(\d{1,5}))?", re.ASCII)


def handlers(services: Services, authenticator: Authenticator) -> list[Route]:
    """Every location is relative, so that it also works behind a proxy that adds a prefix."""

    async def offered(_request: Request) -> Response:
        async with services.db.connection() as conn:
            return json_response({"offered": bool(await members.orgs_offering(conn, "issuer"))})

    async def step(asked: Operation[Any, Any], request: Request) -> Response:
        message = decode_request(await body_of(request), asked.request)
        return json_response(await signing.ask(services.bus, asked, message))

    async def begin(request: Request) -> Response:
        """`next` is the query and fragment of the board's address. No value of it can lead off the board."""
        asked = request.query_params.get("next", "")
        address = quote(asked.removeprefix("?"), safe="=&%+#/:@,")
        org = parse_qs(asked.removeprefix("?").partition("#")[0]).get("org", [None])[0]
        try:
            started = await signing.ask(services.bus, sign_in.START, sign_in.Start("board", org, "browser"))
        except WorkError as error:
            return _failure(error, address)
        response = RedirectResponse(started.url, 303)
        kept = quote(address, safe="")
        # Each attempt has its own cookie, so several tabs can sign in. The provider's redirect needs `lax`.
        authenticator.set_cookie(
            response,
            f"{started.attempt.rstrip('=')}.{kept if len(kept) <= _LONGEST_ADDRESS else ''}",
            int(started.expires_in),
            suffix=f"-{started.state[:12]}",
            samesite="lax",
        )
        return response

    async def callback(request: Request) -> Response:
        answer = dict(request.query_params)
        state = _STATE.fullmatch(answer.get("state", ""))
        if state and state[2]:  # The answer is for `workreg login`, which alone has the attempt.
            return RedirectResponse(f"http://127.0.0.1:{state[2]}/?{urlencode(answer)}", 303)
        suffix = f"-{state[1] if state else ''}"
        attempt, _, kept = request.cookies.get(authenticator.cookie_name + suffix, "").partition(".")
        address = quote(unquote(kept), safe="=&%+#/:@,")
        if not attempt:
            problem = "this browser began no sign-in with this state, or began it over ten minutes ago"
            return _failure(WorkError(Code.UNAUTHENTICATED, problem), "")
        try:
            finish = sign_in.Completion(attempt + "=" * (-len(attempt) % 4), answer)
            [grant] = (await signing.ask(services.bus, sign_in.FINISH, finish)).grants
            response: Response = RedirectResponse(f"../?{address}".removesuffix("?"), 303)
            authenticator.set_cookie(response, grant.token, _COOKIE_SECONDS)
        except WorkError as error:
            response = _failure(error, address)
        authenticator.set_cookie(response, "", 0, suffix=suffix, samesite="lax")
        return response

    async def sign_out(request: Request) -> Response:
        cookie = authenticator.cookie_of(request)
        async with services.db.connection() as conn:
            is_renewing = await sign_ins.find(conn, cookie) is not None
            await sign_ins.forget_cookie(conn, cookie)
        if is_renewing:
            await signing.ask(services.bus, sign_in.END, sign_in.Renew(cookie))
        response = json_response({})
        authenticator.set_cookie(response, "", 0)
        return response

    return [
        Route("/sign-in", offered),
        *(Route(f"/sign-in/{each.name}", partial(step, each), methods=["POST"]) for each in sign_in.STEPS),
        Route("/sign-in/board", begin),
        Route("/sign-in/callback", callback),
        Route("/board/sign-out", sign_out, methods=["POST"]),
    ]


def _failure(error: WorkError, address: str) -> Response:
    again = html.escape(f"board?{urlencode({'next': address})}")
    hint = "<p>Add <code>?org=ID</code> to the board's address.</p>" if error.field == "org" else ""
    page = (
        '<!doctype html><html lang="en"><meta charset="utf-8"><title>workreg</title>'
        '<link rel="stylesheet" href="../board/files/board.css"><section class="notice">'
        f'<h2>You are not signed in</h2><p role="alert">The reason: {html.escape(error.message)}.</p>{hint}'
        f'<p><a href="{again}">Try again</a></p></section></html>'
    )
    return HTMLResponse(page, error.status)
