"""Serves the board's files, and the one-time links that sign a person's browser in."""

from importlib.resources import files
from pathlib import PurePath
from urllib.parse import urlencode

from litestar import Response, get, post
from litestar.exceptions import NotFoundException
from litestar.handlers import HTTPRouteHandler

from workreg_contracts.errors import Code, WorkError
from workreg_store.access import tokens
from workreg_workers.roles.gateway.authentication import Authenticator, HttpRequest
from workreg_workers.services import Services

_LINK_SECONDS = 5 * 60
_COOKIE_SECONDS = 30 * 86_400
_TYPES = {".html": "text/html", ".css": "text/css", ".js": "text/javascript", ".svg": "image/svg+xml"}


def handlers(services: Services, authenticator: Authenticator) -> list[HTTPRouteHandler]:
    folder = files(__package__) / "page"
    shipped = {
        each.name: each.read_bytes() for each in folder.iterdir() if PurePath(each.name).suffix in _TYPES
    }

    @get(["/", "/board/files/{name:str}"])
    async def page(request: HttpRequest) -> Response[bytes]:
        name = request.path_params.get("name", "index.html")
        if name not in shipped:
            raise NotFoundException
        return Response(shipped[name], media_type=_TYPES[PurePath(name).suffix])

    @post("/board/links")
    async def link(request: HttpRequest) -> dict[str, str]:
        caller = await authenticator.caller_of(request)
        if not caller.principal.is_person:
            raise WorkError(Code.PERSON_REQUIRED, "the board is for people; this is a key's token")
        if caller.kind != "bearer":
            raise WorkError(Code.FORBIDDEN, "a link needs a profile's token")
        async with services.db.connection() as conn:
            code = await tokens.link(
                conn, caller.token, link_seconds=_LINK_SECONDS, cookie_seconds=_COOKIE_SECONDS
            )
        return {"path": f"/board/enter?code={code}"}

    @get("/board/enter")
    async def enter(request: HttpRequest) -> Response[bytes]:
        async with services.db.connection() as conn:
            cookie = await tokens.spend(conn, request.query_params.get("code", ""))
        query = {name: value for name, value in request.query_params.multi_items() if name in ("repo", "org")}
        # The location is relative, so that it also works behind a proxy that adds a prefix.
        location = f"../?{urlencode(query | ({} if cookie else {'link': 'spent'}))}".removesuffix("?")
        response = Response(b"", status_code=303, headers={"Location": location})
        if cookie:
            authenticator.set_cookie(response, cookie, _COOKIE_SECONDS)
        return response

    return [page, link, enter]
